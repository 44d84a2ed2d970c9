import AxeBuilder from '@axe-core/playwright';
import { _electron, test as base, expect, type ElectronApplication, type Page } from '@playwright/test';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { launchReporter } from './launch-report';
import { startNatsServer } from './nats-server';

const root = resolve(import.meta.dirname, '../..');

export const example = (name: string) => join(root, 'examples', name);

async function kill(app: ElectronApplication) {
  // A sandbox that the kill leaves behind holds the app's pipes open, until the next start ends it.
  const exited = once(app.process(), 'exit');
  app.process().kill('SIGKILL');
  await exited;
}

/**
 * The inspector runs an `evaluate` in the middle of whatever the main process is doing, and holds its answer only weakly
 * until that work ends, so a garbage collection can lose it. This makes each one wait for a turn of its own.
 */
function evaluateBetweenTasks(app: ElectronApplication) {
  const evaluate = app.evaluate.bind(app);
  app.evaluate = (act, argument) => {
    const waiting = `return new Promise((resolve) => setImmediate(resolve)).then(() => (${act})(...given));`;
    return evaluate(new Function('...given', waiting) as () => never, argument);
  };
}

/** The real app, as a user works it. */
export class AppWindow {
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
    return this.page.locator('.workspace').getByRole('tab', { name }).click();
  }

  /** The Bindings tab opens on its picture. */
  showBindingTable() {
    return this.page.getByRole('radio', { name: 'Table' }).click();
  }

  get jobTabs() {
    return this.page.getByRole('tablist', { name: 'Open jobs' }).getByRole('tab');
  }

  jobTab(name: string) {
    return this.jobTabs.filter({ has: this.page.getByText(name, { exact: true }) });
  }

  async showJob(name: string) {
    await this.jobTab(name).click();
    await this.expectShown(name);
  }

  expectShown(name: string) {
    return expect(this.page.getByRole('heading', { level: 1 })).toHaveText(name);
  }

  get notices() {
    return this.page.getByRole('region', { name: 'Notices' });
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

  /** Waits for the run that this button starts, not an earlier one, to end. Until then no other can start. */
  private async run(button: string) {
    const status = this.page.getByRole('group', { name: 'Run status' });
    const before = await status.evaluateAll(([shown]) => shown?.getAttribute('data-run') ?? '');
    await this.button(button).click();
    await expect(status).not.toHaveAttribute('data-run', before);
    await expect(this.button('Publish')).toBeEnabled();
  }

  publish() {
    return this.run('Publish');
  }

  step() {
    return this.run('Step');
  }

  async chooseTarget(name: string | RegExp) {
    await this.page.getByRole('button', { name: /Target$/ }).click();
    await this.page.getByRole('option', { name }).click();
  }

  /** The job's exact text, as Save would write it. */
  text(): Promise<string> {
    return this.page.evaluate(async () => {
      const reply = await window.sinkbench.requests.documentText();
      if (!('value' in reply)) throw new Error(JSON.stringify(reply));
      return reply.value.text;
    });
  }

  /** By its frame. Playwright would scroll to the middle of the far larger lines, and Monaco scroll back mid-click. */
  async focusEditor() {
    // The editor asks for the text of a job that has just been opened, and has it once a later request is answered.
    await this.text();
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
    return this.app.evaluate(({ Menu }, item) => {
      const found = Menu.getApplicationMenu()?.getMenuItemById(item);
      if (!found) throw new Error(`The menu has no ${item}.`);
      found.click();
    }, id);
  }

  /** Media queries and size observers act with a frame, and what they change is drawn with the next. */
  private async drawn() {
    await this.page.evaluate(async () => {
      await document.fonts.ready;
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    });
  }

  /** Waits for the page to take the window's size and zoom, as a click misses what moves under it. */
  async laidOut() {
    const misfit = async () => {
      const width = await this.app.evaluate(({ BrowserWindow }) => {
        const [window] = BrowserWindow.getAllWindows();
        return window.getContentSize()[0] / window.webContents.getZoomFactor();
      });
      return Math.abs(width - (await this.page.evaluate(() => innerWidth)));
    };
    await expect.poll(misfit).toBeLessThan(2);
    await this.drawn();
  }

  zoomLevel(): Promise<number> {
    return this.app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.getZoomLevel(),
    );
  }

  async zoomIn() {
    const before = await this.zoomLevel();
    await this.menu('zoomIn');
    await expect.poll(() => this.zoomLevel()).toBeGreaterThan(before);
    await this.laidOut();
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
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await session.send('Input.dispatchDragEvent', { type, x: 500, y: 300, data });
    }
  }

  async expectAccessible() {
    for (const colorScheme of ['dark', 'light'] as const) {
      await this.page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await this.drawn();
      // Electron cannot open the blank page that axe's usual mode needs.
      const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      const found = serious.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${colorScheme} ${id}: ${node.html}`),
      );
      expect(found).toEqual([]);
    }
  }

  kill() {
    this.hasEnded = true;
    return kill(this.app);
  }

  /** Does what ends the app. It may be gone before it can answer, so only its end counts. */
  async endBy(action: () => Promise<unknown>) {
    const closed = this.app.waitForEvent('close');
    const refusal = action().then(
      () => undefined,
      (error) => error,
    );
    await closed.catch(async (error) => {
      await this.kill();
      throw new Error(`The app did not end. ${error.message}`, { cause: await refusal });
    });
  }

  /** Ends the app as the system would, which asks nothing. */
  async end() {
    if (this.hasEnded) return;
    await this.endBy(() => this.app.evaluate(() => void setImmediate(() => process.emit('SIGTERM'))));
  }
}

/** Starts an app and waits for text in its editor. One that shows none is described in the error, and killed. */
export async function launchApp(
  home: string,
  { args = [], ...options }: NonNullable<Parameters<typeof _electron.launch>[0]>,
) {
  const app = await _electron.launch({
    ...options,
    args: [
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      `--user-data-dir=${join(home, 'profile')}`,
      ...args,
    ],
  });
  evaluateBetweenTasks(app);
  const report = launchReporter(app);
  let hasEnded = false;
  app.on('close', () => (hasEnded = true));
  try {
    const page = await app.firstWindow();
    const sizeAtLaunch = await app.evaluate(({ BrowserWindow }) => {
      const [window] = BrowserWindow.getAllWindows();
      const size = window.getSize();
      window.setSize(1280, 720);
      return size;
    });
    const ui = new AppWindow(app, page, sizeAtLaunch);
    await page.locator('.job-editor .view-line').first().waitFor({ state: 'attached' });
    return ui;
  } catch (error) {
    const found = await report();
    if (!hasEnded) await kill(app);
    throw new Error(`The app did not launch.\n${found}`, { cause: error });
  }
}

/** Starts the built app with everything that it stores inside `home`. */
export function launchWindow(home: string, path?: string, env: Record<string, string> = {}) {
  return launchApp(home, {
    executablePath: process.env.ELECTRON_EXEC_PATH,
    args: [root, ...(path ? [path] : [])],
    env: { ...process.env, XDG_CONFIG_HOME: join(home, 'config'), ...env },
  });
}

export const test = base.extend<{
  home: string;
  /** Writes a file in the test's folder of jobs and returns its path. */
  file: (name: string, content: string | Uint8Array) => string;
  /** Launching twice in one test reuses the settings, as a restart does. */
  launch: (path?: string, env?: Record<string, string>) => Promise<AppWindow>;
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
    const launched: AppWindow[] = [];
    await use(async (path, env) => {
      const ui = await launchWindow(home, path, env);
      launched.push(ui);
      // The text shows before the job has been read, and until then Step and the like do nothing.
      await expect(ui.page.getByRole('tabpanel', { name: /^(Rows|Records)$/ })).not.toBeEmpty();
      await ui.laidOut();
      return ui;
    });
    await Promise.all(launched.map((ui) => ui.end()));
    expect(launched.flatMap((ui) => ui.pageErrors)).toEqual([]);
  },
  server: async ({}, use) => {
    const started: Awaited<ReturnType<typeof startNatsServer>>[] = [];
    await use(async (settings) => {
      const server = await startNatsServer(settings);
      started.push(server);
      return server;
    });
    for (const server of started) await server.stop();
  },
});

export const exampleText = (name: string) => readFileSync(example(name), 'utf8');

export { expect };
