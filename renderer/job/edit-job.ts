import type { JobCommand } from '../../shared/edit/command';
import { main } from '../bridge/requests';
import { applyEditorEdits, shownVersion } from '../editor/model';

let lastEdit: Promise<unknown> = Promise.resolve();

async function carryOut(command: JobCommand, document: number): Promise<boolean> {
  // Edits that typing has overtaken are worked out again, unless another job has been opened.
  while (shownVersion().document === document) {
    const worked = await main.commandEdits(command);
    if (!worked) return false;
    if (applyEditorEdits(worked, worked.edits)) return true;
  }
  return false;
}

/**
 * Changes the job's text as one step of undo, after the commands given before. Resolves to false when the user
 * declines to write over a substitution, and rejects when the command is refused.
 */
export function editJob(command: JobCommand): Promise<boolean> {
  const { document } = shownVersion();
  const edit = lastEdit.then(() => carryOut(command, document));
  lastEdit = edit.catch(() => undefined);
  // A promise of its own, so that a refusal which the caller ignores is still shown.
  return edit.then();
}

/** Resolves once the text holds every command given so far. */
export async function editsApplied(): Promise<void> {
  await lastEdit;
}
