import type { JobCommand } from '../../../shared/edit/command';
import { editsFor } from '../../../shared/edit/edits-for';
import { FailureError } from '../../../shared/run/failure';
import type { VersionedEdits } from '../../../shared/view/document';
import { latestAnalysis } from './analyse';

export function commandEdits(command: JobCommand): VersionedEdits {
  const { input, loaded, lines } = latestAnalysis();
  const edits = editsFor(loaded, input.text, command);
  if (!Array.isArray(edits)) throw new FailureError(edits);
  return { document: input.document, version: input.version, edits: edits.map((edit) => lines.editOf(edit)) };
}
