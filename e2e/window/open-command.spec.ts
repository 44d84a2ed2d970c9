import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { exampleText, expect, test } from '../support/app-window';

// Only on Linux does the environment decide where the app keeps its settings.
if (process.platform === 'linux') {
  test('sinkbench open shows a job named relative to the current folder, and ends with the window', async ({
    home,
    file,
  }) => {
    const job = file('my orders.conf', exampleText('json-mode.conf'));
    const command = spawn(process.execPath, [resolve('out/cli/sinkbench.js'), 'open', 'my orders.conf'], {
      cwd: dirname(job),
      env: { ...process.env, XDG_CONFIG_HOME: home },
      stdio: 'ignore',
    });
    const exited = once(command, 'exit');
    const settings = join(home, 'Sinkbench/settings.json');
    try {
      await expect
        .poll(() => existsSync(settings) && JSON.parse(readFileSync(settings, 'utf8')).openJobs)
        .toEqual([{ path: job }]);
    } finally {
      command.kill();
    }
    expect(await exited).toEqual([130, null]);
  });

  test('sinkbench open prints the remedy where Chromium cannot start its sandbox', ({ file }) => {
    // Root has no sandbox to start, so it takes the part of an ordinary user.
    const asUser = process.getuid() === 0 ? ['unshare', '--map-user=1000', '--map-group=1000'] : ['env'];
    const run = (...command: string[]) =>
      spawnSync(asUser[0], [...asUser.slice(1), ...command], { encoding: 'utf8' });
    test.skip(run('true').status !== 0, 'Root cannot become an ordinary user here.');
    const helper = statSync(join(dirname(process.env.ELECTRON_EXEC_PATH), 'chrome-sandbox'));
    test.skip((helper.mode & 0o4000) !== 0, 'The remedy has been applied to this Electron.');

    // This flag leaves the real Electron without user namespaces, as Ubuntu does.
    const electron = file(
      "it's mine/electron",
      '#!/bin/sh\nexec "$ELECTRON_EXEC_PATH" --disable-namespace-sandbox "$@"',
    );
    chmodSync(electron, 0o755);
    const setting = `ELECTRON_OVERRIDE_DIST_PATH=${dirname(electron)}`;
    const { status, stderr } = run('env', setting, process.execPath, resolve('out/cli/sinkbench.js'), 'open');
    expect(status).not.toBe(0);
    expect(stderr).toMatch(/sudo chown root:root ('.*it'\\''s mine\/chrome-sandbox') && sudo chmod 4755 \1/);
  });
}
