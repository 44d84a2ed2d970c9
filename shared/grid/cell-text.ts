import { parse } from 'lossless-json';
import { plainData } from '../edit/stream-declaration';
import { isPlainObject, type PlainEntry, type PlainValue } from '../hocon/write/plain';
import { jsonNumber } from '../hocon/syntax/words';
import { fromBase64, toBase64 } from '../schema/base64';
import type { DataType, Field } from '../schema/data-type';
import { bytesCellText, bytesOfCellText } from './bytes-text';
import { splitItems, splitPairs } from './typed-members';

const numberKinds = new Set(['tinyint', 'smallint', 'int', 'bigint', 'float', 'double', 'decimal']);

export const isNumeric = (type: DataType | undefined): boolean => numberKinds.has(type?.kind ?? '');

export const isNested = (type: DataType | undefined): boolean =>
  type?.kind === 'map' || type?.kind === 'array' || type?.kind === 'row';

export function itemsOf(value: PlainValue): readonly PlainValue[] | undefined {
  return typeof value === 'object' && value?.kind === 'list' ? value.items : undefined;
}

export function entriesOf(value: PlainValue): readonly PlainEntry[] | undefined {
  return isPlainObject(value) ? value.entries : undefined;
}

/** A nested row is written by position or by name. */
export function memberOf(row: PlainValue, name: string, position: number): PlainValue {
  return itemsOf(row)?.[position] ?? entriesOf(row)?.find(([key]) => key === name)?.[1] ?? null;
}

function json(value: PlainValue): string {
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  switch (value.kind) {
    case 'number':
      return value.text;
    case 'word':
      return JSON.stringify(value.text);
    case 'list':
      return `[${value.items.map(json).join(', ')}]`;
    case 'object':
      return `{${value.entries.map(([name, member]) => `${JSON.stringify(name)}: ${json(member)}`).join(', ')}}`;
  }
}

/** A value's own text, whatever its column's type; JSON for a list or an object. */
export function writtenText(value: PlainValue): string {
  if (value === null || typeof value === 'string') return value ?? '';
  return typeof value === 'object' && 'text' in value ? value.text : json(value);
}

/** Undefined for a value that is neither base64 nor a list of signed bytes. */
export function bytesOf(value: PlainValue): Uint8Array | undefined {
  const numbers = itemsOf(value)?.map((item) => (item === null ? NaN : Number(writtenText(item))));
  if (!numbers) return fromBase64(writtenText(value));
  const isByte = (number: number): boolean => Number.isInteger(number) && number >= -128 && number <= 127;
  return numbers.every(isByte) ? Uint8Array.from(numbers) : undefined;
}

/** What a cell shows, gives its editor and puts on the clipboard. Null has no text. */
export function cellText(value: PlainValue, type: DataType | undefined): string {
  const bytes = type?.kind === 'bytes' ? bytesOf(value) : undefined;
  return bytes ? bytesCellText(bytes) : writtenText(value);
}

/** What typed text stands for in a column. Text that the column refuses is kept as it is, for the cell to mark. */
export function valueOfText(text: string, type: DataType | undefined): PlainValue {
  if (!type || type.kind === 'string') return text;
  if (type.kind === 'bytes') return toBase64(bytesOfCellText(text));
  const trimmed = text.trim();
  if (trimmed === '' || trimmed === 'null') return null;
  if (isNested(type)) return nestedValue(trimmed, type) ?? text;
  if (type.kind === 'boolean') return /^(true|false)$/i.test(trimmed) ? /^t/i.test(trimmed) : text;
  // Without quotes a decimal would lose digits, and an integer its fraction, both without an error.
  const isExact = type.kind === 'float' || type.kind === 'double' || /^-?\d{1,19}$/.test(trimmed);
  const isBare = isNumeric(type) && type.kind !== 'decimal' && isExact && jsonNumber.test(trimmed);
  // Negative zero reads as the integer 0.
  return isBare && !Object.is(Number(trimmed), -0) ? { kind: 'number', text: trimmed } : trimmed;
}

/** Reads JSON, or else items or `key: value` pairs between commas, in which each value is read as its own cell would be. */
function nestedValue(text: string, type: DataType): PlainValue | undefined {
  const json = /^[[{]/.test(text) ? jsonValue(text) : undefined;
  if (json) return keptExact(json, type);
  const fields: readonly Field[] = type.kind === 'row' ? type.fields : [];
  const inner = type.kind === 'array' ? type.element : type.kind === 'map' ? type.value : undefined;
  const member = (written: string, of: DataType | undefined): PlainValue => {
    const quoted = written.startsWith('"') ? jsonValue(written) : undefined;
    if (typeof quoted === 'string') return of?.kind === 'bytes' ? valueOfText(quoted, of) : quoted;
    return written === 'null' ? null : valueOfText(written, of);
  };
  if (type.kind === 'array' || (type.kind === 'row' && text.startsWith('['))) {
    const items = splitItems(text.replace(/^\[([^]*)\]$/, '$1'));
    return { kind: 'list', items: items.map((item, at) => member(item, inner ?? fields[at]?.type)) };
  }
  const pairs = splitPairs(
    text.replace(/^\{([^]*)\}$/, '$1'),
    type.kind === 'map' && type.key.kind !== 'string',
  );
  const typeOf = (key: string): DataType | undefined =>
    inner ?? fields.find(({ name }) => name === key)?.type;
  return (
    pairs && { kind: 'object', entries: pairs.map(([key, written]) => [key, member(written, typeOf(key))]) }
  );
}

function jsonValue(text: string): PlainValue | undefined {
  try {
    return plainData(parse(text));
  } catch {
    return undefined;
  }
}

/** Quotes the numbers that stand where SeaTunnel needs every digit. */
export function keptExact(value: PlainValue, type: DataType | undefined): PlainValue {
  if (value === null || typeof value !== 'object') return value;
  const fields: readonly Field[] = type?.kind === 'row' ? type.fields : [];
  const inner = type?.kind === 'array' ? type.element : type?.kind === 'map' ? type.value : undefined;
  switch (value.kind) {
    case 'word':
      return value.text;
    case 'number':
      return type?.kind === 'string' || type?.kind === 'decimal' ? value.text : value;
    case 'list':
      return { ...value, items: value.items.map((item, at) => keptExact(item, inner ?? fields[at]?.type)) };
    case 'object': {
      const typeOf = (key: string): DataType | undefined =>
        inner ?? fields.find(({ name }) => name === key)?.type;
      return {
        ...value,
        entries: value.entries.map(([key, member]) => [key, keptExact(member, typeOf(key))]),
      };
    }
  }
}
