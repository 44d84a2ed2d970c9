import type { JobCommand } from '../../../../shared/edit/command';
import { editsFor } from '../../../../shared/edit/edits-for';
import type { LoadedJob } from '../../../../shared/job/read/load';
import { FailureError } from '../../../../shared/run/failure';
import { applyEdits } from '../../../../shared/text/range';
import type { EditRounds } from '../../../../shared/view/document';
import { EditorText } from '../../../../shared/view/editor-text';
import { loadInput, type JobInput } from '../job-input';
import type { AnalysedJob } from './analysed-job';

/** Each command works on the text that the one before it leaves. If one is refused, all are. */
export function editsInTurn(
  input: JobInput,
  commands: readonly JobCommand[],
  load: (input: JobInput) => LoadedJob,
): EditRounds {
  let { text } = input;
  const rounds = commands.map((command) => {
    const loaded = load({ ...input, text });
    if (loaded.kind === 'bridge') {
      const message = 'A bridge config has no schema, rows or bench block to write to.';
      throw new FailureError({ code: 'not-a-job', message, next: 'Change its text in the editor.' });
    }
    const edits = editsFor(loaded, text, command);
    if (!Array.isArray(edits)) throw new FailureError(edits);
    const lines = new EditorText(text);
    text = applyEdits(text, edits);
    return edits.map((edit) => lines.editOf(edit));
  });
  return { document: input.document, version: input.version, rounds };
}

export function commandEdits(open: AnalysedJob, commands: readonly JobCommand[]): EditRounds {
  const { input, loaded } = open.latest;
  return editsInTurn(input, commands, (next) => (next.text === input.text ? loaded : loadInput(next)));
}
