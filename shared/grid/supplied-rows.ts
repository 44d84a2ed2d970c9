import type { PlainValue } from '../hocon/write/plain';
import { maskMessage, type Secrets } from '../job/secrets/secrets';
import { toBase64 } from '../schema/base64';
import type { DataType, Field } from '../schema/data-type';
import { printDouble, printFloat } from '../schema/java-number';
import type { BadRow, Row, Value } from '../schema/row';
import type { GridRow } from '../view/grid';
import { writtenText } from './cell-text';
import { maskedCell } from './masked-cell';

function plainOfValue(value: Value | undefined, type: DataType): PlainValue {
  if (value === null || value === undefined) return null;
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

/** A row that was generated or read from a file, with its values as they are sent. */
export function suppliedRow(row: Row | BadRow, fields: readonly Field[], secrets: Secrets): GridRow {
  if ('failure' in row) {
    const message = maskMessage(row.failure.message, secrets);
    return { kind: { value: null }, cells: [], flaw: { severity: 'error', message } };
  }
  const cells = fields.map(({ type }, at) => maskedCell(plainOfValue(row.values[at], type), secrets));
  return { kind: { value: row.kind }, cells };
}
