import { failureOf } from '../../../shared/run/failure';
import { totalsText } from '../../../shared/run/totals-text';
import { runVerdictWord } from '../../../shared/run/verdict';
import type { JobLink } from '../../../shared/view/library';
import type { RunFacts, SuiteJob } from '../../../shared/view/run';
import { sandboxTarget, jobTarget } from '../../../shared/view/target';
import { readJobText } from '../../engine/job/job-file';
import { notReached } from '../../engine/reports/job-result';
import type { Destination } from '../../engine/run/play';
import { notifyFailure } from '../ipc/broadcast';
import { settings } from '../storage/settings';
import { engineThread, type EngineOfJob, engineOf } from '../threads/engine';
import type { JobInput } from '../threads/job-input';
import { confirmUrls, confirmTarget } from './confirm-target';
import { jobAt } from './job-list';
import { allowedPathsOf, folderJobs } from './library';
import { type OpenJob, newJobId } from './open-job';
import { JobSandbox } from './sandbox';
import { SoleWork } from './sole-work';
import { keepSuite } from './suite-result';
import { chosenTarget, destination } from './target';

// Run All plays every job of the open folder. It has a sandbox and a place in the engine thread of its own, so it
// leaves the messages and the acks of every tab alone.

export const suiteWork = new SoleWork();

/** A job that is open runs with the variables of its tab, and with its unsaved text. Others take those of `asking`. */
function inputOf(path: string, asking: OpenJob): JobInput {
  const open = jobAt(path);
  const text = open?.document.isUnsaved ? open.document.text : readJobText(path);
  return {
    ...(open?.input() ?? asking.variables),
    document: 0,
    version: 0,
    path,
    text,
    allowedPaths: allowedPathsOf(path),
  };
}

async function confirmOwnUrls(links: readonly JobLink[], asking: OpenJob): Promise<boolean> {
  const urls: string[] = [];
  for (const { path } of links) {
    // A job that cannot be read publishes nothing, and says why in its turn.
    urls.push(...(await (async () => engineThread().urlsOfJob(inputOf(path, asking)))().catch(() => [])));
  }
  return confirmUrls(urls);
}

interface SuitePlan {
  readonly links: readonly JobLink[];
  readonly asking: OpenJob;
  readonly engine: EngineOfJob;
  readonly target: RunFacts['target'];
  readonly where: Destination | JobSandbox;
}

async function cleanSandbox(
  sandbox: JobSandbox,
  engine: SuitePlan['engine'],
  input: JobInput,
): Promise<Destination> {
  const { target, nodes } = await sandbox.running({ layout: await engineThread().layoutOfJob(input) });
  await sandbox.bringNodesBack();
  await engine.resetSandbox(target);
  return { kind: 'sandbox', target, nodes };
}

async function playAll(
  { links, asking, engine, target, where }: SuitePlan,
  stopped: AbortSignal,
): Promise<void> {
  const facts = {
    folder: settings().folder ?? '',
    target: target.id === jobTarget ? 'each job’s own url' : target.label,
    startedAt: Date.now(),
  };
  let jobs = links.map(({ name }): SuiteJob => ({ name, state: 'waiting' }));
  const update = (place: number, change: Partial<SuiteJob>): void => {
    jobs = jobs.map((job, index) => (index === place ? { ...job, ...change } : job));
    keepSuite({ ...facts, jobs });
  };
  stopped.addEventListener('abort', () => void engine.stopRun());
  for (const [place, { path, name }] of links.entries()) {
    try {
      const input = inputOf(path, asking);
      const destination = where instanceof JobSandbox ? await cleanSandbox(where, engine, input) : where;
      if (stopped.aborted) break;
      update(place, { state: 'running' });
      const { key, progress, verdict } = await engine.publish({
        job: name,
        target,
        input,
        destination,
        publication: { kind: 'all' },
        keep: jobs.flatMap(({ runKey }) => runKey ?? []),
      });
      const detail = (await engine.shownCause()) ?? totalsText(progress.totals);
      update(place, { state: runVerdictWord(progress, verdict), detail, runKey: key });
    } catch (error) {
      const failure = stopped.aborted ? notReached : failureOf(error);
      update(place, { state: stopped.aborted ? 'stopped' : 'failed', detail: failure.message, failure });
    }
  }
  keepSuite({
    ...facts,
    jobs: jobs.map((job) => (job.state === 'waiting' ? { ...job, state: 'skipped' } : job)),
  });
}

/** Plays each job on a clean sandbox, or all on the target that `asking` has chosen. */
export function runAll(asking: OpenJob, on: 'sandbox' | 'target'): Promise<boolean> {
  return suiteWork.start(async () => {
    const links = await folderJobs();
    const { id, label } = on === 'sandbox' ? { id: sandboxTarget, label: 'Sandbox' } : chosenTarget(asking);
    const isConfirmed =
      id === sandboxTarget ||
      (await (id === jobTarget ? confirmOwnUrls(links, asking) : confirmTarget(asking)));
    if (!isConfirmed) return undefined;
    const sandbox = new JobSandbox();
    const where = id === sandboxTarget ? sandbox : await destination(asking, id);
    const engineId = newJobId();
    const target = { id, label: id === jobTarget ? 'its own url' : label };
    return (stopped) =>
      playAll({ links, asking, engine: engineOf(engineId), target, where }, stopped)
        .finally(() => Promise.all([engineThread().closeJob(engineId), sandbox.close()]))
        .catch(notifyFailure);
  });
}
