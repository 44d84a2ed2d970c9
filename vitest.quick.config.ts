// `npm run test:quick`: the tests that start no server and no other program, and so need no build and no download.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { defineConfig } from 'vitest/config';

const root = import.meta.dirname;

/** Whether a test, or the support code that it imports, reaches for another process. */
function startsPrograms(file: string): boolean {
  const imports = Array.from(
    readFileSync(file, 'utf8').matchAll(/^(?:import (?!type ).*|\} )from '(.+)';$/gm),
    ([, name]) => name,
  );
  return imports.some((name) => {
    const path = join(dirname(file), `${name}.ts`);
    if (name === 'node:child_process' || path.startsWith(join(root, 'electron/sandbox'))) return true;
    return name.startsWith('.') && path.startsWith(join(root, 'e2e/support')) && startsPrograms(path);
  });
}

const include = ['shared', 'electron', 'renderer', 'cli']
  .flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  )
  .filter((path) => path.endsWith('.test.ts') && !startsPrograms(join(root, path)))
  .map((path) => path.replaceAll(sep, '/'));

export default defineConfig({
  test: {
    include,
    // Loading the same modules again for each file would take a third of the time.
    isolate: false,
    unstubGlobals: true,
    unstubEnvs: true,
    maxWorkers: '100%',
    testTimeout: 180_000,
  },
});
