// Feeds a part of a native message from a column of another type. It writes a Sql transform, so the job stays SeaTunnel-exact.
import { scalarText, valueAt } from '../hocon/lookup';
import { insertFields } from '../hocon/write/edit';
import { type PlainEntry, block } from '../hocon/write/plain';
import type { Job, Sink, WiredPlugin } from '../job/job';
import { inputOptions } from '../options/option';
import type { MessagePart } from '../pipeline/output';
import { parseQuery } from '../pipeline/sql/parse-query';
import { sqlName, sqlString } from '../pipeline/sql/tokens';
import type { Field, DataType } from '../schema/data-type';
import { printType } from '../schema/type-text';
import { addPlugin } from './add-plugin';
import { changeMapping } from './mapping';
import { refuseAbsent } from './refusals';
import { Writer } from './writer';

/** The columns that can be converted for a part, and do not fit it as they are. */
export function convertibleColumns(part: MessagePart, fields: readonly Field[]): string[] {
  const isPlain = ({ kind }: DataType): boolean => !['map', 'array', 'row', 'bytes', 'null'].includes(kind);
  const converts = (type: DataType): boolean =>
    part === 'data'
      ? type.kind === 'string'
      : isPlain(type) && (part === 'headers' || type.kind !== 'string');
  return fields.filter(({ type }) => converts(type)).map(({ name }) => name);
}

/** `wanted`, with a number after it if that name is taken. */
export function freeName(wanted: string, taken: readonly (string | undefined)[]): string {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted}_${number}`;
  return name;
}

const castOf = (part: MessagePart, { name }: Field): string =>
  `cast(${sqlName(name)} as ${part === 'data' ? 'binary' : 'string'})`;
const headerOf = (key: string, column = key): string => `${sqlString(key)}, ${sqlName(column)}`;

/** The select items that make the field, each for a query of its own. MAP takes no cast, so that needs a query before it. */
function itemsFor(part: MessagePart, column: Field, field: string, { fields }: Sink): string[] {
  const as = ` as ${sqlName(field)}`;
  if (part !== 'headers') return [castOf(part, column) + as];
  if (column.type.kind === 'string') return [`map(${headerOf(column.name)})${as}`];
  const text = freeName(
    `${column.name}_text`,
    fields.map(({ name }) => name),
  );
  return [`${castOf(part, column)} as ${sqlName(text)}`, `map(${headerOf(column.name, text)})${as}`];
}

/** `bench.rows` bypasses every transform, so a computed column does the work there. */
function addComputedColumn(
  writer: Writer,
  { bench }: Job,
  sink: Sink,
  part: MessagePart,
  column: string,
): string {
  const current = bench.columns.find(({ name, entries }) => name === sink.output.mapping?.[part] && entries);
  const field =
    current?.name ??
    freeName(
      part,
      sink.fields.map(({ name }) => name),
    );
  writer.setPath(
    writer.config,
    ['bench', 'columns', field, ...(part === 'headers' ? [column] : [])],
    `{{.${column}}}`,
  );
  return field;
}

/** A Sql that only this sink reads, and that passes on all its columns, takes the new field into its own query. */
function extendQuery(
  writer: Writer,
  transform: WiredPlugin,
  sink: Sink,
  part: MessagePart,
  column: Field,
  field: string,
): string | undefined {
  const query = scalarText(valueAt(transform.block, ['query']));
  const isPassedOn = transform.inputFields.some(
    ({ name, type }) => name === column.name && printType(type) === printType(column.type),
  );
  if (query === undefined || !isPassedOn || !sink.hasWholeSchema) return undefined;
  const { items } = parseQuery(query);
  const last = items.at(-1);
  if (!last || items[0]?.expression) return undefined;
  const write = (start: number, end: number, text: string): void =>
    writer.set(transform.block, ['query', query.slice(0, start) + text + query.slice(end)]);
  const { alias, expression } =
    items.find((item) => item.alias !== undefined && item.alias === sink.output.mapping?.[part]) ?? {};
  const [added, ...further] = itemsFor(part, column, field, sink);
  if (part !== 'headers' && expression?.kind === 'cast' && expression.inner.kind === 'column')
    write(expression.start, expression.end, castOf(part, column));
  else if (
    part === 'headers' &&
    expression?.kind === 'call' &&
    expression.name === 'MAP' &&
    expression.args.length > 0
  ) {
    // Beside a string, MAP turns a value of any other type into one too.
    const isThere = expression.args.some(
      (key, at) => at % 2 === 0 && key.kind === 'string' && key.text === column.name,
    );
    if (!isThere) write(expression.end - 1, expression.end, `, ${headerOf(column.name)})`);
  } else {
    if (further.length > 0) return undefined;
    write(last.end, last.end, `, ${added}`);
    return field;
  }
  return alias;
}

/** Beyond one source, one transform and one sink, SeaTunnel wants every plugin to name its input and its output. */
function insertSql(
  writer: Writer,
  plugins: readonly WiredPlugin[],
  sink: WiredPlugin,
  items: readonly string[],
): void {
  const needsNames = plugins.length + items.length > 3;
  const outputOf = ({ output, name }: WiredPlugin): string | undefined =>
    output ?? (needsNames ? name : undefined);
  const inputOf = ({ inputs }: WiredPlugin): PlainEntry[] => {
    const [first, ...more] = inputs.flatMap((input) => outputOf(input) ?? []);
    return first === undefined
      ? []
      : [['plugin_input', more.length > 0 ? { kind: 'list', items: [first, ...more] } : first]];
  };
  for (const plugin of needsNames ? plugins.filter(({ section }) => section !== 'sink') : []) {
    const namesInput = inputOptions.some(({ name }) => plugin.block.entries.has(name));
    const output: PlainEntry[] = plugin.output === undefined ? [['plugin_output', plugin.name]] : [];
    writer.set(plugin.block, ...(namesInput ? [] : inputOf(plugin)), ...output);
  }
  const outputs: string[] = [];
  const blocks = items.map((item) => {
    const previous = outputs.at(-1);
    const output = freeName('messages', [...plugins.map(outputOf), ...outputs]);
    outputs.push(output);
    const input: PlainEntry[] = previous === undefined ? inputOf(sink) : [['plugin_input', previous]];
    return block(...input, ['plugin_output', output], ['query', `select *, ${item} from dual`]);
  });
  const { tree } = writer;
  const sinkSection = tree.root.members.findIndex(
    (member) => member.kind === 'field' && member.key.path[0] === 'sink',
  );
  writer.add(
    insertFields(
      tree,
      tree.root,
      Math.max(0, sinkSection),
      addPlugin(writer, 'transform', 'Sql', blocks, 'last'),
    ),
  );
  writer.set(sink.block, ['plugin_input', outputs.at(-1) ?? '']);
}

function addSqlField(
  writer: Writer,
  { plugins = [] }: Job,
  sink: Sink,
  part: MessagePart,
  column: Field,
): string {
  const wired =
    plugins.find(({ block: { start } }) => start === sink.block.start) ?? refuseAbsent(`sink "${sink.name}"`);
  const field = freeName(
    part,
    sink.fields.map(({ name }) => name),
  );
  const [input, ...others] = wired.inputs;
  const isOwnSql =
    input?.name === 'Sql' &&
    others.length === 0 &&
    plugins.every((each) => each === wired || !each.inputs.includes(input));
  const extended = isOwnSql ? extendQuery(writer, input, sink, part, column, field) : undefined;
  if (extended === undefined) insertSql(writer, plugins, wired, itemsFor(part, column, field, sink));
  return extended ?? field;
}

export function mapConverted(writer: Writer, job: Job, sink: Sink, part: MessagePart, name: string): void {
  const column = sink.inputFields.find((field) => field.name === name) ?? refuseAbsent(`column "${name}"`);
  const field = job.bench.rows
    ? addComputedColumn(writer, job, sink, part, name)
    : addSqlField(writer, job, sink, part, column);
  if (sink.output.mapping?.[part] !== field) changeMapping(writer, sink, { [part]: field });
}
