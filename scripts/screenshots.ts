// Takes the manual's pictures of the real app, in both themes.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { example, expect, launchBench, type Bench } from '../e2e/support/bench';

interface Scene {
  readonly job: string;
  arrange(bench: Bench): Promise<void>;
}

const scenes: Record<string, Scene> = {
  acks: {
    job: 'native-mode.conf',
    async arrange(bench) {
      await bench.publish();
      await bench.acks.getByRole('cell', { name: 'evt-3' }).last().click();
      await expect(bench.page.getByText('stored this id as')).toBeVisible();
    },
  },
  mapping: {
    job: 'native-mode.conf',
    async arrange(bench) {
      await bench.tab('Mapping');
      for (let row = 1; row <= 4; row++) {
        await bench.button('Step').click();
        await expect.poll(() => bench.ackColumn('Outcome')).toEqual(Array(row).fill('stored'));
        await expect(bench.button('Publish')).toBeEnabled();
      }
      await expect(bench.message).toContainText('orders.unrouted');
    },
  },
  bindings: {
    job: 'wrong-binding.conf',
    async arrange(bench) {
      await bench.button('Check Bindings').click();
      await expect(bench.button('Add This Stream to the Sandbox')).toBeVisible();
    },
  },
};

for (const [name, { job, arrange }] of Object.entries(scenes)) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'sinkbench-screenshots-')));
  const bench = await launchBench(home, example(job));
  try {
    await arrange(bench);
    // Off every control, so that none is hovered.
    await bench.page.mouse.move(0, 0);
    for (const colorScheme of ['light', 'dark'] as const) {
      await bench.page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await bench.page.locator(`.monaco-editor.${colorScheme === 'dark' ? 'vs-dark' : 'vs'}`).waitFor();
      const path = `docs/images/${name}-${colorScheme}.png`;
      await bench.page.screenshot({ path, animations: 'disabled', scale: 'css' });
      console.log(path);
    }
  } finally {
    await bench.end();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}
