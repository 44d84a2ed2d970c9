import { rowsToAdd } from '../../shared/grid/added-rows';
import { isPubCommand, readPubCommand } from '../../shared/message/read-pub-command';
import { FailureError } from '../../shared/run/failure';
import { commitTyping, editJob, selectLastRow } from '../job/edit-job';
import { analysisOfShownText } from '../job/model';
import { currentSelection } from '../job/selection';
import { notify } from '../ui/notices';
import { startJob } from './starters';

/** A job without a source is started first. */
async function addPastedRow(text: string): Promise<void> {
  const { message, remarks } = readPubCommand(text);
  await commitTyping();
  if (!currentSelection().source) await startJob('native', []);
  await analysisOfShownText();
  const { source, sink } = currentSelection();
  if (!source || !sink)
    throw new FailureError({
      code: 'rows-not-added',
      message: 'The job needs a source and a sink to take rows.',
    });
  const { command, losses } = rowsToAdd([{ ...message, name: 'the command' }], source, sink);
  if (!(await editJob(command))) return;
  await selectLastRow();
  const next = [...losses, ...remarks].join(' ');
  notify({ tone: next ? 'caution' : 'info', message: 'Added the nats pub command as a row.', next });
}

/** A pasted `nats pub` command makes a row, except in the job's text and in dialogs, where it stays text. */
export function listenForPubCommands(): void {
  const onPaste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (
      !isPubCommand(text) ||
      document.activeElement?.closest('.job-editor, .dialog, input:not([type=checkbox])')
    )
      return;
    event.preventDefault();
    event.stopPropagation();
    void addPastedRow(text);
  };
  window.addEventListener('paste', onPaste, { capture: true });
}
