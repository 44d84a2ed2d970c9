import type { ConfigValue } from '../hocon/value';
import { fromBase64 } from './base64';
import { readDecimal, withoutTrailingZeros } from './big-decimal';
import type { DataType, Field } from './data-type';
import { localMoment, parseMoment, type TemporalKind } from './date-time';
import { hashOrderedMap } from './hash-order';
import { parseDouble, parseFloat32, printDouble } from './java-number';
import { javaTrim, jsonString, asciiDigits } from './java-text';
import type { Value } from './row';

/** A value that its column's type refuses. The message says what the column takes. */
export class BadValue extends Error {
  /** The names from the column down to the value. */
  readonly path: string[] = [];
  /** The type of the innermost field. */
  refusedBy?: DataType['kind'];

  constructor(
    readonly value: ConfigValue,
    expected: string,
  ) {
    super(`${describeValue(value)} is not ${expected}`);
  }
}

/** A value for a message. One that is not written in the job may be a secret, so it is not quoted. */
export function describeValue(value: ConfigValue): string {
  if (value.kind === 'list') return 'a list';
  if (value.kind === 'object') return 'an object';
  if (value.origin !== 'literal') return `the value from the ${value.origin}`;
  if (value.kind === 'number') return value.spelling;
  const text = textOf(value);
  return value.kind === 'string' ? jsonString(text.length > 40 ? `${text.slice(0, 40)}…` : text) : text;
}

/** What a `string` column makes of a value: its text, or compact JSON for a list or an object. */
export function textOf(value: ConfigValue): string {
  const json = (inner: ConfigValue): string =>
    inner.kind === 'string' ? jsonString(inner.value) : textOf(inner);
  switch (value.kind) {
    case 'null':
      return 'null';
    case 'number':
      return typeof value.value === 'bigint' ? String(value.value) : printDouble(value.value);
    case 'list':
      return `[${value.items.map(json).join(',')}]`;
    case 'object':
      return `{${Array.from(value.entries, ([name, entry]) => `${jsonString(name)}:${json(entry.value)}`).join(',')}}`;
    default:
      return String(value.value);
  }
}

/** The greatest value of each integer type; the least is one below its negative. */
export const integerLimits = {
  tinyint: 127n,
  smallint: 32_767n,
  int: 2_147_483_647n,
  bigint: 9_223_372_036_854_775_807n,
} as const;

type IntegerKind = keyof typeof integerLimits;

function wholeNumberIn(value: ConfigValue, kind: IntegerKind): bigint | number | undefined {
  if (value.kind === 'string') {
    const digits = asciiDigits(javaTrim(value.value));
    return /^[+-]?0*\d{1,19}$/.test(digits) ? BigInt(digits) : undefined;
  }
  if (value.kind !== 'number') return undefined;
  return typeof value.value === 'bigint' || kind === 'int' || kind === 'bigint' ? value.value : undefined;
}

function readInteger(value: ConfigValue, kind: IntegerKind): number | bigint {
  const greatest = integerLimits[kind];
  const number = wholeNumberIn(value, kind);
  if (number === undefined || number > greatest || number < -greatest - 1n) {
    throw new BadValue(value, `a whole number from ${-greatest - 1n} to ${greatest} (${kind})`);
  }
  const whole = typeof number === 'bigint' ? number : BigInt(Math.trunc(number));
  return kind === 'bigint' ? whole : Number(whole);
}

function readBytes(value: ConfigValue): Uint8Array | null {
  if (value.kind === 'string') return fromBase64(value.value) ?? refuse(value, 'base64 text with padding');
  if (value.kind !== 'list') return null;
  return Uint8Array.from(value.items, (item) =>
    item.kind === 'number' && typeof item.value === 'bigint' && item.value >= -128n && item.value <= 127n
      ? Number(item.value)
      : refuse(item, 'a signed byte from -128 to 127'),
  );
}

const momentExamples: Record<TemporalKind, string> = {
  date: 'a date such as "2031-05-09"',
  time: 'a time such as "08:30:00"',
  timestamp: 'a timestamp without a zone, such as "2031-05-09T08:30:00"',
};

function readMoment(value: ConfigValue, kind: TemporalKind, clock: Date): string | null {
  const text = textOf(value);
  if (text === `CURRENT_${kind.toUpperCase()}`) return localMoment(kind, clock);
  return (parseMoment(kind, text) ?? refuse(value, momentExamples[kind])).text || null;
}

function refuse(value: ConfigValue, expected: string): never {
  throw new BadValue(value, expected);
}

function readMap(value: ConfigValue, keyType: DataType, valueType: DataType, clock: Date): Value {
  const map = new Map<Value, Value>();
  if (value.kind !== 'object') return map;
  for (const [name, entry] of value.entries) {
    const key =
      keyType.kind === 'string'
        ? name
        : readValue(
            { ...entry.key, origin: value.origin, kind: 'string', value: name, quoted: true },
            keyType,
            clock,
          );
    map.set(key, readValue(entry.value, valueType, clock));
  }
  return hashOrderedMap(map, keyType);
}

/** The value written for a field: by position in a list, by name in an object. */
export function fieldValue(row: ConfigValue, name: string, position: number): ConfigValue | undefined {
  if (row.kind === 'list') return row.items[position];
  return row.kind === 'object' ? row.entries.get(name)?.value : undefined;
}

/** A row's values in schema order. Missing ones are null and surplus ones are dropped. */
export function readFields(row: ConfigValue, fields: readonly Field[], clock: Date): Value[] {
  return fields.map(({ name, type }, position) => {
    const value = fieldValue(row, name, position);
    try {
      return value ? readValue(value, type, clock) : null;
    } catch (error) {
      if (error instanceof BadValue) {
        error.path.unshift(name);
        error.refusedBy ??= type.kind;
      }
      throw error;
    }
  });
}

/** Converts a value as SeaTunnel does for a column of this type, or throws `BadValue`. */
export function readValue(value: ConfigValue, type: DataType, clock: Date): Value {
  if (value.kind === 'null') return null;
  switch (type.kind) {
    case 'null':
      return null;
    case 'string':
      return textOf(value);
    case 'boolean':
      return javaTrim(textOf(value)).toLowerCase() === 'true';
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'bigint':
      return readInteger(value, type.kind);
    case 'float':
      if (value.kind === 'number' && typeof value.value === 'number') return Math.fround(value.value);
      return parseFloat32(textOf(value)) ?? refuse(value, 'a number');
    case 'double':
      if (value.kind === 'number') return Number(value.value);
      return parseDouble(textOf(value)) ?? refuse(value, 'a number');
    case 'decimal': {
      const decimal = readDecimal(textOf(value)) ?? refuse(value, 'a decimal number such as "19.90"');
      return value.kind === 'number' && typeof value.value === 'number'
        ? withoutTrailingZeros(decimal)
        : decimal;
    }
    case 'bytes':
      return readBytes(value);
    case 'date':
    case 'time':
    case 'timestamp':
      return readMoment(value, type.kind, clock);
    case 'array':
      return value.kind === 'list' ? value.items.map((item) => readValue(item, type.element, clock)) : [];
    case 'map':
      return readMap(value, type.key, type.value, clock);
    case 'row':
      return readFields(value, type.fields, clock);
  }
}
