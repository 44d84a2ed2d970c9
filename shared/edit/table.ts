import { valueAt, membersOf, scalarText } from '../hocon/lookup';
import { block, word } from '../hocon/write/plain';
import type { PlainEntry, PlainList, PlainObject, PlainValue } from '../hocon/write/plain';
import { type ConfigValue } from '../hocon/value';
import type { Source } from '../job/job';
import type { DataType, Field } from '../schema/data-type';
import { printType } from '../schema/type-text';
import type { NewRow } from './command';
import { refuseAbsent } from './refusals';

/** A source's schema and rows as they are written. Unlike `Source.fields`, it has the columns with a bad type too. */
export class InlineTable {
  readonly schema: ConfigValue | undefined;
  /** The object of the `fields` form, or the list of the `columns` form. */
  readonly columns: ConfigValue | undefined;
  readonly names: readonly string[];
  readonly rowList: ConfigValue | undefined;
  readonly rows: readonly ConfigValue[];

  constructor(readonly source: Source) {
    this.schema = valueAt(source.block, ['schema']);
    this.columns = valueAt(this.schema, ['fields']) ?? valueAt(this.schema, ['columns']);
    this.names =
      this.columns?.kind === 'object'
        ? [...this.columns.entries.keys()]
        : membersOf(this.columns).map((column) => scalarText(valueAt(column, ['name'])) ?? '');
    this.rowList = valueAt(source.block, ['rows']);
    this.rows = this.rowList?.kind === 'list' ? this.rowList.items : [];
  }

  indexOf(column: string): number {
    const index = this.names.indexOf(column);
    return index < 0 ? refuseAbsent(`column "${column}"`) : index;
  }

  row(index: number): ConfigValue {
    return this.rows[index] ?? refuseAbsent(`row ${index + 1}`);
  }

  /** Whether new rows at `index` give their values by position, as their neighbour does. */
  isPositionalAt(index: number): boolean {
    const neighbour = this.rows[Math.min(Math.max(index - 1, 0), this.rows.length - 1)];
    return valueAt(neighbour, ['fields'])?.kind !== 'object';
  }
}

export function plainType(type: DataType): PlainValue {
  return type.kind === 'row'
    ? { kind: 'object', entries: type.fields.map(plainField) }
    : word(printType(type));
}

export function plainField({ name, type }: Field): PlainEntry {
  return [name, plainType(type)];
}

export function plainColumn({ name, type }: Field): PlainObject {
  return {
    kind: 'object',
    entries: [
      ['name', word(name)],
      ['type', plainType(type)],
    ],
  };
}

export function plainFields(fields: readonly Field[]): PlainObject {
  return { kind: 'object', entries: fields.map(plainField), block: true };
}

export function plainSchema(fields: readonly Field[]): PlainObject {
  return block(['fields', plainFields(fields)]);
}

export function plainValues(
  values: NewRow['values'],
  names: readonly string[],
  positional: boolean,
): PlainValue {
  if (positional) return { kind: 'list', items: names.map((_, index) => values[index] ?? null) };
  return { kind: 'object', entries: names.map((name, index) => [name, values[index] ?? null]) };
}

export function plainRows(rows: readonly NewRow[], names: readonly string[], positional: boolean): PlainList {
  const items = rows.map(({ kind, values }): PlainValue => ({
    kind: 'object',
    entries: [
      ['kind', word(kind)],
      ['fields', plainValues(values, names, positional)],
    ],
  }));
  return { kind: 'list', items, block: true };
}
