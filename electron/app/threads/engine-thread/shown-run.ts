import { FailureError } from '../../../../shared/run/failure';
import type { RunProgress } from '../../../../shared/run/progress';
import type { RunView, SpeedSample } from '../../../../shared/view/run';
import { Ledger } from '../../../engine/ledger/ledger';
import { storedVerdict } from '../../../engine/checks/standard-checks';
import type { PlayedJob } from '../../../engine/reports/job-result';
import { recordOf, runDirectory, type RunRecord } from './history';
import { reports } from './reports';
import { forgetLedgers, showLedgers } from './shown-acks';

/** The run that the window shows. */
interface ShownRun {
  readonly view: RunView;
  readonly record: RunRecord;
  readonly ledger: Ledger;
}

type Telling = Pick<RunView, 'progress' | 'newest' | 'verdict' | 'past' | 'replayedWithoutIds'>;

let shown: ShownRun | undefined;
let showings = 0;
/** The past run that is being read, unless something else has been asked for or shown since. */
let awaited: object | undefined;

export function shownRun(): ShownRun | undefined {
  return shown;
}

export function endedRun(): ShownRun {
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

export function wholeRun(): ShownRun {
  const run = endedRun();
  return run.view.extent === 'whole' ? run : refusePart(run.view.extent);
}

export function show(record: RunRecord, ledger: Ledger, telling: Telling): RunView {
  const { key, job, path, startedAt, target, extent, automaticStream } = record;
  const { state, ending, totals } = telling.progress;
  const hasLostRows = telling.progress.failure?.code === 'stream-restarted';
  const isUnfinished = (ending !== 'finished' || totals.unknown > 0) && !hasLostRows;
  if (ledger !== shown?.ledger) showings++;
  awaited = undefined;
  const view: RunView = {
    ...{ key, job, path, startedAt, target, extent, automaticStream },
    ...telling,
    showing: showings,
    severalSinks: ledger.header.sinks.length > 1,
    resumable: state === 'ended' && extent === 'whole' && isUnfinished && ending !== 'unreachable',
  };
  shown = { view, record, ledger };
  reports.emit('run', view);
  return view;
}

export function showNothing(): void {
  forgetLedgers();
  shown = undefined;
  awaited = undefined;
  reports.emit('run', undefined);
}

export function speedSamples(): readonly SpeedSample[] {
  return shown?.record.samples ?? [];
}

function killedProgress(ledger: Ledger, { samples }: RunRecord): RunProgress {
  return {
    id: ledger.header.id,
    state: 'ended',
    ending: 'broken',
    totals: ledger.totals(),
    elapsedMs: samples.at(-1)?.elapsedMs ?? 0,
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

export async function showPastRun(key: string): Promise<void> {
  const turn = (awaited = {});
  if (shown?.record.key === key) return;
  const { record, ledger, progress, verdict } = await reopenRun(key);
  if (awaited !== turn) return;
  showLedgers([ledger]);
  show(record, ledger, { progress, verdict, past: true, replayedWithoutIds: false });
}
