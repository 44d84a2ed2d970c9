import AxeBuilder from '@axe-core/playwright';
import { _electron, test as base, expect, type ElectronApplication, type Page } from '@playwright/test';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { startNatsServer } from './nats-server';

const root = resolve(import.meta.dirname, '../..');

export const example = (name: string) => join(root, 'examples', name);

/** The real app, as a user works it. */
export class Bench {
  readonly pageErrors: string[] = [];
  private hasEnded = false;

  constructor(
    readonly app: ElectronApplication,
    readonly page: Page,
    readonly sizeAtLaunch: number[],
  ) {
    app.on('close', () => (this.hasEnded = true));
    page.on('pageerror', (error) => this.pageErrors.push(error.message));
  }

  button(name: string) {
    return this.page.getByRole('button', { name, exact: true });
  }

  tab(name: string) {
    return this.page.getByRole('tab', { name }).click();
  }

  get acks() {
    return this.page.getByRole('table', { name: 'Acks' });
  }

  get totals() {
    return this.page.getByRole('group', { name: 'Totals' });
  }

  get message() {
    return this.page.getByRole('region', { name: 'Message' });
  }

  /** The cells under a heading of the acks table, top to bottom. */
  async ackColumn(title: string) {
    const place = (await this.acks.getByRole('columnheader').allTextContents()).indexOf(title) + 1;
    return this.acks.locator(`[role=cell]:nth-child(${place})`).allTextContents();
  }

  async expectAcks(title: string, cells: string[]) {
    await expect.poll(() => this.ackColumn(title)).toEqual(cells);
  }

  /** Presses Publish and waits for that run, not an earlier one, to end. */
  async publish() {
    const status = this.page.getByRole('group', { name: 'Run status' });
    const before = (await status.count()) > 0 ? await status.getAttribute('data-run') : '';
    await this.button('Publish').click();
    await expect(status).not.toHaveAttribute('data-run', before ?? '');
    await expect(this.button('Publish')).toBeEnabled();
  }

  async chooseTarget(name: string | RegExp) {
    await this.page.getByRole('button', { name: /Target$/ }).click();
    await this.page.getByRole('option', { name }).click();
  }

  /** The job's exact text, as Save would write it. */
  text(): Promise<string> {
    return this.page.evaluate(async () => (await window.sinkbench.requests.documentText()).value.text);
  }

  /** By its frame. Playwright would scroll to the middle of the far larger lines, and Monaco scroll back mid-click. */
  async focusEditor() {
    const editor = this.page.locator('.job-editor');
    await editor.click();
    await expect(editor.getByRole('textbox', { name: 'Job text' })).toBeFocused();
  }

  async typeAtEnd(text: string) {
    await this.focusEditor();
    await this.page.keyboard.press('ControlOrMeta+End');
    await this.page.keyboard.insertText(text);
  }

  menu(id: string) {
    return this.app.evaluate(({ Menu }, item) => Menu.getApplicationMenu().getMenuItemById(item).click(), id);
  }

  /** The system's file dialogs cannot be driven, so this stands in for the user who picks a path there. */
  pickInFileDialog(path: string) {
    return this.app.evaluate(({ dialog }, picked) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [picked] });
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: picked });
    }, path);
  }

  /** Drags a real file in from outside the window. */
  async drop(path: string) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await session.send('Input.dispatchDragEvent', { type, x: 500, y: 300, data });
    }
  }

  async expectAccessible() {
    for (const colorScheme of ['dark', 'light'] as const) {
      await this.page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      // Electron cannot open the blank page that axe's usual mode needs.
      const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      const found = serious.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${colorScheme} ${id}: ${node.html}`),
      );
      expect(found).toEqual([]);
    }
  }

  async kill() {
    const closed = this.app.waitForEvent('close');
    this.app.process().kill('SIGKILL');
    await closed;
  }

  /** Ends the app as the system would, which asks nothing. */
  async end() {
    if (this.hasEnded) return;
    const closed = this.app.waitForEvent('close');
    await this.app.evaluate(() => void setImmediate(() => process.emit('SIGTERM')));
    await closed;
  }
}

/** Starts the built app with everything that it stores inside `home`. */
export async function launchBench(home: string, path?: string, env: Record<string, string> = {}) {
  const app = await _electron.launch({
    executablePath: process.env.ELECTRON_EXEC_PATH,
    args: [
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      `--user-data-dir=${join(home, 'profile')}`,
      root,
      ...(path ? [path] : []),
    ],
    env: { ...process.env, XDG_CONFIG_HOME: join(home, 'config'), ...env },
  });
  const page = await app.firstWindow();
  const sizeAtLaunch = await app.evaluate(({ BrowserWindow }) => {
    const [window] = BrowserWindow.getAllWindows();
    const size = window.getSize();
    window.setSize(1280, 720);
    return size;
  });
  const bench = new Bench(app, page, sizeAtLaunch);
  await bench.page.locator('.job-editor .view-line').first().waitFor({ state: 'attached' });
  return bench;
}

export const test = base.extend<{
  home: string;
  /** Writes a file in the test's folder of jobs and returns its path. */
  file: (name: string, content: string | Uint8Array) => string;
  /** Launching twice in one test reuses the settings, as a restart does. */
  launch: (path?: string, env?: Record<string, string>) => Promise<Bench>;
  server: typeof startNatsServer;
}>({
  home: async ({}, use) => {
    const home = realpathSync(mkdtempSync(join(tmpdir(), 'sinkbench-e2e-')));
    await use(home);
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  },
  file: ({ home }, use) =>
    use((name, content) => {
      const path = join(home, 'jobs', name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      return path;
    }),
  launch: async ({ home }, use) => {
    const launched: Bench[] = [];
    await use(async (path, env) => {
      launched.push(await launchBench(home, path, env));
      return launched.at(-1);
    });
    for (const bench of launched) await bench.end();
    expect(launched.flatMap((bench) => bench.pageErrors)).toEqual([]);
  },
  server: async ({}, use) => {
    const started = [];
    await use(async (settings) => {
      started.push(await startNatsServer(settings));
      return started.at(-1);
    });
    for (const server of started) await server.stop();
  },
});

export const exampleText = (name: string) => readFileSync(example(name), 'utf8');

export { expect };
