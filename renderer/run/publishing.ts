import { rowsInPass, sinkRowOf } from '../../shared/view/row-numbers';
import type { Publication } from '../../shared/view/run';
import { sandboxTarget } from '../../shared/view/target';
import { FailureError } from '../../shared/run/failure';
import { clearAckFilter } from './ack-filter';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { editsApplied } from '../job/edit-job';
import { currentSelection, selectSinkRow, useChoice } from '../job/selection';
import { showResults } from '../navigation/panes';
import { notify } from '../ui/notices';

/** The selection that the last step left. Stepping again from there moves on; from anywhere else it starts there. */
let steppedTo: unknown;

export function useRunning(): boolean {
  return useMainState(({ busy }) => busy === true);
}

export async function publish(publication: Publication = { kind: 'all' }): Promise<boolean> {
  try {
    await editsApplied();
    const started = await main.publish(publication);
    if (started) {
      clearAckFilter();
      showResults('acks');
    }
    return started;
  } catch (error) {
    const isInvalid = error instanceof FailureError && error.failure.code === 'invalid-job';
    if (isInvalid && useMainState.getState().job?.problems.length) showResults('problems');
    throw error;
  }
}

export async function publishSelection(): Promise<void> {
  const outline = useMainState.getState().job?.outline;
  const { source, sink, index, anchor } = currentSelection();
  if (!outline || !source || !sink) return;
  const first = sinkRowOf(outline, sink, { source: source.name, index: Math.min(index, anchor) });
  if (first === undefined) return;
  const rows = Array.from({ length: Math.abs(index - anchor) + 1 }, (_, offset) => first + offset);
  await publish({ kind: 'rows', sink: sink.name, rows });
}

/** The stepped row stays selected, so that its message and its ack are on show together. */
export async function step(): Promise<void> {
  const outline = useMainState.getState().job?.outline;
  const { sink, sinkRow } = currentSelection();
  if (!outline || !sink || !sinkRow) return;
  const row =
    steppedTo === useChoice.getState() ? (sinkRow.row % rowsInPass(outline, sink)) + 1 : sinkRow.row;
  if (!(await publish({ kind: 'step', sink: sink.name, row }))) return;
  selectSinkRow({ sink: sink.name, row }, 'other');
  steppedTo = useChoice.getState();
}

export async function resend(outcome: 'failed' | 'unknown'): Promise<void> {
  if (useMainState.getState().run?.progress.totals[outcome]) await publish({ kind: 'resend', outcome });
  else notify({ tone: 'info', message: `There are no ${outcome} rows to resend.` });
}

export async function publishOnSandbox(): Promise<void> {
  await main.chooseTarget(sandboxTarget);
  await publish();
}

export async function resetSandbox(): Promise<void> {
  await main.resetSandbox();
  steppedTo = undefined;
}

export async function replay(): Promise<void> {
  await resetSandbox();
  await publishOnSandbox();
}
