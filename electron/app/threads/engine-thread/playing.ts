import { randomUUID } from 'node:crypto';
import { everyAck, outcomes, type Totals } from '../../../../shared/run/ack';
import { FailureError } from '../../../../shared/run/failure';
import type { RunProgress } from '../../../../shared/run/progress';
import type { Target } from '../../../../shared/run/target';
import type { Publication, RunFacts, RunView } from '../../../../shared/view/run';
import { sandboxTarget } from '../../../../shared/view/target';
import { LeaderKill } from '../../../engine/checks/leader-kill';
import { standardChecks } from '../../../engine/checks/standard-checks';
import type { Ledger } from '../../../engine/ledger/ledger';
import { play, type Destination, type Play, type PlayRequest } from '../../../engine/run/play';
import { maskedExpectations } from '../../../engine/checks/masked-expectations';
import { clearSandbox } from '../../../engine/streams/sandbox-streams';
import { killNode, type SandboxNode } from '../../../sandbox/sandbox';
import { runnableJob, type JobInput } from '../job-input';
import { countAcked } from './bindings';
import { keepRecord, pruneHistory, runDirectory, type RunRecord } from './history';
import type { JobInEngine } from './job-in-engine';
import { isLedgerHeld } from './shown-acks';
import { endedRun, show, showNothing, wholeRun, refusePart } from './shown-run';
import { SpeedLog } from './speed-log';
import { noteProviding } from './streams';
import { rememberFeeds } from './verifying';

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

const extents = { all: 'whole', rows: 'part', step: 'step' } as const;

/** The run that a resend or a resume is a further attempt of. It must have had the same job and the same target. */
function runToContinue(open: JobInEngine, { publication, target, input }: PublishOrder): RunView {
  const { view } = publication.kind === 'resume' ? wholeRun(open) : endedRun(open);
  if (view.extent === 'step') refusePart(view.extent);
  if (view.target.id === target.id && (view.path === input.path || !view.past)) return view;
  throw new FailureError({
    code: 'target-changed',
    message: `That run sent ${view.job} to ${view.target.label}.`,
    next: 'Open that job and choose that target first.',
  });
}

type Attempt = Pick<RunRecord, 'key' | 'extent'> &
  Pick<PlayRequest, 'selection' | 'resume' | 'resend' | 'freshIds'>;

function attemptOf(open: JobInEngine, order: PublishOrder): Attempt {
  const { publication } = order;
  if (publication.kind === 'resume' || publication.kind === 'resend') {
    const { key, extent } = runToContinue(open, order);
    if (publication.kind === 'resume') return { key, extent, resume: true };
    const selection = extent === 'part' ? rowsOfLedger(endedRun(open).ledger) : undefined;
    return { key, extent, selection, resend: publication.rows };
  }
  const place = { key: randomUUID(), extent: extents[publication.kind] };
  if (publication.kind === 'all') return { ...place, freshIds: publication.freshIds };
  const rows = publication.kind === 'rows' ? publication.rows : [publication.row];
  const freshIds = publication.kind === 'step' && publication.freshIds;
  return { ...place, freshIds, selection: new Map([[publication.sink, new Set(rows)]]) };
}

function rowsOfLedger(ledger: Ledger): Map<string, Set<number>> {
  const selection = new Map<string, Set<number>>();
  for (const { sink, row } of ledger.acks()) selection.set(sink, (selection.get(sink) ?? new Set()).add(row));
  return selection;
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

async function follow(
  open: JobInEngine,
  started: Play,
  begun: RunRecord,
  replaysWithoutIds: boolean,
): Promise<RunView> {
  const { ledger } = started.run;
  const before = open.shown?.view;
  const steps = begun.extent === 'step' && before?.extent === 'step' ? before.progress : undefined;
  const speed = new SpeedLog();
  const tell = (
    record: RunRecord,
    progress: RunProgress,
    more: Pick<RunView, 'newest' | 'verdict' | 'stepAck'>,
  ): RunView => {
    speed.note(progress);
    const replayedWithoutIds = replaysWithoutIds && progress.totals.stored > 0;
    const state = { progress: afterSteps(steps, progress), ...more, past: false, replayedWithoutIds };
    return show(open, { ...record, samples: speed.samples }, ledger, state);
  };
  // The end is told only together with the verdict.
  const tellProgress = async (): Promise<void> => {
    const newest = await open.acks.page({ filter: everyAck, offset: 'end', limit: newestAcksTold });
    const progress = started.run.progress();
    if (progress.state !== 'ended') tell(begun, progress, { newest });
  };

  open.acks.show([...(steps ? open.acks.ledgers : []), ledger]);
  rememberFeeds(open, started);
  // A further step usually ends before the first report is due, and drawing its start would only hold up its ack.
  if (!steps) await tellProgress();
  keepRecord(begun);
  const ticker = setInterval(() => void tellProgress(), reportEveryMs);
  const { progress, verdict, expect } = await started.result.finally(() => clearInterval(ticker));
  const ended = { ...begun, expect, totals: progress.totals, passed: verdict.passed };
  const [stepAck] = begun.extent === 'step' ? ledger.acks() : [];
  const view = tell(ended, progress, { verdict, stepAck });
  keepRecord({ ...ended, samples: speed.samples });
  return view;
}

async function playOrder(
  open: JobInEngine,
  order: PublishOrder,
  turn: NonNullable<JobInEngine['active']>,
): Promise<RunView> {
  const { input, destination, publication, target } = order;
  const { revision, ...job } = runnableJob(input);
  const { key, extent, ...attempt } = attemptOf(open, order);
  const streams = JSON.stringify(job.bench.streams);
  // Setting the streams up again would be most of the time from Send to its ack.
  const isPrepared =
    extent === 'step' &&
    job.bench.streams.length > 0 &&
    open.providedStreams === streams &&
    open.shown?.view.stepAck?.seq !== undefined;
  if (destination.kind === 'sandbox') noteProviding(open, job.bench.streams);
  const directory = runDirectory({ key, extent });
  const nodes = destination.kind === 'sandbox' ? destination.nodes : undefined;
  turn.drill = nodes?.length ? new LeaderKill((name) => killNode(nodes, name)) : undefined;
  const checks = [
    ...standardChecks('review'),
    countAcked(open, attempt.resume || attempt.resend !== undefined),
    turn.drill ?? [],
  ].flat();
  turn.play = await play({
    job,
    destination,
    directory,
    ...attempt,
    isPrepared,
    checks,
    signal: turn.stopping.signal,
  });
  if (destination.kind === 'sandbox') open.providedStreams = streams;
  const record: RunRecord = {
    key,
    extent,
    job: order.job,
    path: input.path,
    revision,
    startedAt: Date.now(),
    target,
    automaticStream: turn.play.automaticStream,
    totalRows: turn.play.run.progress().totalRows,
    expect: extent === 'whole' ? maskedExpectations(job.bench.expect, job.secrets) : undefined,
    passed: false,
    samples: [],
  };
  const withoutIds = publication.kind === 'all' && job.sinks.every(({ output }) => output.kind === 'json');
  const view = await follow(open, turn.play, record, withoutIds && open.storedWithoutIds.has(target.id));
  if (withoutIds && view.progress.totals.stored > 0) open.storedWithoutIds.add(target.id);
  return view;
}

/** Resolves when the run has ended. */
export async function publish(open: JobInEngine, order: PublishOrder): Promise<RunView> {
  open.active = { stopping: new AbortController() };
  try {
    return await playOrder(open, order, open.active);
  } finally {
    open.active = undefined;
    const kept = order.keep?.map((key) => runDirectory({ key, extent: 'whole' })) ?? [];
    pruneHistory((directory) => isLedgerHeld(directory) || kept.includes(directory));
  }
}

export function stopRun({ active }: JobInEngine): void {
  active?.stopping.abort();
}

/** During a run on that sandbox it is the drill, and the result says what it did. */
export function killSandboxNode(
  { active }: JobInEngine,
  nodes: readonly SandboxNode[] | undefined,
  name: string,
): void {
  if (active?.play && active.drill) active.drill.kill(name);
  else killNode(nodes, name);
}

export function togglePause({ active }: JobInEngine): void {
  const run = active?.play?.run;
  if (run?.progress().state === 'paused') run.resume();
  else run?.pause();
}

/** `sandbox` is undefined when it was never started. A run that went to another server stays on show. */
export async function resetSandbox(open: JobInEngine, sandbox: Target | undefined): Promise<void> {
  if (sandbox) await clearSandbox(sandbox);
  open.providedStreams = undefined;
  open.ackedBySubject.clear();
  open.storedWithoutIds.delete(sandboxTarget);
  open.sinceReset.clear();
  if (open.shown?.view.target.id === sandboxTarget) showNothing(open);
}
