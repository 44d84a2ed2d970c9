import type { ConfigValue } from '../../hocon/value';
import { type Field, scalarKinds } from '../../schema/data-type';
import { textOf } from '../../schema/read-value';
import type { SourceTable } from '../../schema/source-table';
import { BadType, readType } from '../../schema/type-text';
import type { Block } from '../../options/block';
import type { JobFindings } from '../../options/fixes';
import { didYouMean, nearestName } from '../../text/spelling';

export interface Schema {
  readonly fields: readonly Field[];
  /** False when a field could not be read, so that nothing can be concluded from its absence. */
  readonly isWhole: boolean;
  /** The blocks of the `columns` form, by field name. */
  readonly columns: ReadonlyMap<string, Block>;
  readonly table: SourceTable;
}

const sqlNames = new Map(
  Object.entries({
    varchar: 'string',
    char: 'string',
    text: 'string',
    integer: 'int',
    bool: 'boolean',
    datetime: 'timestamp',
    binary: 'bytes',
    blob: 'bytes',
    decimal: 'decimal(10,2)',
  }),
);

export function readField(name: string, value: ConfigValue, findings: JobFindings): Field | undefined {
  try {
    return { name, type: readType(value) };
  } catch (error) {
    if (!(error instanceof BadType)) throw error;
    const at = error.at ?? value;
    const word = textOf(at).toLowerCase();
    const meant = sqlNames.get(word.replace(/(?<=char)\(\d+\)$/, '')) ?? nearestName(word, scalarKinds);
    const message = `Field "${[name, ...error.path].join('.')}": ${error.message}.${didYouMean(meant)}`;
    findings.error(at, 'bad-type', message, findings.fixes.respell(at, textOf(at), meant));
    return undefined;
  }
}

function readColumns(schema: Block, columns: Map<string, Block>): (Field | undefined)[] {
  return schema.blocks('columns').map((column) => {
    column.reportUnknown();
    const name = column.text('name');
    const type = column.object.entries.get('type')?.value;
    if (name === undefined || !type) {
      schema.findings.error(column.at, 'missing-option', `This column needs a ${type ? 'name' : 'type'}.`);
      return undefined;
    }
    if (columns.has(name)) {
      schema.findings.error(
        column.rangeOf('name'),
        'bad-schema',
        `There are two columns named "${name}". Rename one.`,
      );
      return undefined;
    }
    columns.set(name, column);
    return readField(name, type, schema.findings);
  });
}

function uniqueKey(schema: Block | undefined): string[] {
  return (schema?.items('constraintKeys') ?? []).flatMap((key) => {
    const part = (of: ConfigValue, name: string): ConfigValue | undefined =>
      of.kind === 'object' ? of.entries.get(name)?.value : undefined;
    const type = part(key, 'constraintType');
    const columns = part(key, 'constraintColumns');
    if (!type || textOf(type) !== 'UNIQUE_KEY' || columns?.kind !== 'list') return [];
    return columns.items.map((column) => textOf(part(column, 'columnName') ?? column));
  });
}

/** A source's table is named by its schema, else by its `plugin_output`. */
export function readTable(
  schema: Block | undefined,
  output: string | undefined,
  path = schema?.text('table'),
): SourceTable {
  const parts = (path || output || 'default.default.default').split('.');
  const name = parts.pop() ?? '';
  const [database, schemaName] =
    parts.length === 1 && schema?.isOn('schema_first') ? [undefined, ...parts] : parts;
  const primaryKey = schema?.block('primaryKey')?.items('columnNames').map(textOf) ?? [];
  return { database, schema: schemaName, name, primaryKey, uniqueKey: uniqueKey(schema) };
}

/** Reads a `schema` block in either of its forms. */
export function readSchema(schema: Block, output: string | undefined): Schema {
  const { findings } = schema;
  schema.reportUnknown();
  const columns = new Map<string, Block>();
  const hasColumns = schema.entry('columns') !== undefined;
  if (hasColumns === (schema.entry('fields') !== undefined)) {
    const message = hasColumns
      ? 'A schema has fields or columns, never both. Remove one.'
      : 'The schema needs fields { name = type } or columns.';
    findings.error(schema.entry('columns')?.key ?? schema.at, 'bad-schema', message);
  }
  const listed = schema.block('fields');
  const read = listed
    ? Array.from(listed.object.entries, ([name, { value }]) => readField(name, value, findings))
    : readColumns(schema, columns);
  const fields = read.filter((field) => field !== undefined);
  const isWhole = fields.length === read.length && (listed !== undefined || hasColumns);
  return { fields, isWhole, columns, table: readTable(schema, output) };
}
