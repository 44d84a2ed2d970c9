import { rowsIn } from '../../../../shared/run/ack';
import { FailureError } from '../../../../shared/run/failure';
import type { RunProgress } from '../../../../shared/run/progress';
import type { RunView } from '../../../../shared/view/run';
import { storedVerdict } from '../../../engine/checks/standard-checks';
import { Ledger } from '../../../engine/ledger/ledger';
import type { PlayedJob } from '../../../engine/reports/job-result';
import { type RunRecord, recordOf, runDirectory } from './history';
import type { JobInEngine, ShownRun } from './job-in-engine';
import { reports } from './reports';

type RunState = Pick<RunView, 'progress' | 'newest' | 'stepAck' | 'verdict' | 'past' | 'replayedWithoutIds'>;

export function endedRun({ shown }: JobInEngine): ShownRun {
  if (shown?.view.progress.state === 'ended') return shown;
  throw new FailureError({
    code: 'no-run',
    message: 'There is no ended run to go on from.',
    next: 'Publish first.',
  });
}

export function refusePart(extent: string): never {
  throw new FailureError({
    code: 'run-incomplete',
    message: `This run sent only ${extent === 'step' ? 'single steps' : 'some of the rows'}.`,
    next: 'Publish the whole job first.',
  });
}

export function wholeRun(open: JobInEngine): ShownRun {
  const run = endedRun(open);
  return run.view.extent === 'whole' ? run : refusePart(run.view.extent);
}

export function show(open: JobInEngine, record: RunRecord, ledger: Ledger, state: RunState): RunView {
  const { key, job, path, startedAt, target, extent, automaticStream, revision } = record;
  const { progress } = state;
  const { ending, totals } = progress;
  const { sinks, streams = [], replay } = ledger.header;
  const hasLostRows = progress.failure?.code === 'stream-restarted';
  const isUnfinished = (ending !== 'finished' || totals.unknown > 0) && !hasLostRows;
  const servers = [...streams.map(({ server }) => server?.url), progress.server?.url];
  if (ledger !== open.shown?.ledger) open.showings++;
  open.awaited = undefined;
  const view: RunView = {
    ...{ key, job, path, startedAt, target, extent, automaticStream, revision },
    ...state,
    showing: open.showings,
    severalSinks: sinks.length > 1,
    servers: [...new Set(servers.filter((url) => url !== undefined))],
    duplicateWindowMs: streams.length === 1 ? streams[0]?.seen?.duplicateWindowMs : undefined,
    // Steps are shown together, and each has a suffix of its own.
    hasFreshIds: replay?.freshIds === true && extent !== 'step',
    resumable: progress.state === 'ended' && extent === 'whole' && isUnfinished && ending !== 'unreachable',
  };
  open.shown = { view, record, ledger };
  reports.emit('run', open.id, view);
  return view;
}

export function showNothing(open: JobInEngine): void {
  open.acks.forget();
  open.feedsOfLedgers.clear();
  open.shown = undefined;
  open.awaited = undefined;
  reports.emit('run', open.id, undefined);
}

/** Rows that the ledger does not list are unknown as far as its send limit, and unsent beyond it. */
function killedProgress(ledger: Ledger, { totalRows }: RunRecord): RunProgress {
  const listed = ledger.totals();
  const unlisted = Math.max(0, (totalRows ?? 0) - rowsIn(listed));
  const inDoubt = Math.max(0, Math.min(unlisted, ledger.sendLimit - rowsIn(listed)));
  return {
    id: ledger.header.id,
    state: 'ended',
    ending: 'broken',
    totals: { ...listed, unknown: listed.unknown + inDoubt, unsent: listed.unsent + unlisted - inDoubt },
    totalRows,
    elapsedMs: 0,
    failure: {
      code: 'interrupted',
      message: 'Sinkbench ended before this run did, so rows past the last ack may or may not be stored.',
      next: 'Resume the run to send them again.',
    },
  };
}

export async function reopenRun(key: string): Promise<PlayedJob & { record: RunRecord }> {
  const record = recordOf(key);
  const ledger = await Ledger.open(runDirectory(record));
  const progress = ledger.header.end ?? killedProgress(ledger, record);
  const verdict = await storedVerdict(ledger, progress, record.expect);
  ledger.close();
  return { job: record.job, record, ledger, progress, verdict, expect: record.expect };
}

export async function showPastRun(open: JobInEngine, key: string): Promise<void> {
  const turn = (open.awaited = {});
  if (open.shown?.record.key === key) return;
  const { record, ledger, progress, verdict } = await reopenRun(key);
  if (open.awaited !== turn) return;
  open.acks.show([ledger]);
  show(open, record, ledger, { progress, verdict, past: true, replayedWithoutIds: false });
}
