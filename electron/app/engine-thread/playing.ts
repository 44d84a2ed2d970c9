import type { Job } from '../../../shared/job/job';
import { outcomes, type Totals } from '../../../shared/run/ack';
import { FailureError } from '../../../shared/run/failure';
import type { RunProgress } from '../../../shared/run/progress';
import type { Target } from '../../../shared/run/target';
import type { Publication, RunView } from '../../../shared/view/run';
import { play, type Destination, type Play } from '../../engine/play';
import { clearSandbox } from '../../engine/sandbox-streams';
import { loadInput, type JobInput } from '../job-input';
import { reports } from './reports';
import { forgetLedgers, shownLedgers, showLedgers } from './shown-acks';

export interface PublishOrder {
  readonly directory: string;
  readonly input: JobInput;
  readonly destination: Destination;
  readonly publication: Publication;
}

// Twice a frame would be wasted; much less often and the acks would not look live.
const reportEveryMs = 33;

let active: { readonly stopping: AbortController; play?: Play } | undefined;
let lastShown: RunView | undefined;
/** The kinds of destination on which this job has stored rows without ids. */
const storedWithoutIds = new Set<Destination['kind']>();

function report(view: RunView | undefined): void {
  lastShown = view;
  reports.emit('run', view);
}

function runnableJob(input: JobInput): Job {
  const { job, diagnostics } = loadInput(input);
  const error = diagnostics.find(({ severity }) => severity === 'error');
  if (job && !error) return job;
  throw new FailureError({ code: 'invalid-job', message: `The job cannot run. ${error?.message}` });
}

function selectionOf(publication: Publication): Map<string, Set<number>> | undefined {
  if (publication.kind === 'all') return undefined;
  return new Map([
    [publication.sink, new Set(publication.kind === 'step' ? [publication.row] : publication.rows)],
  ]);
}

/** A step's progress, counted on from the steps before it. */
function afterSteps(before: RunProgress | undefined, progress: RunProgress): RunProgress {
  if (!before) return progress;
  const totals = Object.fromEntries(
    outcomes.map((name) => [name, before.totals[name] + progress.totals[name]]),
  );
  return {
    ...progress,
    totals: totals as Totals,
    totalRows: (before.totalRows ?? 0) + (progress.totalRows ?? 0),
    elapsedMs: before.elapsedMs + progress.elapsedMs,
  };
}

/** Resolves when the run has ended. */
export async function publish({ directory, input, destination, publication }: PublishOrder): Promise<void> {
  const stopping = new AbortController();
  active = { stopping };
  let ticker: NodeJS.Timeout | undefined;
  try {
    const job = runnableJob(input);
    const selection = selectionOf(publication);
    const started = await play({ directory, job, destination, selection, signal: stopping.signal });
    active.play = started;

    const steps = publication.kind === 'step' && lastShown?.kind === 'step' ? lastShown.progress : undefined;
    showLedgers([...(steps ? shownLedgers() : []), started.run.ledger]);
    const withoutIds = publication.kind === 'all' && job.sinks.every(({ format }) => format === 'json');
    const isReplay = withoutIds && storedWithoutIds.has(destination.kind);
    const viewOf = (progress: RunProgress): RunView => ({
      kind: publication.kind,
      progress: afterSteps(steps, progress),
      severalSinks: job.sinks.length > 1,
      automaticStream: started.automaticStream,
      replayedWithoutIds: isReplay && progress.totals.stored > 0,
    });

    // The end is reported only with the verdict.
    const reportProgress = (): void => {
      const progress = started.run.progress();
      if (progress.state !== 'ended') report(viewOf(progress));
    };
    reportProgress();
    ticker = setInterval(reportProgress, reportEveryMs);
    const { progress } = await started.result;
    if (withoutIds && progress.totals.stored > 0) storedWithoutIds.add(destination.kind);
    report(viewOf(progress));
  } finally {
    clearInterval(ticker);
    active = undefined;
  }
}

export function stopRun(): void {
  active?.stopping.abort();
}

export function togglePause(): void {
  const run = active?.play?.run;
  if (run?.progress().state === 'paused') run.resume();
  else run?.pause();
}

export function forgetRuns(): void {
  forgetLedgers();
  storedWithoutIds.clear();
  report(undefined);
}

export async function resetSandbox(sandbox: Target): Promise<void> {
  await clearSandbox(sandbox);
  forgetRuns();
}
