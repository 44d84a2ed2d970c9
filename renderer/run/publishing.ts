import { span } from '../../shared/grid/blocks';
import { rowsInPass, sinkRowsOf } from '../../shared/view/row-numbers';
import type { Publication } from '../../shared/view/run';
import { sandboxTarget } from '../../shared/view/target';
import { FailureError } from '../../shared/run/failure';
import { perJob } from '../ipc/per-job';
import { clearAckFilter } from './ack-filter';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { commitTyping } from '../job/edit-job';
import { currentSelection, selectSinkRow, useChoice } from '../job/selection';
import { showResults, usePanes } from '../navigation/panes';
import { notify, dismissJobErrors } from '../ui/notices';

/** The selection that the last step left. Stepping again from there moves on; from anywhere else it starts there. */
const stepping = perJob((): { left?: unknown } => ({}));

export async function publish(publication: Publication = { kind: 'all' }): Promise<boolean> {
  try {
    await commitTyping();
    const started = await main.publish(publication);
    if (started) {
      clearAckFilter();
      dismissJobErrors();
      // A maximised pane stays as it is, since the composer and the presentation show the ack themselves.
      usePanes.setState({ results: 'acks' });
    }
    return started;
  } catch (error) {
    const isInvalid = error instanceof FailureError && error.failure.code === 'invalid-job';
    if (isInvalid && useMainState.getState().job?.problems.length) showResults('problems');
    throw error;
  }
}

/** The selected rows by their sink's numbers. A row that was selected by its ack keeps that ack's number under `repeat`. */
function selectedRows(): { sink: string; rows: number[] } | undefined {
  const outline = useMainState.getState().job?.outline;
  const { source, sink, sinkRow, input, index, anchor } = currentSelection();
  if (!outline || !source || !sink) return undefined;
  if (sinkRow && index === anchor && useChoice.getState().row !== undefined)
    return { sink: sink.name, rows: [sinkRow.row] };
  const rows = span(Math.min(index, anchor), Math.max(index, anchor)).flatMap((each) =>
    sinkRowsOf(outline, sink, { source: source.name, index: each }, input),
  );
  if (rows.length > 0) return { sink: sink.name, rows };
  if (sink.inputs[input]?.sentUpTo && index < source.rowCount)
    notify({
      tone: 'info',
      message:
        'No selected row is known to reach the sink. Pick a stage above the grid to see where rows are dropped.',
    });
  return undefined;
}

export async function publishSelection(): Promise<void> {
  const selected = selectedRows();
  if (selected) await publish({ kind: 'rows', ...selected });
}

export async function resendSelection(): Promise<void> {
  const rows = selectedRows();
  if (rows) await publish({ kind: 'resend', rows });
}

/** The stepped row stays selected, so that its message and its ack are on show together. */
export async function step(): Promise<void> {
  const outline = useMainState.getState().job?.outline;
  const { sink, sinkRow } = currentSelection();
  if (!outline || !sink || !sinkRow) return;
  const row =
    stepping().left === useChoice.getState() ? (sinkRow.row % rowsInPass(outline, sink)) + 1 : sinkRow.row;
  if (!(await publish({ kind: 'step', sink: sink.name, row }))) return;
  selectSinkRow({ sink: sink.name, row }, 'other');
  stepping().left = useChoice.getState();
}

export async function resend(outcome: 'failed' | 'unknown'): Promise<void> {
  if (useMainState.getState().run?.progress.totals[outcome]) await publish({ kind: 'resend', rows: outcome });
  else notify({ tone: 'info', message: `There are no ${outcome} rows to resend.` });
}

export async function publishOnSandbox(): Promise<void> {
  await main.chooseTarget(sandboxTarget);
  await publish();
}

export async function resetSandbox(): Promise<void> {
  await main.resetSandbox();
  stepping().left = undefined;
}

export async function replay(): Promise<void> {
  const { busy, target } = useMainState.getState();
  if (busy && target?.chosen !== sandboxTarget)
    return notify({ tone: 'info', message: 'A run to another server is under way. Stop it first.' });
  await resetSandbox();
  await publishOnSandbox();
}

/** Whether the job, its variables or its files have changed since the shown run sent it. */
export function useIsRunOutdated(): boolean {
  return useMainState(
    ({ run, job }) => run !== undefined && job !== undefined && run.revision !== job.revision,
  );
}

// A run that is opened from the history brings its acks into view.
useMainState.subscribe(({ run, document }, before) => {
  if (run?.past && document?.id === before.document?.id && run.key !== before.run?.key) showResults('acks');
});
