import { toBase64 } from '../schema/base64';
import { decimalJson } from '../schema/big-decimal';
import type { DataType, Field } from '../schema/data-type';
import { printDouble, printFloat } from '../schema/java-number';
import { jsonString } from '../schema/java-text';
import type { Value } from '../schema/row';

type Writer = (value: Value) => string;

const isList = (value: Value): value is readonly Value[] => Array.isArray(value);

/** Writes a value that is not null as plain text: what its JSON holds, without the quotes. */
export function textWriter(type: DataType): Writer {
  switch (type.kind) {
    case 'float':
      return (value) => printFloat(Number(value));
    case 'double':
      return (value) => printDouble(Number(value));
    case 'decimal':
      return (value) => decimalJson(String(value));
    case 'bytes':
      return (value) => (value instanceof Uint8Array ? toBase64(value) : '');
    case 'array': {
      const element = jsonWriter(type.element);
      return (value) => `[${isList(value) ? value.map(element).join(',') : ''}]`;
    }
    case 'map':
      return mapWriter(textWriter(type.key), jsonWriter(type.value));
    case 'row': {
      const row = rowWriter(type.fields);
      return (value) => row(isList(value) ? value : []);
    }
    default:
      return String;
  }
}

function mapWriter(writeKey: Writer, writeValue: Writer): Writer {
  return (map) => {
    let json = '';
    if (!(map instanceof Map)) return '{}';
    // Decimal keys that differ only in trailing zeros print alike. The first keeps its place, and the last its value.
    for (const [key, value] of new Map(Array.from(map, ([key, inner]) => [writeKey(key), inner])))
      json += `${json && ','}${jsonString(key)}:${writeValue(value)}`;
    return `{${json}}`;
  };
}

export function jsonWriter(type: DataType): Writer {
  const text = textWriter(type);
  switch (type.kind) {
    case 'string':
      return (value) => (value === null ? 'null' : jsonString(String(value)));
    case 'bytes':
    case 'date':
    case 'time':
    case 'timestamp':
      return (value) => (value === null ? 'null' : `"${text(value)}"`);
    case 'float':
    case 'double':
      return (value) => (value === null ? 'null' : Number.isFinite(value) ? text(value) : `"${text(value)}"`);
    default:
      return (value) => (value === null ? 'null' : text(value));
  }
}

/** Writes rows of this schema as the compact JSON that SeaTunnel sends. */
export function rowWriter(fields: readonly Field[]): (values: readonly Value[]) => string {
  const columns = fields.map(({ name, type }, position) => ({
    label: `${position === 0 ? '' : ','}${jsonString(name)}:`,
    write: jsonWriter(type),
  }));
  return (values) => {
    let json = '{';
    let position = 0;
    for (const { label, write } of columns) json += label + write(values[position++] ?? null);
    return `${json}}`;
  };
}
