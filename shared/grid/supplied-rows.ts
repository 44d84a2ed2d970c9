import type { PlainValue } from '../hocon/write/plain';
import { maskMessage, type Secrets } from '../job/secrets/secrets';
import { toBase64 } from '../schema/base64';
import { decimalJson } from '../schema/big-decimal';
import type { DataType, Field } from '../schema/data-type';
import { printDouble, printFloat } from '../schema/java-number';
import type { BadRow, Row, Value, ReadCell } from '../schema/row';
import type { GridRow, Flaw, GridCell } from '../view/grid';
import { writtenText, cellText } from './cell-text';
import { maskedCell } from './masked-cell';

function plainOfValue(value: Value | undefined, type: DataType): PlainValue {
  if (value === null || value === undefined) return null;
  if (type.kind === 'decimal') return decimalJson(String(value));
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (value instanceof Uint8Array) return toBase64(value);
  if (typeof value !== 'object') {
    const print = type.kind === 'float' ? printFloat : type.kind === 'double' ? printDouble : undefined;
    return { kind: 'number', text: print?.(Number(value)) ?? String(value) };
  }
  if ('get' in value) {
    if (type.kind !== 'map') return null;
    const keyText = (key: Value): string => writtenText(plainOfValue(key, type.key));
    return {
      kind: 'object',
      entries: [...value].map(([key, inner]) => [keyText(key), plainOfValue(inner, type.value)]),
    };
  }
  if (type.kind === 'array')
    return { kind: 'list', items: value.map((item) => plainOfValue(item, type.element)) };
  const fields = type.kind === 'row' ? type.fields : [];
  return {
    kind: 'object',
    entries: fields.map((field, at) => [field.name, plainOfValue(value[at], field.type)]),
  };
}

/** A row that cannot be split into fields shows its whole text in the first cell. */
function cellsOf(row: Row | BadRow): readonly ReadCell[] {
  if (!('failure' in row)) return row.values.map((value) => ({ value }));
  return row.readCells?.() ?? [{ text: row.raw, fault: row.failure.message }];
}

/** The text of each cell, as the grid shows it. */
export function cellTexts(row: Row | BadRow, fields: readonly Field[]): string[] {
  return cellsOf(row).map((cell, at) => {
    const type = fields[at]?.type;
    return 'text' in cell ? cell.text : type ? cellText(plainOfValue(cell.value, type), type) : '';
  });
}

/** A row that was generated or read from a file, with its values as they are sent. `failure` is why a run would fail it. */
export function suppliedRow(
  row: Row | BadRow,
  fields: readonly Field[],
  secrets: Secrets,
  failure = 'failure' in row ? row.failure : undefined,
): GridRow {
  const flawOf = (message: string): Flaw => ({ severity: 'error', message: maskMessage(message, secrets) });
  const cells = cellsOf(row).map((cell, at): GridCell => {
    if ('text' in cell) return { ...maskedCell(cell.text, secrets), flaw: flawOf(cell.fault) };
    return maskedCell(plainOfValue(cell.value, fields[at]?.type ?? { kind: 'null' }), secrets);
  });
  return {
    kind: { value: 'kind' in row ? row.kind : null },
    cells,
    flaw: failure && flawOf(failure.message),
  };
}
