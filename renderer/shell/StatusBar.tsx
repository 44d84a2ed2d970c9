import type { ReactElement } from 'react';
import { isError } from '../../shared/text/diagnostic';
import { badRowCount } from '../../shared/view/grid';
import { useMainState } from '../ipc/state';
import { RunStatus } from '../run/RunStatus';
import { ServerStatus } from '../target/TargetPicker';
import { counted } from '../../shared/text/figures';
import { Status } from '../ui/status';

function JobStatus(): ReactElement | null {
  const job = useMainState((state) => state.job);
  if (!job) return null;
  const errors = job.problems.filter(isError).length;
  if (errors > 0) return <Status tone="bad">{counted(errors, 'error')}</Status>;
  if (!job.runnable) return <Status tone="quiet">Empty job</Status>;
  if (job.outline?.bridge) return <Status tone="info">Kinesis bridge config</Status>;
  if (job.departures.length === 0) return <Status tone="good">SeaTunnel-exact</Status>;
  return (
    <span className="job-departures" title={job.departures.join('\n')}>
      <Status tone="caution">Not SeaTunnel-exact</Status>
      <span className="clipped">{job.departures[0]}</span>
    </span>
  );
}

export function StatusBar(): ReactElement {
  const badRows = useMainState(({ scan }) => badRowCount(scan));
  return (
    <footer className="status-bar">
      <JobStatus /> {badRows > 0 && <Status tone="bad">{counted(badRows, 'bad row')}</Status>}
      <ServerStatus />
      <span className="spacer" />
      <RunStatus />
    </footer>
  );
}
