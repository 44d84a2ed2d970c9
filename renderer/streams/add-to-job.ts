import { FailureError } from '../../shared/run/failure';
import { rowsToAdd } from '../../shared/grid/added-rows';
import { counted } from '../../shared/text/figures';
import type { MessageQuery } from '../../shared/view/streams';
import { main } from '../ipc/requests';
import { editJob } from '../job/edit-job';
import { currentSelection } from '../job/selection';
import { notify } from '../ui/notices';

/** Adds up to `limit` stored messages to the shown source, as one step of undo. */
export async function addToJob(query: MessageQuery, limit: number): Promise<void> {
  const { messages, isAtEnd } = await main.storedMessages({ ...query, limit });
  const { source, sink } = currentSelection();
  if (!source || !sink || messages.length === 0) {
    throw new FailureError({
      code: 'rows-not-added',
      message:
        messages.length === 0
          ? 'There are no such messages.'
          : 'The job needs a source and a sink to take rows.',
    });
  }
  const { command, lost } = rowsToAdd(messages, source, sink);
  if (!(await editJob(command))) return;
  const notes = [
    lost.length > 0 && `The sink takes no ${lost.join(' or ')} from a row, so that was left out.`,
    limit > 1 &&
      !isAtEnd &&
      `They end at #${messages.at(-1)?.seq}. sinkbench read --fixture writes any number to a file.`,
  ];
  notify({
    tone: 'info',
    message: `Added ${counted(messages.length, 'row')}.`,
    next: notes.filter(Boolean).join(' '),
  });
}
