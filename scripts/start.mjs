import { join } from 'node:path';
import { hasDisplay, setUpNatsServer, setUpPackages, setUpWindow } from './set-up.mjs';
import { npm, root, run, say } from './steps.mjs';

const jobs = process.argv.slice(2);
// npm moves to the project's folder, and a job's path is relative to where the user stood.
const whereTheUserIs = { cwd: process.env.INIT_CWD ?? root };

await setUpPackages();
if (await hasDisplay()) {
  const { electron, onScreen } = await setUpWindow();
  await run(npm('run', '-s', 'build'));
  await onScreen([electron.path, ...electron.flags, root, ...jobs], whereTheUserIs);
} else {
  await setUpNatsServer();
  await run(npm('run', '-s', 'build:cli'));
  const example = 'examples/native-mode.conf';
  say(`There is no display for the window, so ${jobs[0] ?? example} runs here, on the sandbox.\n`);
  const sinkbench = [process.execPath, join(root, 'out/cli/sinkbench.js')];
  await run(
    [...sinkbench, 'run', '--sandbox', ...(jobs.length > 0 ? jobs : [example])],
    jobs.length > 0 ? whereTheUserIs : {},
  );
}
