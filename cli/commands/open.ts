import { Command } from 'commander';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readJobText } from '../../electron/engine/job/job-file';
import { main } from '../../package.json';
import { FailureError } from '../../shared/run/failure';
import { checkChromiumSandbox, findElectron, hasDisplay } from '../electron-runtime';
import { exitCodes, raiseExitCode } from '../exit-code';
import { installation } from '../installation';
import { printStatus } from '../print/terminal';

async function open(job: string | undefined): Promise<void> {
  // A wrong path is better told here than in a window.
  if (job !== undefined) readJobText(job);
  if (!hasDisplay) {
    const next = `Run it in the terminal: sinkbench run ${job ?? 'JOB'} --sandbox`;
    throw new FailureError({ code: 'no-display', message: 'There is no display for the window.', next });
  }
  if (!existsSync(join(installation, main))) {
    throw new FailureError({
      code: 'not-built',
      message: 'The window has not been built.',
      next: 'Run npm run build.',
    });
  }
  const electron = await findElectron(printStatus);
  checkChromiumSandbox(electron);
  const { path, flags, env } = electron;
  const window = spawn(path, [...flags, installation, ...(job === undefined ? [] : [resolve(job)])], {
    env,
    stdio: 'inherit',
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.on(signal, () => {
      raiseExitCode(exitCodes.interrupted);
      window.kill(signal);
    });
  }
  const [code] = await once(window, 'exit');
  if (code !== 0) raiseExitCode(exitCodes.failed);
}

export const command = new Command('open')
  .description('Open the window.')
  .argument('[job]', 'The job file to show.')
  .action(open);
