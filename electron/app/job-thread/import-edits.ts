import type { JobCommand, NewRow } from '../../../shared/edit/command';
import { editsFor } from '../../../shared/edit/edits-for';
import { plainFixture } from '../../../shared/edit/fixture-settings';
import type { PlainEntry } from '../../../shared/hocon/plain';
import { FailureError } from '../../../shared/run/failure';
import { isError } from '../../../shared/text/diagnostic';
import { applyEdits, type TextEdit } from '../../../shared/text/range';
import type { VersionedEdits } from '../../../shared/view/document';
import { EditorText } from '../../../shared/view/editor-text';
import { type Import, type ImportRequest, loadWithoutFixture, workOutImport } from './import-preview';

const sinkOptions: readonly PlainEntry[] = [
  ['url', 'nats://127.0.0.1:4222'],
  ['format', 'json'],
  ['subject', 'rows'],
];

const withoutFixture: JobCommand = { type: 'set-bench', path: ['rows'] };

function inlineCommands(
  { source, fixture: { fields, layout } }: Import,
  rows: readonly NewRow[],
): JobCommand[] {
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

function fileCommands({ job, fixture }: Import, { settings }: ImportRequest, name: string): JobCommand[] {
  const { fields, layout } = fixture;
  const value = plainFixture(name, settings, layout.settings);
  const create: JobCommand[] =
    job.sinks.length > 0 ? [] : [{ type: 'create-job', fields, rows: [], sinkOptions }];
  return [...create, withoutFixture, { type: 'set-bench', path: ['rows'], value }];
}

/** One edit that covers all that differs, in whole lines. */
function editBetween(before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  start = start === 0 ? 0 : before.lastIndexOf('\n', start - 1) + 1;
  if (start === 0 && before.startsWith('\ufeff')) start = 1;
  let kept = 0;
  while (kept < shorter - start && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  const lineEnd = before.indexOf('\n', before.length - kept);
  kept = lineEnd < 0 ? 0 : before.length - lineEnd - 1;
  return { start, end: before.length - kept, text: after.slice(start, after.length - kept) };
}

/** The whole import as one step of undo. `name` is how the job names the file; without it, the rows are written in. */
export function importEdits(request: ImportRequest, name: string | undefined): VersionedEdits {
  const { input } = request;
  const worked = workOutImport(request);
  const { inlineRows, preview } = worked;
  const error = preview.findings.find(isError);
  if (error) throw new FailureError(error);
  const commands =
    name === undefined
      ? inlineRows && inlineCommands(worked, inlineRows)
      : fileCommands(worked, request, name);
  if (!commands) throw new FailureError({ code: 'not-inline', message: preview.whyNotInline ?? '' });
  let { text } = input;
  for (const command of commands) {
    const edits = editsFor(loadWithoutFixture({ ...input, text }), text, { ...command, overwrite: true });
    if (!Array.isArray(edits)) throw new FailureError(edits);
    text = applyEdits(text, edits);
  }
  const edit = new EditorText(input.text).editOf(editBetween(input.text, text));
  return { document: input.document, version: input.version, edits: [edit] };
}
