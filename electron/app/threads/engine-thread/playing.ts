import { randomUUID } from 'node:crypto';
import { everyAck, outcomes, type Totals } from '../../../../shared/run/ack';
import { FailureError } from '../../../../shared/run/failure';
import type { RunProgress } from '../../../../shared/run/progress';
import type { Target } from '../../../../shared/run/target';
import type { Publication, RunFacts, RunView } from '../../../../shared/view/run';
import { play, type Destination, type Play } from '../../../engine/run/play';
import { maskedExpectations } from '../../../engine/checks/masked-expectations';
import { clearSandbox } from '../../../engine/streams/sandbox-streams';
import { runnableJob, type JobInput } from '../job-input';
import { keepRecord, pruneHistory, runDirectory, type RunRecord } from './history';
import { ackPage, isLedgerHeld, shownLedgers, showLedgers } from './shown-acks';
import { endedRun, show, showNothing, shownRun, wholeRun } from './shown-run';
import { SpeedLog } from './speed-log';
import { noteProviding } from './streams';
import { forgetFeeds, rememberFeeds } from './verifying';

interface PublishOrder extends Pick<RunFacts, 'job' | 'target'> {
  readonly input: JobInput;
  readonly destination: Destination;
  readonly publication: Publication;
  /** Runs that must stay in the history, by key. */
  readonly keep?: readonly string[];
}

// Often enough for an ack to be on screen within 100 ms. Each report costs a frame, which the run pays for.
const reportEveryMs = 40;
const newestAcksTold = 24;

const extents = { all: 'whole', resume: 'whole', rows: 'part', resend: 'part', step: 'step' } as const;

let active: { readonly stopping: AbortController; play?: Play } | undefined;
/** The targets on which this job has stored rows without ids. */
const storedWithoutIds = new Set<string>();

function selectionOf(publication: Publication): Map<string, Set<number>> | undefined {
  switch (publication.kind) {
    case 'rows':
      return new Map([[publication.sink, new Set(publication.rows)]]);
    case 'step':
      return new Map([[publication.sink, new Set([publication.row])]]);
    case 'resend': {
      const selection = new Map<string, Set<number>>();
      for (const ledger of shownLedgers()) {
        for (const { sink, row, outcome } of ledger.acks()) {
          if (outcome === publication.outcome)
            selection.set(sink, (selection.get(sink) ?? new Set()).add(row));
        }
      }
      return selection;
    }
    default:
      return undefined;
  }
}

function unknownWithoutId(publication: Publication): number {
  if (publication.kind !== 'resend' || publication.outcome !== 'unknown') return 0;
  let count = 0;
  for (const ledger of shownLedgers())
    for (const { outcome, id } of ledger.acks()) if (outcome === 'unknown' && id === null) count++;
  return count;
}

/** The run that a resend or a resume goes on from. It must have had the same job and the same target. */
function runToContinue({ publication, target, input }: PublishOrder): RunView | undefined {
  if (publication.kind !== 'resend' && publication.kind !== 'resume') return undefined;
  const { view } = publication.kind === 'resume' ? wholeRun() : endedRun();
  if (view.target.id === target.id && view.path === input.path) return view;
  throw new FailureError({
    code: 'target-changed',
    message: `That run sent ${view.job} to ${view.target.label}.`,
    next: 'Open that job and choose that target first.',
  });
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

async function follow(started: Play, begun: RunRecord, replaysWithoutIds: boolean): Promise<RunView> {
  const { ledger } = started.run;
  const before = shownRun()?.view;
  const steps = begun.extent === 'step' && before?.extent === 'step' ? before.progress : undefined;
  const speed = new SpeedLog();
  const tell = (
    record: RunRecord,
    progress: RunProgress,
    more: Pick<RunView, 'newest' | 'verdict'>,
  ): RunView => {
    speed.note(progress);
    const replayedWithoutIds = replaysWithoutIds && progress.totals.stored > 0;
    const telling = { progress: afterSteps(steps, progress), ...more, past: false, replayedWithoutIds };
    return show({ ...record, samples: speed.samples }, ledger, telling);
  };
  // The end is told only together with the verdict.
  const tellProgress = async (): Promise<void> => {
    const newest = await ackPage({ filter: everyAck, offset: 'end', limit: newestAcksTold });
    const progress = started.run.progress();
    if (progress.state !== 'ended') tell(begun, progress, { newest });
  };

  showLedgers([...(steps ? shownLedgers() : []), ledger]);
  rememberFeeds(started);
  await tellProgress();
  keepRecord(begun);
  const ticker = setInterval(() => void tellProgress(), reportEveryMs);
  const { progress, verdict, expect } = await started.result.finally(() => clearInterval(ticker));
  const ended = { ...begun, expect, totals: progress.totals, passed: verdict.passed };
  const view = tell(ended, progress, { verdict });
  keepRecord({ ...ended, samples: speed.samples });
  return view;
}

async function playOrder(order: PublishOrder, turn: NonNullable<typeof active>): Promise<RunView> {
  const { input, destination, publication, target } = order;
  const job = runnableJob(input);
  const earlier = runToContinue(order);
  const resume = publication.kind === 'resume';
  const place = { key: earlier && resume ? earlier.key : randomUUID(), extent: extents[publication.kind] };
  if (destination.kind === 'sandbox') noteProviding(job.bench.streams);
  turn.play = await play({
    job,
    destination,
    resume,
    // Ids that hold the run's id must not change, or a resent row would be stored twice.
    id: earlier?.progress.id,
    directory: runDirectory(place),
    selection: selectionOf(publication),
    unknownWithoutId: unknownWithoutId(publication),
    signal: turn.stopping.signal,
  });
  const record: RunRecord = {
    ...place,
    job: order.job,
    path: input.path,
    startedAt: Date.now(),
    target,
    automaticStream: turn.play.automaticStream,
    expect: place.extent === 'whole' ? maskedExpectations(job.bench.expect, job.secrets) : undefined,
    passed: false,
    samples: [],
  };
  const withoutIds = publication.kind === 'all' && job.sinks.every(({ output }) => output.kind === 'json');
  const view = await follow(turn.play, record, withoutIds && storedWithoutIds.has(target.id));
  if (withoutIds && view.progress.totals.stored > 0) storedWithoutIds.add(target.id);
  return view;
}

/** Resolves when the run has ended. */
export async function publish(order: PublishOrder): Promise<RunView> {
  active = { stopping: new AbortController() };
  try {
    return await playOrder(order, active);
  } finally {
    active = undefined;
    const kept = order.keep?.map((key) => runDirectory({ key, extent: 'whole' })) ?? [];
    pruneHistory((directory) => isLedgerHeld(directory) || kept.includes(directory));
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
  storedWithoutIds.clear();
  forgetFeeds();
  showNothing();
}

export async function resetSandbox(sandbox: Target): Promise<void> {
  await clearSandbox(sandbox);
  forgetRuns();
}
