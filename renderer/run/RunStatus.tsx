import './run.css';
import type { ReactElement } from 'react';
import type { RunProgress } from '../../shared/run/progress';
import { useMainState } from '../bridge/state';
import { counted, duration, figure } from '../ui/figures';
import { Status } from '../ui/status';

const stateWords = {
  connecting: 'Connecting',
  publishing: 'Publishing',
  paused: 'Paused',
  reconnecting: 'Reconnecting',
  stopping: 'Stopping',
} as const;

const endingWords = {
  finished: 'Finished',
  stopped: 'Stopped',
  'bad-row': 'Stopped at a bad row',
  broken: 'Cut short',
  unreachable: 'Could not connect',
} as const;

function summary(
  { state, ending, totals, totalRows, elapsedMs, latency }: RunProgress,
  tried: number,
): string {
  const median = latency && `p50 ${duration(latency.p50)}`;
  if (state === 'ended') {
    const sent = tried > 0 && `${counted(tried, 'row')} in ${duration(elapsedMs)}`;
    return [endingWords[ending ?? 'finished'], sent, median].filter(Boolean).join(' · ');
  }
  const rate = tried / (elapsedMs / 1000);
  const timed = state === 'publishing' && tried > 0 && elapsedMs > 500;
  const left = totalRows === undefined ? undefined : totalRows - tried - totals.unsent;
  return [
    `${stateWords[state]} ${figure(tried)}${totalRows === undefined ? '' : ` of ${figure(totalRows)}`}`,
    timed && `${figure(rate)} rows/s`,
    median,
    timed && left !== undefined && `${duration(Math.max(1000, (left / rate) * 1000))} left`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export function RunStatus(): ReactElement | null {
  const run = useMainState((state) => state.run);
  if (!run) return null;
  const { state, totals, totalRows } = run.progress;
  const tried = totals.stored + totals.duplicate + totals.failed + totals.unknown;
  return (
    <>
      {run.automaticStream && <Status tone="info">Stream auto-created: binding not tested</Status>}
      <span className="run-summary figures" role="group" aria-label="Run status" data-run={run.progress.id}>
        {summary(run.progress, tried)}
      </span>
      {state !== 'ended' && (
        <progress className="run-progress" aria-label="Progress" max={totalRows} value={totalRows && tried} />
      )}
    </>
  );
}
