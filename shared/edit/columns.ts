import { valueAt } from '../hocon/lookup';
import {
  insertFields,
  insertItems,
  insertWritten,
  orderAfterMove,
  removeEntries,
  reorderEntries,
} from '../hocon/write/edit';
import type { Container } from '../hocon/syntax/layout';
import type { PlainEntry, PlainValue } from '../hocon/write/plain';
import { type ConfigList, type ConfigObject } from '../hocon/value';
import { fileNameOf } from '../job/fixture';
import type { Job } from '../job/job';
import { FailureError } from '../run/failure';
import type { DataType, Field } from '../schema/data-type';
import { fieldValue } from '../schema/read-value';
import { columnNameFault } from './column-names';
import type { ColumnCommand, NewRow } from './command';
import { dropFromPrimaryKey, followRename, renameMention, dropMentions } from './mentions';
import { followFields } from './nested-fields';
import { refuse, refuseAbsent, refuseIndirect } from './refusals';
import { plainColumn, plainField, plainFields, plainRows, plainSchema, plainType } from './table';
import type { InlineTable } from './table';
import { isInherited } from './writer';
import type { Writer } from './writer';

export function editColumns(writer: Writer, job: Job, table: InlineTable, command: ColumnCommand): void {
  if (table.source.fixture && command.type !== 'replace-table') {
    refuse(
      'source-replaced',
      `These columns belong to the source that ${fileNameOf(table.source.fixture)} stands in for.`,
      'Change its schema in the text.',
    );
  }
  switch (command.type) {
    case 'add-column':
      return addColumn(writer, table, command.at, { name: command.column, type: command.dataType });
    case 'rename-column':
      if (command.dataType) retypeColumn(writer, table, command.column, command.dataType);
      if (command.to === command.column) return;
      renameColumn(writer, table, command.column, command.to);
      return followRename(writer, job, table, command.column, command.to);
    case 'retype-column':
      return retypeColumn(writer, table, command.column, command.dataType);
    case 'move-column':
      return moveColumn(writer, table, table.indexOf(command.column), command.to);
    case 'delete-column':
      deleteColumn(writer, table, command.column);
      return dropMentions(writer, job, table, command.column);
    case 'replace-table':
      return replaceTable(writer, table, command.fields, command.rows);
  }
}

function checkNewName(name: string, taken: readonly string[]): void {
  const fault = columnNameFault(name, taken);
  if (fault) throw new FailureError(fault);
}

/** The object and the key that hold a column's type, in either form of schema. */
function typeHolder(table: InlineTable, column: string): [ConfigObject, string] {
  const index = table.indexOf(column);
  if (table.columns?.kind === 'object') return [table.columns, column];
  const holder = table.columns?.kind === 'list' ? table.columns.items[index] : undefined;
  if (holder?.origin !== 'literal' || holder.kind !== 'object')
    refuseIndirect(holder ?? { origin: 'literal' });
  return [holder, 'type'];
}

function retypeColumn(writer: Writer, table: InlineTable, column: string, type: DataType): void {
  const [object, key] = typeHolder(table, column);
  writer.set(object, [key, plainType(type)]);
  const before = table.source.fields.find(({ name }) => name === column)?.type;
  const at = table.indexOf(column);
  if (!before) return;
  for (const values of rowValues(table)) followFields(writer, fieldValue(values, column, at), before, type);
}

/** The brackets that hold the columns one for one. */
function columnsNode(writer: Writer, { columns, names }: InlineTable): Container {
  if (columns?.kind === 'list') return writer.listNode(columns);
  if (columns?.kind !== 'object') return refuseAbsent('schema');
  const node = writer.objectNode(columns);
  const isWhole =
    node?.members.length === names.length &&
    node.members.every((member, index) => member.kind === 'field' && member.key.path[0] === names[index]);
  return node && isWhole ? node : refuseIndirect(columns);
}

function* rowValues({ rows }: InlineTable): Generator<ConfigList | ConfigObject> {
  for (const row of rows) {
    const values = valueAt(row, ['fields']);
    if (values?.kind === 'list' || values?.kind === 'object') yield values;
  }
}

function addColumn(writer: Writer, table: InlineTable, wanted: number, field: Field): void {
  const { tree } = writer;
  const at = Math.min(wanted, table.names.length);
  checkNewName(field.name, table.names);
  if (!table.columns)
    writer.setPath(table.source.block, ['schema', 'fields', field.name], plainType(field.type));
  else {
    const node = columnsNode(writer, table);
    writer.add(
      node.kind === 'list'
        ? insertItems(tree, node, at, [plainColumn(field)])
        : insertFields(tree, node, at, [plainField(field)]),
    );
  }
  for (const values of rowValues(table)) {
    if (values.kind === 'object') {
      const node = values.entries.has(field.name) ? undefined : writer.objectNode(values);
      if (node) writer.add(insertFields(tree, node, at, [[field.name, null]]));
    } else if (at < values.items.length || (at === values.items.length && writer.findListNode(values))) {
      writer.add(insertItems(tree, writer.listNode(values), at, [null]));
    }
  }
}

function renameColumn(writer: Writer, table: InlineTable, column: string, to: string): void {
  const [holder] = typeHolder(table, column);
  checkNewName(to, table.names);
  if (holder === table.columns) writer.rename(holder, column, to);
  else renameMention(writer, valueAt(holder, ['name']), column, to);
  for (const values of rowValues(table)) {
    if (values.kind !== 'object' || !values.entries.has(column)) continue;
    if (values.entries.has(to)) {
      refuse(
        'column-exists',
        `A row already has a surplus value named "${to}".`,
        'Remove that value, or choose another name.',
      );
    }
    writer.rename(values, column, to);
  }
}

function moveColumn(writer: Writer, table: InlineTable, from: number, to: number): void {
  const { tree } = writer;
  const order = orderAfterMove(table.names.length, [from], to);
  const movedCount = order.findLastIndex((source, index) => source !== index) + 1;
  if (movedCount === 0) return;
  writer.add(reorderEntries(tree, columnsNode(writer, table), order));
  for (const values of rowValues(table)) {
    if (values.kind !== 'list' || values.items.length <= Math.min(from, to)) continue;
    const list = writer.listNode(values);
    if (list.items.length >= movedCount) {
      writer.add(reorderEntries(tree, list, order));
      continue;
    }
    // A short row grows: the values that it lacked are nulls, which move like any other.
    const texts = order.slice(0, movedCount).map((source) => {
      const item = list.items[source];
      return item ? tree.text.slice(item.start, item.end) : 'null';
    });
    writer.add(list.items.map(({ start, end }, index) => ({ start, end, text: texts[index] ?? 'null' })));
    writer.add(insertWritten(tree, list, list.items.length, texts.slice(list.items.length)));
  }
}

function deleteColumn(writer: Writer, table: InlineTable, column: string): void {
  const index = table.indexOf(column);
  writer.add(removeEntries(writer.tree, columnsNode(writer, table), [index]));
  for (const values of rowValues(table)) {
    const value = values.kind === 'list' ? values.items[index] : undefined;
    if (values.kind === 'object') writer.remove(values, column);
    else if (value) {
      const list = writer.listNode(values);
      writer.guard(value);
      writer.add(removeEntries(writer.tree, list, [index]));
    }
  }
  dropFromPrimaryKey(writer, table, (name) => name === column);
}

function replaceTable(
  writer: Writer,
  table: InlineTable,
  fields: readonly Field[],
  rows: readonly NewRow[] | undefined,
): void {
  const { block } = table.source;
  const { schema, columns } = table;
  const names = fields.map(({ name }) => name);
  names.forEach((name, index) => checkNewName(name, names.slice(0, index)));
  const entries: PlainEntry[] = [];
  if (columns?.origin === 'literal') {
    const asList: PlainValue = { kind: 'list', items: fields.map(plainColumn), block: true };
    writer.replace(columns, columns.kind === 'list' ? asList : plainFields(fields));
    dropFromPrimaryKey(writer, table, (name) => !names.includes(name));
  } else {
    const written = block.entries.get('schema');
    // A new schema beside an inherited one would merge with it.
    if (written && isInherited(written)) refuseIndirect(written.value);
    if (schema) writer.replace(schema, plainSchema(fields));
    else entries.push(['schema', plainSchema(fields)]);
  }
  if (!rows) writer.remove(block, 'rows');
  else if (table.rowList?.origin === 'literal') writer.replace(table.rowList, plainRows(rows, names, true));
  else entries.push(['rows', plainRows(rows, names, true)]);
  writer.set(block, ...entries);
}
