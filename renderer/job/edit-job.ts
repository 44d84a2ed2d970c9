import type { JobCommand } from '../../shared/edit/command';
import { main } from '../ipc/requests';
import { analysisOfShownText, applyEditorEdits, shownVersion } from './model';

let lastEdit: Promise<unknown> = Promise.resolve();

async function carryOut(commands: readonly JobCommand[], document: number): Promise<boolean> {
  // Edits that typing has overtaken are worked out again, unless another job has been opened.
  while (shownVersion().document === document) {
    const worked = await main.commandEdits(commands);
    if (!worked) return false;
    if (applyEditorEdits(worked, ...worked.rounds)) return true;
  }
  return false;
}

/**
 * Changes the job's text as one step of undo, after the commands given before. Resolves to false when the user
 * declines to write over a substitution, and rejects when any command is refused.
 */
export function editJob(...commands: readonly JobCommand[]): Promise<boolean> {
  const { document } = shownVersion();
  const edit = lastEdit.then(() => carryOut(commands, document));
  lastEdit = edit.catch(() => undefined);
  // A promise of its own, so that a refusal which the caller ignores is still shown.
  return edit.then();
}

/** Like `editJob`, but resolves only once the views show the change, so that a field need not show its old value. */
export async function editShownValue(command: JobCommand): Promise<void> {
  if (await editJob(command)) await analysisOfShownText();
}

/** Resolves once the text holds every command given so far. */
export async function editsApplied(): Promise<void> {
  await lastEdit;
}
