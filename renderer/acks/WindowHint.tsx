import type { ReactElement } from 'react';
import { figure } from '../../shared/text/figures';
import { rowsInPass } from '../../shared/view/row-numbers';
import { useMainState } from '../ipc/state';
import { editJob } from '../job/edit-job';
import { useRunning } from '../run/use-running';
import { Button } from '../ui/Button';
import { Callout } from '../ui/status';

const manyRows = 10_000;
const wideWindow = 256;

function widenWindow(): void {
  void editJob({ type: 'set-bench', path: ['window'], value: { kind: 'number', text: String(wideWindow) } });
}

/** Says why a long run is slow, before the first one and while one goes. */
export function WindowHint(): ReactElement | null {
  const job = useMainState((state) => state.job);
  const hasRun = useMainState(({ run }) => run !== undefined);
  const running = useRunning();
  const outline = job?.parses ? job.outline : undefined;
  if (!outline || outline.bridge || (hasRun && !running)) return null;
  const { window, rate, repeat } = outline.bench;
  const rows = repeat * outline.sinks.reduce((sum, sink) => sum + rowsInPass(outline, sink), 0);
  if (window > 1 || rate > 0 || rows < manyRows) return null;
  const button = !running && <Button onPress={widenWindow}>Send {wideWindow} at a Time</Button>;
  return (
    <Callout tone="info" next="A wider window is much faster." buttons={button}>
      These {figure(rows)} rows go one at a time, as in SeaTunnel.
    </Callout>
  );
}
