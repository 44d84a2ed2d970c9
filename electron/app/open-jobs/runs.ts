import { FailureError } from '../../../shared/run/failure';
import { runVerdictWord } from '../../../shared/run/verdict';
import { isError } from '../../../shared/text/diagnostic';
import type { Publication, RunView } from '../../../shared/view/run';
import { sandboxTarget } from '../../../shared/view/target';
import { ask } from '../ipc/questions';
import { analysed } from './analysis';
import { confirmTarget } from './confirm-target';
import type { OpenJob } from './open-job';
import type { SoleWork } from './sole-work';
import { chosenTarget, ensureConnecting, destination } from './target';

export function publish(job: OpenJob, publication: Publication): Promise<boolean> {
  return job.work.start(async () => {
    const { runnable, problems } = await analysed(job);
    if (!runnable) {
      const error = problems.find(isError);
      const why = error ? `Line ${error.range.startLineNumber}: ${error.message}` : 'It is empty.';
      throw new FailureError({ code: 'invalid-job', message: `The job cannot run. ${why}` });
    }
    const input = job.input();
    // The run goes to the target that is confirmed, whichever is chosen by the time that it starts.
    const { id, label } = chosenTarget(job);
    await job.analyser.proposeSentRows(publication);
    if (!(await confirmTarget(job))) return undefined;
    await ensureConnecting(job);
    const order = {
      input,
      publication,
      job: job.name,
      target: { id, label },
      destination: await destination(job, id),
    };
    return (stopped) => {
      stopped.addEventListener('abort', () => void job.engine.stopRun());
      return job.engine.publish(order).catch(job.notifyFailure);
    };
  });
}

export function showRunState(job: OpenJob, run: RunView | undefined): void {
  if (run && !run.past && run.showing !== job.states.run?.showing) void job.analyser.confirmSentRows();
  if (run?.verdict && !run.past && !job.isShown)
    job.unseenVerdict = runVerdictWord(run.progress, run.verdict);
  job.setState('run', run);
}

/** Asks before stopping whichever of them is running. Resolves to whether none is running any more. */
export async function settleRunningWork(works: readonly SoleWork[]): Promise<boolean> {
  const running = works.filter(({ isRunning }) => isRunning);
  if (running.length === 0) return true;
  const answer = await ask({
    title: running.length === 1 ? 'Stop the run?' : `Stop ${running.length} runs?`,
    detail: 'Sinkbench is still publishing. A run that is stopped stays under Runs, where it can be resumed.',
    answers: [running.length === 1 ? 'Stop the Run' : 'Stop the Runs'],
  });
  if (answer) await Promise.all(running.map((work) => work.stop()));
  return answer !== undefined;
}

/** A run to another server goes on. */
export async function resetSandbox(job: OpenJob): Promise<void> {
  if (job.target.chosen === sandboxTarget) await job.work.stop();
  await job.sandbox.bringNodesBack();
  await job.engine.resetSandbox(job.sandbox.wasStarted ? (await job.sandbox.running()).target : undefined);
  job.notify({ tone: 'info', message: 'The sandbox was reset: it holds no messages and remembers no ids.' });
}
