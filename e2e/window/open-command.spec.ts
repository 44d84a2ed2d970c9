import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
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
        .poll(() => existsSync(settings) && JSON.parse(readFileSync(settings, 'utf8')).lastJob)
        .toBe(job);
    } finally {
      command.kill();
    }
    expect(await exited).toEqual([130, null]);
  });
}
