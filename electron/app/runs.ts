import { app } from 'electron';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { FailureError } from '../../shared/run/failure';
import type { Publication } from '../../shared/view/run';
import { analysed, jobInput, jobThread } from './analysis';
import { notify, notifyFailure, setState } from './broadcast';
import { documentEvents, documentName } from './document/current';
import { engineEvents, engineThread } from './engine';
import { ask } from './questions';
import { runningSandbox } from './sandbox';
import { chosenTarget, confirmTarget, destination, ensureConnecting } from './target';

/** From the press of Publish until the run has ended. */
let busy = false;
let running: Promise<void> | undefined;

async function start(publication: Publication): Promise<boolean> {
  const { runnable, problems } = await analysed();
  if (!runnable) {
    const error = problems.find(({ severity }) => severity === 'error');
    throw new FailureError({
      code: 'invalid-job',
      message: `The job cannot run. Line ${error?.range.startLineNumber}: ${error?.message}`,
    });
  }
  const input = jobInput();
  if (!(await confirmTarget())) return false;
  await ensureConnecting();
  await jobThread().noteSentRows(publication);
  const directory = join(app.getPath('userData'), 'runs', randomUUID());
  running = engineThread()
    .publish({ directory, input, publication, destination: await destination() })
    .catch(notifyFailure)
    .finally(() => {
      running = undefined;
      busy = false;
    });
  return true;
}

export async function publish(publication: Publication): Promise<boolean> {
  if (busy) return false;
  busy = true;
  try {
    return await start(publication);
  } finally {
    busy = running !== undefined;
  }
}

/** Resolves when no run is under way. */
export async function stopRun(): Promise<void> {
  if (!running) return;
  await engineThread().stopRun();
  await running;
}

/** Resolves to whether the open job may be left. */
export async function settleRunningWork(): Promise<boolean> {
  if (!running) return true;
  const answer = await ask({
    title: 'Stop the run?',
    detail: `${documentName()} is still publishing to ${chosenTarget().label}.`,
    answers: ['Stop the Run'],
  });
  if (answer) await stopRun();
  return answer !== undefined;
}

async function clearSandbox(): Promise<void> {
  await stopRun();
  const sandbox = await runningSandbox();
  await (sandbox ? engineThread().resetSandbox(sandbox.target) : engineThread().forgetRuns());
}

export async function resetSandbox(): Promise<void> {
  await clearSandbox();
  notify({ tone: 'info', message: 'The sandbox was reset: it holds no messages and remembers no ids.' });
}

export function followRuns(): void {
  engineEvents.on('run', (run) => setState('run', run));
  // Another job's messages and ids would make this one's acks a puzzle.
  documentEvents.on('opened', () => void clearSandbox().catch(notifyFailure));
}
