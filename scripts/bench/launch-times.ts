import { _electron } from '@playwright/test';
import { build } from 'esbuild';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { example, launchWindow } from '../../e2e/support/app-window';

/** The least that shows a text in Monaco: its core editor, with no language and no feature. */
async function buildBareWindow(folder: string): Promise<string> {
  await build({
    stdin: {
      contents: `import { editor } from 'monaco-editor/editor'; editor.create(document.body, { value: 'a = 1' });`,
      resolveDir: import.meta.dirname,
    },
    outfile: join(folder, 'bare.js'),
    loader: { '.ttf': 'file' },
    bundle: true,
    minify: true,
  });
  const page =
    '<link rel="stylesheet" href="bare.css"><body style="height:100vh"><script src="bare.js"></script>';
  writeFileSync(join(folder, 'bare.html'), page);
  const main = join(folder, 'bare-main.cjs');
  writeFileSync(
    main,
    `const { app, BrowserWindow } = require('electron');
    app.whenReady().then(() => new BrowserWindow({ width: 1440, height: 900 }).loadFile(__dirname + '/bare.html'));`,
  );
  return main;
}

async function timeBare(main: string, profile: string): Promise<number> {
  const start = performance.now();
  const app = await _electron.launch({
    executablePath: process.env.ELECTRON_EXEC_PATH,
    args: [...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), `--user-data-dir=${profile}`, main],
  });
  await (await app.firstWindow()).locator('.view-line').first().waitFor({ state: 'attached' });
  const elapsed = performance.now() - start;
  await app.close();
  return elapsed;
}

async function timeOurs(home: string): Promise<number> {
  const start = performance.now();
  const ui = await launchWindow(home, example('native-mode.conf'));
  const elapsed = performance.now() - start;
  await ui.end();
  return elapsed;
}

/** Milliseconds from the start of the process to text in the editor, in turns. */
export async function launchTimes(folder: string, rounds: number): Promise<{ ours: number; bare: number }[]> {
  const main = await buildBareWindow(folder);
  const times: { ours: number; bare: number }[] = [];
  while (times.length < rounds) {
    times.push({
      bare: await timeBare(main, join(folder, 'bare')),
      ours: await timeOurs(join(folder, 'launch')),
    });
  }
  return times;
}
