import type { MessageQuery } from '../../shared/view/streams';
import { main } from '../ipc/requests';
import { commitTyping, selectLastRow } from '../job/edit-job';
import { applyEditorEdits } from '../job/model';
import { currentSelection } from '../job/selection';
import { notify } from '../ui/notices';

/** Adds up to `limit` stored messages to the shown source, as one step of undo. */
export async function addToJob(query: MessageQuery, limit: number): Promise<void> {
  await commitTyping();
  const { source, sink } = currentSelection();
  const { edits, notice } = await main.storedRowEdits({
    query,
    limit,
    source: source?.name ?? '',
    sink: sink?.name ?? '',
  });
  if (applyEditorEdits(edits, ...edits.rounds)) notify(notice);
  else await addToJob(query, limit);
}

/** The composer edits rows, so the message becomes one. */
export async function openInComposer(stream: string, seq: number): Promise<void> {
  await addToJob({ stream, from: { seq } }, 1);
  await selectLastRow();
}
