import type { JobCommand } from '../../shared/edit/command';
import { FailureError } from '../../shared/run/failure';
import { perJob } from '../ipc/per-job';
import { main } from '../ipc/requests';
import { commitEveryField } from '../ui/typing';
import { analysisOfShownText, applyEditorEdits } from './model';
import { currentSelection, selectSourceRow } from './selection';

const queue = perJob((): { last: Promise<unknown> } => ({ last: Promise.resolve() }));

async function carryOut(commands: readonly JobCommand[]): Promise<boolean> {
  // Edits that typing has overtaken are worked out again.
  for (;;) {
    const worked = await main.commandEdits(commands);
    if (!worked) return false;
    if (applyEditorEdits(worked, ...worked.rounds)) return true;
  }
}

/**
 * Changes the job's text as one step of undo, after the commands given before. Resolves to false when the user
 * declines to write over a substitution, and rejects when any command is refused.
 */
export function editJob(...commands: readonly JobCommand[]): Promise<boolean> {
  const edit = queue().last.then(() => carryOut(commands));
  queue().last = edit.catch(() => undefined);
  // A promise of its own, so that a refusal which the caller ignores is still shown.
  return edit.then();
}

/** Like `editJob`, but resolves only once the views show the change, so that a field need not show its old value. */
export async function editShownValue(command: JobCommand): Promise<void> {
  if (await editJob(command)) await analysisOfShownText();
}

/** Resolves once the text holds every command given so far. */
export async function editsApplied(): Promise<void> {
  await queue().last;
}

/** Puts whatever is being typed into the text. It rejects when a field refuses its typing. */
export async function commitTyping(): Promise<void> {
  const isTaken = await commitEveryField();
  await editsApplied();
  if (isTaken) return;
  throw new FailureError({
    code: 'typing-refused',
    message: 'A field holds text that the job cannot take, so nothing was done.',
    next: 'Correct it, or press Escape in the field.',
  });
}

/** Selects the row that was just added at the end of the shown source. */
export async function selectLastRow(): Promise<void> {
  await analysisOfShownText();
  const { source } = currentSelection();
  if (source) selectSourceRow({ source: source.name, index: source.rowCount - 1 }, 'other');
}
