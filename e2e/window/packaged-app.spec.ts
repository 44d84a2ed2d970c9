import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, launchApp, test } from '../support/app-window';

const root = resolve(import.meta.dirname, '../..');

const { program, resources } = {
  linux: { program: 'sinkbench', resources: 'resources' },
  win32: { program: 'Sinkbench.exe', resources: 'resources' },
  darwin: {
    program: 'Sinkbench.app/Contents/MacOS/Sinkbench',
    resources: 'Sinkbench.app/Contents/Resources',
  },
}[process.platform];

test('the packaged app publishes an example outside the checkout, on the server that it carries', async ({
  home,
}) => {
  test.setTimeout(600_000);
  const env = { ...process.env, SINKBENCH_MIRRORS_ONLY: '1' };
  execFileSync(process.execPath, [join(root, 'scripts/package.mjs')], { env, stdio: 'pipe' });
  const unpacked = readdirSync(join(root, 'release')).find((name) =>
    existsSync(join(root, 'release', name, program)),
  );
  const [copy, temporary, cache] = ['app', 'tmp', 'cache'].map((name) => join(home, name));
  cpSync(join(root, 'release', unpacked), copy, { recursive: true, verbatimSymlinks: true });
  expect(readFileSync(join(copy, resources, 'nats-server/LICENSE'), 'utf8')).toContain('Apache License');

  mkdirSync(temporary);
  const ui = await launchApp(home, {
    executablePath: join(copy, program),
    cwd: home,
    // No server can be found or fetched but its own.
    env: { ...env, PATH: '', SINKBENCH_NATS_SERVER: '', SINKBENCH_CACHE: cache, TMPDIR: temporary },
  });
  try {
    await ui.laidOut();
    await ui.publish();
    await expect(ui.totals).toContainText(/5\s*stored/i);
  } finally {
    await ui.end();
  }
  expect(existsSync(cache)).toBe(false);
  expect(readdirSync(temporary).filter((name) => name.startsWith('sinkbench'))).toEqual([]);
});
