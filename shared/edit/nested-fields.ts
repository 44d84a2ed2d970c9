import { scalarText, membersOf } from '../hocon/lookup';
import { removeEntries } from '../hocon/write/edit';
import { type ConfigValue } from '../hocon/value';
import { toBase64, fromBase64 } from '../schema/base64';
import type { DataType, Field } from '../schema/data-type';
import { utf8, fromUtf8 } from '../schema/java-text';
import { fieldValue } from '../schema/read-value';
import { refuse } from './refusals';
import { type Writer } from './writer';

/** A job writes bytes as base64, so text that becomes bytes, or bytes that become text, must be written anew. */
function convertText(writer: Writer, value: ConfigValue, before: DataType, after: DataType): void {
  const text = scalarText(value);
  if (before.kind === 'string' && after.kind === 'bytes' && text !== undefined)
    writer.replace(value, toBase64(utf8(text)));
  if (before.kind !== 'bytes' || after.kind !== 'string') return;
  const bytes =
    value.kind === 'list'
      ? Uint8Array.from(value.items, (item) => Number(scalarText(item)))
      : fromBase64(text ?? '');
  // What is not base64 was never bytes, and is the text that was meant.
  if (!bytes) return;
  const decoded = fromUtf8(bytes);
  if (toBase64(utf8(decoded)) !== toBase64(bytes))
    refuse(
      'bytes-not-text',
      'A row holds bytes that are not UTF-8 text, so the type was not changed.',
      'Change or clear that value first.',
    );
  writer.replace(value, decoded);
}

/** Keeps a value's meaning under a new type: text stays the same text, and a nested row's values stay with their fields. */
export function followFields(
  writer: Writer,
  value: ConfigValue | undefined,
  before: DataType,
  after: DataType,
): void {
  if (value && value.kind !== 'null') convertText(writer, value, before, after);
  if (value?.kind !== 'object' && value?.kind !== 'list') return;
  if (before.kind === 'map' && after.kind === 'map')
    for (const member of membersOf(value)) followFields(writer, member, before.value, after.value);
  if (before.kind === 'array' && after.kind === 'array')
    for (const member of membersOf(value)) followFields(writer, member, before.element, after.element);
  if (before.kind !== 'row' || after.kind !== 'row') return;

  const named = (fields: readonly Field[], name: string): Field | undefined =>
    fields.find((field) => field.name === name);
  const isSameLength = before.fields.length === after.fields.length;
  const removed = new Map<string, number>();
  before.fields.forEach(({ name, type }, at) => {
    const member = fieldValue(value, name, at);
    const inPlace = after.fields[at];
    const renamed = isSameLength && inPlace && !named(before.fields, inPlace.name) ? inPlace : undefined;
    const next = named(after.fields, name) ?? renamed;
    if (!member) return;
    if (!next) return void removed.set(name, at);
    if (next.name !== name && value.kind === 'object' && !value.entries.has(next.name))
      writer.rename(value, name, next.name);
    followFields(writer, member, type, next.type);
  });
  if (value.kind === 'object') writer.remove(value, ...removed.keys());
  else if (removed.size > 0) {
    value.items.filter((_, at) => [...removed.values()].includes(at)).forEach((item) => writer.guard(item));
    writer.add(removeEntries(writer.tree, writer.listNode(value), removed.values()));
  }
}
