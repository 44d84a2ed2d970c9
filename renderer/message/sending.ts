import type { States } from '../../shared/ipc/channels';
import { messageParts } from '../../shared/pipeline/output';
import type { Ack } from '../../shared/run/ack';
import type { Failure } from '../../shared/run/failure';
import type { Composition, WrittenParts } from '../../shared/view/composer';
import { createPerJob, perJob } from '../ipc/per-job';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { commitTyping } from '../job/edit-job';
import { currentSelection } from '../job/selection';
import { publish } from '../run/publishing';
import { notify } from '../ui/notices';

export interface Send {
  /** That of its run. */
  readonly key: string;
  /** Absent when the run ended before it came to the row. */
  readonly ack?: Ack;
  readonly failure?: Failure;
  /** Those that the composer could edit. */
  readonly parts: Partial<WrittenParts>;
}

const mostKept = 50;

/** Newest first. They last as long as the job is open. */
export const useSends = createPerJob<{ sends: readonly Send[] }>({ sends: [] });

export const newIdEachTime = ({ layout }: Partial<States>): boolean => layout?.newIdEachTime ?? true;

/** The send that awaits its ack, with the key of the run that was shown before it. */
const awaited = perJob((): { send?: { before?: string; parts: Send['parts'] } } => ({}));

useMainState.subscribe(({ run, busy, document }, before) => {
  const { send: sent } = awaited();
  if (!sent) return;
  const hasEnded = run?.extent === 'step' && run.verdict !== undefined && run.key !== sent.before;
  if (hasEnded) {
    const { key, stepAck: ack, progress } = run;
    const ended = { key, ack, failure: ack?.error ?? progress.failure, parts: sent.parts };
    useSends.setState(({ sends }) => ({ sends: [ended, ...sends].slice(0, mostKept) }));
  }
  // A run that could not be set up ends without ever being shown.
  if (hasEnded || (!busy && (before.busy || document?.id !== before.document?.id)))
    awaited().send = undefined;
});

function editableParts({ parts, origins }: Composition): Partial<WrittenParts> {
  const editable = messageParts.filter((part) => origins[part].kind !== 'read-only');
  return Object.fromEntries(editable.map((part) => [part, parts[part]]));
}

/** Publishes the selected row alone, and keeps what was sent so that it can be restored. */
export async function send(): Promise<void> {
  await commitTyping();
  const { sinkRow } = currentSelection();
  if (!sinkRow) return notify({ tone: 'info', message: 'Select a row that reaches a sink first.' });
  const { composition } = (await main.previewMessage({ ...sinkRow, upToDate: true })) ?? {};
  const state = useMainState.getState();
  if (state.busy) return;
  const own = awaited();
  own.send = { before: state.run?.key, parts: composition ? editableParts(composition) : {} };
  let hasStarted = false;
  try {
    hasStarted = await publish({ kind: 'step', ...sinkRow, freshIds: newIdEachTime(state) });
  } finally {
    if (!hasStarted) own.send = undefined;
  }
}
