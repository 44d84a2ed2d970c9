import { failureOf } from '../../../shared/run/failure';
import type { JobLink } from '../../../shared/view/library';
import type { SuiteJob, SuiteView } from '../../../shared/view/run';
import { jobTarget, sandboxTarget } from '../../../shared/view/target';
import { readJobText } from '../../engine/job/job-file';
import type { Destination } from '../../engine/run/play';
import { jobInput } from './analysis';
import { setState } from '../ipc/broadcast';
import { currentDocument } from './current';
import { engineThread } from '../threads/engine';
import type { JobInput } from '../threads/job-input';
import { folderJobs, libraryEvents, reachOf } from './library';
import { ask } from '../ipc/questions';
import { startAlone } from './runs';
import { chosenTarget, confirmTarget, destination } from './target';

let suite: SuiteView | undefined;

export function suiteJobs(): readonly SuiteJob[] {
  return suite?.jobs ?? [];
}

function show(next: SuiteView | undefined): void {
  suite = next;
  setState('suite', next);
}

// Another folder may hold jobs of the same names.
libraryEvents.on('folderOpened', () => show(undefined));

/** The open job runs as it stands in the editor. */
function inputOf(path: string): JobInput {
  if (path === currentDocument().path) return jobInput();
  const { variables } = currentDocument();
  return { document: 0, version: 0, path, variables, text: readJobText(path), reach: reachOf(path) };
}

async function confirmOwnUrls(links: readonly JobLink[]): Promise<boolean> {
  const remote = new Set<string>();
  for (const { path } of links) {
    // A job that cannot be read publishes nothing, and says why in its turn.
    const urls = await (async () => engineThread().remoteUrls(inputOf(path)))().catch(() => []);
    for (const url of urls) remote.add(url);
  }
  if (remote.size === 0) return true;
  const answer = await ask({
    title: 'Publish to servers that are not on this machine?',
    detail: `The jobs name ${[...remote].join(', ')}.`,
    answers: ['Publish'],
  });
  return answer !== undefined;
}

async function playAll(
  links: readonly JobLink[],
  target: { id: string; label: string },
  where: Destination,
  stopped: AbortSignal,
): Promise<void> {
  let jobs = links.map(({ name }): SuiteJob => ({ name, state: 'waiting' }));
  const update = (place: number, change: Partial<SuiteJob>): void => {
    jobs = jobs.map((job, index) => (index === place ? { ...job, ...change } : job));
    const label = where.kind === 'job' ? 'each job’s own url' : target.label;
    show({ target: label, jobs, ended: jobs.every(({ state }) => state === 'ended' || state === 'skipped') });
  };
  for (const [place, { path, name }] of links.entries()) {
    try {
      if (where.kind === 'sandbox' && !stopped.aborted) await engineThread().resetSandbox(where.target);
      update(place, { state: stopped.aborted ? 'skipped' : 'running' });
      if (stopped.aborted) continue;
      const { key, progress, verdict } = await engineThread().publish({
        job: name,
        target,
        input: inputOf(path),
        destination: where,
        publication: { kind: 'all' },
        keep: jobs.flatMap(({ run }) => run?.key ?? []),
      });
      update(place, { state: 'ended', run: { key, progress, verdict } });
    } catch (error) {
      update(place, { state: 'ended', failure: failureOf(error) });
    }
  }
  // The last job's acks and messages would pass for those of the job that is open.
  await (where.kind === 'sandbox' ? engineThread().resetSandbox(where.target) : engineThread().forgetRuns());
}

/** Plays every job of the open folder, each on a clean sandbox or all on the chosen target. */
export function runAll(on: 'sandbox' | 'target'): Promise<boolean> {
  return startAlone(async () => {
    const links = await folderJobs();
    const { id, label } = on === 'sandbox' ? { id: sandboxTarget, label: 'Sandbox' } : chosenTarget();
    if (id !== sandboxTarget && !(await (id === jobTarget ? confirmOwnUrls(links) : confirmTarget())))
      return undefined;
    const where = await destination(id);
    const target = { id, label: where.kind === 'job' ? 'its own url' : label };
    return (stopped) => playAll(links, target, where, stopped);
  });
}
