import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { buildCommand } from './build-command';

const checkout = join(import.meta.dirname, '../..');
const changedAt = (path: string) => statSync(join(checkout, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function isWindowStale() {
  const builtAt = Math.min(...['out/main/main.js', 'out/renderer/index.html'].map(changedAt));
  const sources = ['shared', 'electron', 'renderer']
    .flatMap((folder) =>
      readdirSync(join(checkout, folder), { recursive: true, encoding: 'utf8' }).map((name) =>
        join(folder, name),
      ),
    )
    .filter((path) => !path.endsWith('.test.ts'));
  return [...sources, 'package-lock.json', 'electron.vite.config.ts'].some(
    (path) => changedAt(path) > builtAt,
  );
}

/** Playwright's global set-up. The window takes long to build, so that is done only if a source has changed. */
export default function setup() {
  if (isWindowStale())
    execFileSync(process.execPath, [join(checkout, 'scripts/build.mjs')], { stdio: 'inherit' });
  else buildCommand();
}
