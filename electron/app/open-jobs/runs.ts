import { FailureError } from '../../../shared/run/failure';
import { isError } from '../../../shared/text/diagnostic';
import type { Publication, RunView } from '../../../shared/view/run';
import { analysed, jobInput, jobThread } from './analysis';
import { notify, notifyFailure, setState } from '../ipc/broadcast';
import { documentEvents, documentName } from './current';
import { engineEvents, engineThread } from '../threads/engine';
import { ask } from '../ipc/questions';
import { runningSandbox } from './sandbox';
import { chosenTarget, confirmTarget, destination, ensureConnecting } from './target';

type Work = (stopped: AbortSignal) => Promise<unknown>;

let clearing: Promise<void> = Promise.resolve();
let preparing = false;
let running: { readonly stopping: AbortController; readonly ended: Promise<unknown> } | undefined;
let shown: RunView | undefined;

export const runOnShow = (): RunView | undefined => shown;

export const isBusy = (): boolean => preparing || running !== undefined;

/**
 * Starts the work that `prepare` gives, unless other work is being prepared or is under way, so that Publish held
 * down starts one run. Resolves to whether it started.
 */
export async function startAlone(prepare: () => Promise<Work | undefined>): Promise<boolean> {
  if (isBusy()) return false;
  preparing = true;
  const clearedBefore = clearing;
  const work = await clearing.then(prepare).finally(() => (preparing = false));
  // What was prepared for one job must not start once another has been opened.
  if (!work || clearing !== clearedBefore) return false;
  const stopping = new AbortController();
  const ended = work(stopping.signal)
    .catch(notifyFailure)
    .finally(() => {
      running = undefined;
      setState('busy', false);
    });
  running = { stopping, ended };
  setState('busy', true);
  return true;
}

export function publish(publication: Publication): Promise<boolean> {
  return startAlone(async () => {
    const { runnable, problems } = await analysed();
    if (!runnable) {
      const error = problems.find(isError);
      const why = error ? `Line ${error.range.startLineNumber}: ${error.message}` : 'It is empty.';
      throw new FailureError({ code: 'invalid-job', message: `The job cannot run. ${why}` });
    }
    const input = jobInput();
    // The run goes to the target that is confirmed, whichever is chosen by the time that it starts.
    const { id, label } = chosenTarget();
    const job = documentName();
    if (!(await confirmTarget())) return undefined;
    await ensureConnecting();
    await jobThread().noteSentRows(publication);
    const order = {
      input,
      publication,
      job,
      target: { id, label },
      destination: await destination(id),
    };
    return () => engineThread().publish(order);
  });
}

export async function runEnded(): Promise<void> {
  await running?.ended;
}

/** Resolves when no run is under way. */
export async function stopRun(): Promise<void> {
  if (!running) return;
  const { stopping, ended } = running;
  stopping.abort();
  await engineThread().stopRun();
  await ended;
}

/** Resolves to whether the open job may be left. */
export async function settleRunningWork(): Promise<boolean> {
  if (!running) return true;
  const answer = await ask({
    title: 'Stop the run?',
    detail: 'Sinkbench is still publishing. A run that is stopped stays under Runs, where it can be resumed.',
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

/** Resolves once the runs and messages of the job that was open before are gone. */
export function cleared(): Promise<void> {
  return clearing;
}

export async function resetSandbox(): Promise<void> {
  await clearSandbox();
  notify({ tone: 'info', message: 'The sandbox was reset: it holds no messages and remembers no ids.' });
}

export function followRuns(): void {
  engineEvents.on('run', (run) => setState('run', (shown = run)));
  engineEvents.on('history', (runs) => setState('history', runs));
  // Another job's messages and ids would make this one's acks a puzzle.
  documentEvents.on('opened', () => (clearing = clearSandbox().catch(notifyFailure)));
}
