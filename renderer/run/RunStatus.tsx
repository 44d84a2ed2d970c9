import './run.css';
import type { ReactElement } from 'react';
import type { RunProgress } from '../../shared/run/progress';
import { useMainState } from '../ipc/state';
import { counted, duration, figure } from '../../shared/text/figures';
import { Status } from '../ui/status';
import { paceOf } from './pace';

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

function summary(progress: RunProgress): string {
  const { state, ending, totalRows, elapsedMs, latency, keptRows } = progress;
  const { tried, rate, leftMs } = paceOf(progress);
  const median = latency && `p50 ${duration(latency.p50)}`;
  const parts =
    state === 'ended'
      ? [
          endingWords[ending ?? 'finished'],
          tried > 0 &&
            (keptRows || elapsedMs === 0
              ? counted(tried, 'row')
              : `${counted(tried, 'row')} in ${duration(elapsedMs)}`),
          median,
        ]
      : [
          `${stateWords[state]} ${figure(tried)}${totalRows === undefined ? '' : ` of ${figure(totalRows)}`}`,
          state === 'publishing' && `${figure(rate)} rows/s`,
          median,
          leftMs !== undefined && `${duration(leftMs)} left`,
        ];
  return parts.filter(Boolean).join(' · ');
}

export function RunStatus(): ReactElement | null {
  const run = useMainState((state) => state.run);
  if (!run) return null;
  const { state, totalRows } = run.progress;
  const { tried } = paceOf(run.progress);
  return (
    <>
      {run.automaticStream && <Status tone="info">Stream auto-created: binding not tested</Status>}
      <span className="run-summary figures" role="group" aria-label="Run status" data-run={run.showing}>
        {summary(run.progress)}
      </span>
      {state !== 'ended' && (
        <progress className="run-progress" aria-label="Progress" max={totalRows} value={totalRows && tried} />
      )}
    </>
  );
}
