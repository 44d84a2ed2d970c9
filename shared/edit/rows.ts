import { membersOf } from '../hocon/lookup';
import {
  insertItems,
  insertWritten,
  orderAfterMove,
  removeEntries,
  reorderEntries,
} from '../hocon/write/edit';
import { plainOf, word } from '../hocon/write/plain';
import type { PlainValue } from '../hocon/write/plain';
import type { ListNode } from '../hocon/syntax/tree';
import { type ConfigList, type ConfigObject, type ConfigValue } from '../hocon/value';
import type { NewRow, RowCommand } from './command';
import { refuse, refuseAbsent, refuseIndirect } from './refusals';
import { plainRows, plainValues } from './table';
import type { InlineTable } from './table';
import { isInherited } from './writer';
import type { Writer } from './writer';

export function editRows(writer: Writer, table: InlineTable, command: RowCommand): void {
  const { tree } = writer;
  if (command.type === 'set-cells') return setCells(writer, table, command);
  if (command.type === 'add-rows') return addRows(writer, table, command.at, command.rows);
  const indices = [...new Set(command.rows)].sort((a, b) => a - b);
  const last = indices.at(-1);
  if (last === undefined) return;
  for (const index of indices) table.row(index);
  if (command.type === 'set-row-kind') {
    for (const index of indices) writer.set(rowObject(writer, table, index), ['kind', word(command.kind)]);
    return;
  }
  const list = rowListNode(writer, table);
  if (command.type === 'delete-rows') return writer.add(removeEntries(tree, list, indices));
  if (command.type === 'move-rows') {
    return writer.add(reorderEntries(tree, list, orderAfterMove(list.items.length, indices, command.to)));
  }
  const copies = indices.map((index) => tree.text.slice(list.items[index]?.start, list.items[index]?.end));
  writer.add(insertWritten(tree, list, last + 1, copies));
}

function rowListNode(writer: Writer, { rowList }: InlineTable): ListNode {
  return rowList?.kind === 'list' ? writer.listNode(rowList) : refuseAbsent('list of rows');
}

/** A row that has text of its own, even if that is only a substitution. */
function rowObject(writer: Writer, table: InlineTable, index: number): ConfigObject {
  const row = table.row(index);
  if (row.origin !== 'literal') rowListNode(writer, table);
  if (row.kind === 'object') return row;
  return refuse(
    'bad-row',
    `Row ${index + 1} is not of the form { kind, fields }.`,
    'Correct it in the text, or delete it.',
  );
}

function addRows(writer: Writer, table: InlineTable, at: number, rows: readonly NewRow[]): void {
  if (rows.length === 0) return;
  const added = plainRows(rows, table.names, table.isPositionalAt(at));
  if (table.rowList?.kind !== 'list') writer.set(table.source.block, ['rows', added]);
  else writer.add(insertItems(writer.tree, rowListNode(writer, table), at, added.items));
}

function setCells(
  writer: Writer,
  table: InlineTable,
  { cells, kinds = [] }: RowCommand & { type: 'set-cells' },
): void {
  const kindOf = new Map(kinds.map(({ row, kind }) => [row, kind]));
  // Each row's changes lie at the index of their column, with holes between them.
  const changesByRow = new Map<number, PlainValue[]>(kinds.map(({ row }) => [row, []]));
  for (const { row, column, value } of cells) {
    const changes = changesByRow.get(row) ?? [];
    changes[table.indexOf(column)] = value;
    changesByRow.set(row, changes);
  }
  const added: NewRow[] = [];
  for (const [row, changes] of [...changesByRow].sort(([a], [b]) => a - b)) {
    const kind = kindOf.get(row);
    if (row === table.rows.length + added.length) {
      added.push({ kind: kind ?? 'INSERT', values: changes });
      continue;
    }
    if (kind) writer.set(rowObject(writer, table, row), ['kind', word(kind)]);
    if (changes.length > 0) setValues(writer, table, row, changes);
  }
  addRows(writer, table, table.rows.length, added);
}

function setValues(writer: Writer, table: InlineTable, index: number, changes: readonly PlainValue[]): void {
  const row = rowObject(writer, table, index);
  const entry = row.entries.get('fields');
  const values = entry?.value;
  if (!entry || (values?.kind !== 'object' && values?.kind !== 'list')) {
    return writer.set(row, ['fields', plainValues(changes, table.names, table.isPositionalAt(index))]);
  }
  if (values.kind === 'object') {
    const entries = changes.flatMap((value, column) => [[table.names[column] ?? '', value] as const]);
    if (!isInherited(entry)) return writer.set(values, ...entries);
    writer.guard(values);
    return writer.set(row, ['fields', { kind: 'object', entries }]);
  }
  const list = writer.findListNode(values);
  if (!list) return writer.set(row, ['fields', writtenOut(values, changes)]);
  values.items.forEach((value, column) => {
    const next = changes[column];
    if (next !== undefined) writer.assign(value, next);
  });
  const missing = Array.from(changes.slice(values.items.length), (value) => value ?? null);
  writer.add(insertItems(writer.tree, list, values.items.length, missing));
}

/** The values of a substituted list, with the changes made. What the environment gave must not land in the text. */
function writtenOut(values: ConfigList, changes: readonly PlainValue[]): PlainValue {
  const items = Array.from({ length: Math.max(values.items.length, changes.length) }, (_, column) => {
    const kept = changes[column] === undefined ? values.items[column] : undefined;
    if (kept && holdsOutsideValue(kept)) refuseIndirect(values);
    return kept ? plainOf(kept) : (changes[column] ?? null);
  });
  return { kind: 'list', items };
}

function holdsOutsideValue(value: ConfigValue): boolean {
  return (
    value.origin === 'environment' || value.origin === 'variable' || membersOf(value).some(holdsOutsideValue)
  );
}
