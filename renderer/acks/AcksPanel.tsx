import './acks.css';
import { Send } from 'lucide-react';
import type { ReactElement } from 'react';
import { sandboxTarget } from '../../shared/view/target';
import type { RunView } from '../../shared/view/run';
import { useMainState } from '../bridge/state';
import { publishOnSandbox } from '../run/publishing';
import { shortcutLabel } from '../shell/shortcuts';
import { Button } from '../ui/Button';
import { Callout, Empty } from '../ui/status';
import { TextField } from '../ui/TextField';
import { AckTable } from './AckTable';
import { useAckFilter } from './filter';
import { Totals } from './Totals';

function RunCallout({ run }: { run: RunView }): ReactElement | null {
  const onSandbox = useMainState((state) => state.target?.chosen === sandboxTarget);
  const { failure, ending } = run.progress;
  if (failure) {
    const offer = ending === 'unreachable' && !onSandbox && (
      <Button onPress={() => void publishOnSandbox()}>Publish to the Sandbox</Button>
    );
    return (
      <Callout tone="bad" next={failure.next} buttons={offer}>
        {failure.message}
      </Callout>
    );
  }
  if (!run.replayedWithoutIds || ending === undefined) return null;
  return (
    <Callout tone="info" next="Use native mode with an id field to have repeats dropped.">
      JSON mode sends no message ids, so this replay stored every row again.
    </Callout>
  );
}

export function AcksPanel(): ReactElement {
  const run = useMainState((state) => state.run);
  const search = useAckFilter((filter) => filter.search);
  return (
    <>
      {run && (
        <div className="bar">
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
        </div>
      )}
      {run && <RunCallout run={run} />}
      <AckTable run={run}>
        {!run && (
          <Empty icon={Send} title="No acks yet">
            Publish ({shortcutLabel('publish')}) sends every row. Step ({shortcutLabel('step')}) sends one at
            a time.
          </Empty>
        )}
      </AckTable>
    </>
  );
}
