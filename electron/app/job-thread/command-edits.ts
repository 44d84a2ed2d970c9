import type { JobCommand } from '../../../shared/edit/command';
import { editsFor } from '../../../shared/edit/edits-for';
import { isBridgePath } from '../../../shared/kinesis/record';
import { FailureError } from '../../../shared/run/failure';
import type { VersionedEdits } from '../../../shared/view/document';
import { latestAnalysis } from './analyse';

export function commandEdits(command: JobCommand): VersionedEdits {
  const { input, loaded, lines } = latestAnalysis();
  if (isBridgePath(input.path)) {
    const message = 'A bridge config has no schema, rows or bench block to write to.';
    throw new FailureError({ code: 'not-a-job', message, next: 'Change its text in the editor.' });
  }
  const edits = editsFor(loaded, input.text, command);
  if (!Array.isArray(edits)) throw new FailureError(edits);
  return { document: input.document, version: input.version, edits: edits.map((edit) => lines.editOf(edit)) };
}
