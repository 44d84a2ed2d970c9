// Turns what is typed in the composer into changes to the job.
import { parse, stringify } from 'lossless-json';
import type { JobCommand } from '../edit/command';
import { plainData } from '../edit/stream-declaration';
import type { PlainValue } from '../hocon/write/plain';
import type { Header } from '../message/message';
import { quoteShort } from '../message/subject';
import { FailureError, failureOf } from '../run/failure';
import { toBase64 } from '../schema/base64';
import type { Field } from '../schema/data-type';
import { fromUtf8, utf8 } from '../schema/java-text';
import { didYouMean, nearestName } from '../text/spelling';
import type { Composition, PartOrigin, WrittenParts } from '../view/composer';
import { keptExact } from './cell-text';

function refuse(message: string): never {
  throw new FailureError({ code: 'typing-refused', message });
}

export const headerLines = (headers: readonly Header[]): string =>
  headers.map(([key, value]) => `${key}: ${value}`).join('\n');

/** Throws `FailureError` for a line that is no header. */
export function headersOfLines(text: string): Header[] {
  const headers = new Map<string, string>();
  for (const line of text.split(/\r?\n/).filter((each) => each.trim() !== '')) {
    const [, key, value = ''] = /^\s*([^:]*?)\s*: ?([^]*)$/.exec(line) ?? [];
    if (!key) refuse(`Write each header on a line of its own, as Name: value. ${quoteShort(line)} is not.`);
    if (headers.has(key)) refuse(`A row's headers are a map, which can hold ${quoteShort(key)} only once.`);
    headers.set(key, value);
  }
  return [...headers];
}

/** A payload as its column holds it: as text in a string column, and otherwise in base64. */
export function payloadValue(data: Uint8Array, { name, type }: Field): PlainValue {
  if (type.kind === 'bytes') return toBase64(data);
  const text = fromUtf8(data);
  if (toBase64(utf8(text)) === toBase64(data)) return text;
  return refuse(
    `The column ${name} holds text, and these bytes are not UTF-8. Make it a bytes column under Schema.`,
  );
}

function membersOf(data: Uint8Array): Map<string, unknown> {
  let payload: unknown;
  try {
    payload = parse(fromUtf8(data));
  } catch (error) {
    refuse(`The payload is not valid JSON: ${failureOf(error).message}.`);
  }
  if (!stringify(payload)?.startsWith('{'))
    refuse('In JSON format the payload is the row, and so must be an object.');
  return new Map(Object.entries(payload as object));
}

/** Only the fields that differ are written, so the others keep their variables and their spelling. */
function changedFields(
  before: Uint8Array,
  after: Uint8Array,
  columns: ReadonlyMap<string, Field>,
): (readonly [Field, PlainValue])[] {
  const [was, now] = [membersOf(before), membersOf(after)];
  return [...new Set([...now.keys(), ...was.keys()])].flatMap((name) => {
    const value = now.get(name) ?? null;
    if (!was.has(name))
      refuse(
        `The schema has no field ${quoteShort(name)}.${didYouMean(nearestName(name, was.keys())) || ' Add it as a column first.'}`,
      );
    if (stringify(value) === stringify(was.get(name))) return [];
    const column =
      columns.get(name) ?? refuse(`The field ${quoteShort(name)} is computed, so it cannot be edited here.`);
    return [[column, keptExact(plainData(value), column.type)] as const];
  });
}

/** The commands that give a row these parts. Those that are read-only are passed over. Throws `FailureError`. */
export function composingCommands(
  { source, index, sink, parts, origins }: Composition,
  { subject, id, headers, data }: Partial<WrittenParts>,
): JobCommand[] {
  const commands: JobCommand[] = [];
  const cells: (readonly [Field, PlainValue])[] = [];
  const set = (origin: PartOrigin, valueFor: (column: Field) => PlainValue): void => {
    if (origin.kind === 'column') cells.push([origin.column, valueFor(origin.column)]);
  };
  if (subject !== undefined && subject !== parts.subject) {
    set(origins.subject, () => subject || null);
    if (origins.subject.kind === 'option')
      commands.push({ type: 'set-sink-option', sink, option: 'subject', value: subject });
  }
  if (id !== undefined && id !== parts.id) set(origins.id, () => id || null);
  if (headers && headerLines(headers) !== headerLines(parts.headers))
    set(origins.headers, () => ({ kind: 'object', entries: headers }));
  if (data && toBase64(data) !== toBase64(parts.data)) {
    set(origins.data, (column) => payloadValue(data, column));
    if (origins.data.kind === 'row') cells.push(...changedFields(parts.data, data, origins.data.columns));
  }
  if (cells.length > 0)
    commands.push({
      type: 'set-cells',
      source,
      cells: cells.map(([{ name }, value]) => ({ row: index, column: name, value })),
    });
  return commands;
}
