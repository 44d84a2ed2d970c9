import { fileNameOf } from '../job/fixture';
import type { LoadedSeaTunnelJob } from '../job/read/load';
import { FailureError } from '../run/failure';
import type { Failure } from '../run/failure';
import type { TextEdit } from '../text/range';
import { editColumns } from './columns';
import type { JobCommand } from './command';
import { refuse, refuseAbsent } from './refusals';
import { editRows } from './rows';
import { editSettings } from './settings';
import { plainType, InlineTable } from './table';
import { Writer } from './writer';

type Loaded = Pick<LoadedSeaTunnelJob, 'tree' | 'config' | 'job'>;

/**
 * The edits that carry out a command on `text`, in text order, or why it is refused. A refusal with the code
 * `value-from-substitution` is lifted by giving the command again with `overwrite`.
 */
export function editsFor(loaded: Loaded, text: string, command: JobCommand): TextEdit[] | Failure {
  try {
    return write(loaded, text, command).edits.sort((a, b) => a.start - b.start || a.end - b.end);
  } catch (error) {
    if (error instanceof FailureError) return error.failure;
    throw error;
  }
}

function write({ tree, config, job }: Loaded, text: string, command: JobCommand): Writer {
  if (text !== tree.text)
    refuse('text-changed', 'The text changed while this edit was on its way.', 'Try again.');
  if (!config || !job) refuse('text-has-errors', 'The job text cannot be read.', 'Correct its errors first.');
  const writer = new Writer(tree, config, command.overwrite ?? false);
  if (!('source' in command)) {
    editSettings(writer, job, command);
    return writer;
  }
  const source = job.sources.find(({ name }) => name === command.source);
  if (source?.fixture?.isInferred) {
    if (command.type !== 'retype-column')
      refuse(
        'schema-inferred',
        `These columns are those of ${fileNameOf(source.fixture)}.`,
        'Change them in the file. Only their types can be set here.',
      );
    writer.setPath(
      config,
      ['bench', ...source.fixture.key, 'types', command.column],
      plainType(command.dataType),
    );
    return writer;
  }
  const table = new InlineTable(source ?? refuseAbsent(`source "${command.source}"`));
  switch (command.type) {
    case 'set-cells':
    case 'add-rows':
    case 'duplicate-rows':
    case 'delete-rows':
    case 'move-rows':
    case 'set-row-kind':
      editRows(writer, table, command);
      break;
    default:
      editColumns(writer, job, table, command);
  }
  return writer;
}
