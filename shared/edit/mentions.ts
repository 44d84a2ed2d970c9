import { scalarText, membersOf, valueAt } from '../hocon/lookup';
import { removeEntries } from '../hocon/write/edit';
import { word } from '../hocon/write/plain';
import type { ConfigObject, ConfigValue } from '../hocon/value';
import { type Job } from '../job/job';
import { renameInTemplate } from '../message/template';
import { type MessagePart, messageParts } from '../pipeline/output';
import { parseQuery } from '../pipeline/sql/parse-query';
import type { Expression } from '../pipeline/sql/syntax';
import { sqlName } from '../pipeline/sql/tokens';
import type { Transform } from '../pipeline/transform';
import { applyEdits, type TextEdit } from '../text/range';
import { changeMapping } from './mapping';
import type { InlineTable } from './table';
import type { Writer } from './writer';

/** Renames a value that names the column, keeping its quotes or its lack of them. */
export function renameMention(
  writer: Writer,
  value: ConfigValue | undefined,
  column: string,
  to: string,
): void {
  if (!value || scalarText(value) !== column) return;
  writer.replace(value, value.kind === 'string' && value.quoted ? to : word(to));
}

const queryOf = (block: ConfigObject): string => scalarText(valueAt(block, ['query'])) ?? '';

/** A `select *`, such as the one that converts a column for the mapping, gives each column on under its own name. */
function passesAllOn({ name, block }: Transform): boolean {
  return name === 'Sql' && parseQuery(queryOf(block)).items.some(({ expression }) => !expression);
}

function renameInQuery(writer: Writer, block: ConfigObject, column: string, to: string): void {
  const usesIn = (node: unknown): TextEdit[] => {
    if (typeof node !== 'object' || node === null) return [];
    const expression = node as Expression;
    if (expression.kind !== 'column') return Object.values(node).flatMap(usesIn);
    const [head, ...rest] = expression.path;
    return head === column && !expression.hasSubscript
      ? [{ ...expression, text: [to, ...rest].map(sqlName).join('.') }]
      : [];
  };
  const query = queryOf(block);
  const edits = usesIn(parseQuery(query)).sort((a, b) => a.start - b.start);
  if (edits.length > 0) writer.set(block, ['query', applyEdits(query, edits)]);
}

/** Renames the column wherever the job names it outside its definition and its rows. */
export function followRename(writer: Writer, job: Job, table: InlineTable, column: string, to: string): void {
  const constraints = membersOf(valueAt(table.schema, ['constraintKeys']));
  const keyParts = [
    ...writtenItems(writer, valueAt(table.schema, ['primaryKey', 'columnNames'])),
    ...writtenItems(writer, valueAt(table.schema, ['partition_keys'])),
    ...constraints
      .flatMap((key) => writtenItems(writer, valueAt(key, ['constraintColumns'])))
      .map((part) => valueAt(part, ['columnName'])),
  ];
  for (const name of keyParts) renameMention(writer, name, column, to);

  // The tables of one source share a sink block.
  const sinks = job.sinks.filter(({ inputs }) =>
    inputs.some(
      ({ source, transforms }) => source.name === table.source.name && transforms.every(passesAllOn),
    ),
  );
  const queries = sinks.flatMap(({ inputs }) =>
    inputs.flatMap(({ source, transforms }) => (source.name === table.source.name ? transforms : [])),
  );
  for (const { block } of new Map(queries.map((each) => [each.block.start, each])).values())
    renameInQuery(writer, block, column, to);
  for (const sink of new Map(sinks.map((each) => [each.block.start, each])).values()) {
    const explicit = valueAt(sink.block, ['native_format_fields']);
    const nameOf = (part: MessagePart): string | undefined =>
      explicit ? scalarText(valueAt(explicit, [part])) : sink.output.mapping?.[part];
    const parts = messageParts.filter((part) => nameOf(part) === column);
    changeMapping(writer, sink, Object.fromEntries(parts.map((part) => [part, to])));
  }

  const isShared = job.sources.some(
    (other) => other !== table.source && other.fields.some(({ name }) => name === column),
  );
  if (!isShared) renameInBench(writer, column, to);
}

/** The items of a list that is written out. Those of any other all lie at one place, so none can be changed alone. */
function writtenItems(writer: Writer, list: ConfigValue | undefined): readonly ConfigValue[] {
  return list?.kind === 'list' && writer.findListNode(list) ? list.items : [];
}

function renameInBench(writer: Writer, column: string, to: string): void {
  const bench = valueAt(writer.config, ['bench']);
  if (scalarText(valueAt(bench, ['order_by'])) === column)
    writer.setPath(writer.config, ['bench', 'order_by'], word(to));
  const computed = valueAt(bench, ['columns']);
  if (computed?.kind !== 'object') return;
  writer.rename(computed, column, to);
  for (const [name, { value }] of computed.entries) {
    const [holder, members] =
      value.kind === 'object' ? [value, value.entries] : [computed, new Map([[name, { value }]])];
    for (const [key, member] of members)
      if (member.value.kind === 'string')
        writer.set(holder, [key, renameInTemplate(member.value.value, column, to)]);
  }
}

export function dropFromPrimaryKey(
  writer: Writer,
  table: InlineTable,
  isGone: (name: string) => boolean,
): void {
  const list = valueAt(table.schema, ['primaryKey', 'columnNames']);
  const names = writtenItems(writer, list);
  const gone = names.flatMap((name, index) => (isGone(scalarText(name) ?? '') ? [index] : []));
  if (gone.length === 0 || list?.kind !== 'list') return;
  if (gone.length < names.length) writer.add(removeEntries(writer.tree, writer.listNode(list), gone));
  else if (table.schema?.kind === 'object') writer.remove(table.schema, 'primaryKey');
}

/** Removes a deleted column from the written mappings and from `order_by`, unless another source still has it. */
export function dropMentions(writer: Writer, job: Job, table: InlineTable, column: string): void {
  const hasTransforms = job.sinks.some(({ inputs }) =>
    inputs.some(({ transforms }) => !transforms.every(passesAllOn)),
  );
  if (
    hasTransforms ||
    job.sources.some((other) => other !== table.source && other.fields.some(({ name }) => name === column))
  )
    return;
  for (const sink of new Map(job.sinks.map((each) => [each.block.start, each])).values()) {
    const mapping = valueAt(sink.block, ['native_format_fields']);
    if (mapping?.kind === 'object')
      writer.remove(
        mapping,
        ...messageParts.filter((part) => scalarText(valueAt(mapping, [part])) === column),
      );
  }
  if (job.bench.orderBy === column) writer.setPath(writer.config, ['bench', 'order_by'], undefined);
}
