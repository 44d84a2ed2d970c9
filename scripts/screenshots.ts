// Takes the manual's pictures of the real app, in both themes.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { example, expect, launchWindow, type AppWindow } from '../e2e/support/app-window';

interface Scene {
  readonly job: string;
  arrange(ui: AppWindow): Promise<void>;
}

const scenes: Record<string, Scene> = {
  acks: {
    job: 'native-mode.conf',
    async arrange(ui) {
      await ui.publish();
      await ui.acks.getByRole('cell', { name: 'evt-3' }).last().click();
      await expect(ui.page.getByText('stored this id as')).toBeVisible();
    },
  },
  mapping: {
    job: 'native-mode.conf',
    async arrange(ui) {
      await ui.tab('Mapping');
      for (let row = 1; row <= 4; row++) {
        await ui.button('Step').click();
        await expect.poll(() => ui.ackColumn('Outcome')).toEqual(Array(row).fill('stored'));
        await expect(ui.button('Publish')).toBeEnabled();
      }
      await expect(ui.message).toContainText('orders.unrouted');
    },
  },
  present: {
    job: 'native-mode.conf',
    async arrange(ui) {
      await ui.page.keyboard.press('F5');
      const presentation = ui.page.getByRole('region', { name: 'Presentation' });
      await expect(presentation).toContainText('Row 1 of 6');
      for (let row = 1; row <= 4; row++) {
        await ui.page.keyboard.press('Space');
        await expect(presentation.getByRole('status', { name: 'Ack' })).toContainText(`#${row}`);
        await expect(ui.button('Publish')).toBeEnabled();
      }
    },
  },
  bindings: {
    job: 'accounts.conf',
    async arrange(ui) {
      await ui.publish();
      await ui.button('Check Bindings').click();
      await expect(ui.page.getByRole('button', { name: 'shipping' })).toHaveAttribute('data-lit');
    },
  },
};

for (const [name, { job, arrange }] of Object.entries(scenes)) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'sinkbench-screenshots-')));
  const ui = await launchWindow(home, example(job));
  try {
    await arrange(ui);
    // Off every control, so that none is hovered.
    await ui.page.mouse.move(0, 0);
    for (const colorScheme of ['light', 'dark'] as const) {
      await ui.page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await ui.page
        .locator(`.job-editor .monaco-editor.${colorScheme === 'dark' ? 'vs-dark' : 'vs'}`)
        .waitFor({ state: 'attached' });
      const path = `docs/images/${name}-${colorScheme}.png`;
      await ui.page.screenshot({ path, animations: 'disabled', scale: 'css' });
      console.log(path);
    }
  } finally {
    await ui.end();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}
