import { removeEntries } from '../hocon/write/edit';
import type { ConfigValue } from '../hocon/value';
import type { DataType, Field } from '../schema/data-type';
import { fieldValue } from '../schema/read-value';
import { membersOf, type Writer } from './writer';

/** Keeps a value with its field when a new type renames or removes one of a nested row's fields. */
export function followFields(
  writer: Writer,
  value: ConfigValue | undefined,
  before: DataType,
  after: DataType,
): void {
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
