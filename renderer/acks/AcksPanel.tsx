import './acks.css';
import { Send } from 'lucide-react';
import type { ReactElement } from 'react';
import { useMainState } from '../bridge/state';
import { shortcutLabel } from '../shell/shortcuts';
import { VerifyButton } from '../streams/VerifyButton';
import { Empty } from '../ui/status';
import { TextField } from '../ui/TextField';
import { AckTable } from './AckTable';
import { useAckFilter } from './filter';
import { RunActions } from './RunActions';
import { RunCallouts } from './RunCallouts';
import { Totals } from './Totals';
import { WindowHint } from './WindowHint';

export function AcksPanel(): ReactElement {
  const run = useMainState((state) => state.run);
  const search = useAckFilter((filter) => filter.search);
  return (
    <>
      {run && (
        <div className="bar ack-tools">
          <Totals totals={run.progress.totals} />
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
          <RunActions run={run} />
        </div>
      )}
      {run && <RunCallouts run={run} />}
      <WindowHint />
      <AckTable run={run}>
        {!run && (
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
