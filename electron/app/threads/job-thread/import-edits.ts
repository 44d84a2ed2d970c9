import type { JobCommand, NewRow } from '../../../../shared/edit/command';
import { plainFixture } from '../../../../shared/edit/fixture-settings';
import type { PlainEntry } from '../../../../shared/hocon/write/plain';
import { FailureError } from '../../../../shared/run/failure';
import { isError } from '../../../../shared/text/diagnostic';
import type { EditRounds } from '../../../../shared/view/document';
import { editsInTurn } from './command-edits';
import { type Import, type ImportRequest, loadWithoutFixture, workOutImport } from './import-preview';

const sinkOptions: readonly PlainEntry[] = [
  ['url', 'nats://127.0.0.1:4222'],
  ['format', 'json'],
  ['subject', 'rows'],
];

function inlineCommands(
  { source, fixture: { fields, layout }, preview }: Import,
  rows: readonly NewRow[],
): JobCommand[] {
  const withoutFixture: JobCommand = { type: 'set-bench', path: preview.key };
  const create: JobCommand = { type: 'create-job', fields, rows, sinkOptions };
  if (!source) return [create, withoutFixture];
  const { name, rows: old } = source;
  if (layout.isInferred || old.kind !== 'inline' || old.items.some(({ origin }) => origin !== 'literal'))
    return [{ type: 'replace-table', source: name, fields, rows }, create, withoutFixture];
  // The schema stays as it is written, comments and all.
  return [
    { type: 'delete-rows', source: name, rows: old.items.map((_, index) => index) },
    { type: 'add-rows', source: name, at: 0, rows },
    create,
    withoutFixture,
  ];
}

function fileCommands(
  { job, fixture, preview: { key } }: Import,
  { settings }: ImportRequest,
  name: string,
): JobCommand[] {
  const { fields, layout } = fixture;
  const value = plainFixture(name, settings, layout.settings);
  const create: JobCommand[] =
    job.sinks.length > 0 ? [] : [{ type: 'create-job', fields, rows: [], sinkOptions }];
  return [...create, { type: 'set-bench', path: key }, { type: 'set-bench', path: key, value }];
}

/** The whole import as one step of undo. `name` is how the job names the file; without it, the rows are written in. */
export function importEdits(request: ImportRequest, name: string | undefined): EditRounds {
  const worked = workOutImport(request);
  const { inlineRows, preview } = worked;
  const error = preview.findings.find(isError);
  if (error) throw new FailureError(error);
  const commands =
    name === undefined
      ? inlineRows && inlineCommands(worked, inlineRows)
      : fileCommands(worked, request, name);
  if (!commands) throw new FailureError({ code: 'not-inline', message: preview.whyNotInline ?? '' });
  const overwriting = commands.map((command) => ({ ...command, overwrite: true }));
  return editsInTurn(request.input, overwriting, loadWithoutFixture);
}
