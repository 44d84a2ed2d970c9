import { useShownJobId } from '../ipc/per-job';
import './acks.css';
import { Send } from 'lucide-react';
import type { ReactElement } from 'react';
import { useMainState } from '../ipc/state';
import { shortcutLabel } from '../navigation/shortcuts';
import { VerifyButton } from '../streams/VerifyButton';
import { Empty } from '../ui/status';
import { TextField } from '../ui/TextField';
import { AckTable } from './AckTable';
import { useAckFilter } from '../run/ack-filter';
import { RunActions } from './RunActions';
import { ResumeWarnings, RunCallouts } from './RunCallouts';
import { Totals } from './Totals';
import { WindowHint } from './WindowHint';

function AckTools(): ReactElement {
  const search = useAckFilter((filter) => filter.search);
  return (
    <div className="bar ack-tools">
      <Totals />
      <span className="spacer" />
      <div className="ack-search">
        <TextField
          aria-label="Search acks"
          type="search"
          placeholder="Search"
          value={search}
          onChange={(text) => useAckFilter.setState({ search: text })}
        />
      </div>
      <VerifyButton />
      <RunActions />
    </div>
  );
}

/** Each part follows only what it shows of the run, which changes many times a second. */
export function AcksPanel(): ReactElement {
  const jobId = useShownJobId();
  const hasRun = useMainState(({ run }) => run !== undefined);
  const ended = useMainState(({ run }) => (run?.progress.state === 'ended' ? run : undefined));
  return (
    <>
      {hasRun && <AckTools />}
      {ended ? <RunCallouts run={ended} /> : <ResumeWarnings />}
      <WindowHint />
      {/* Another job's table starts afresh, without the acks and column widths of the last. */}
      <AckTable key={`${jobId} ${hasRun}`}>
        {!hasRun && (
          <Empty icon={Send} title="No acks yet">
            Publish ({shortcutLabel('publish')}) sends every row.
            <br />
            Step ({shortcutLabel('step')}) sends one at a time.
          </Empty>
        )}
      </AckTable>
    </>
  );
}
