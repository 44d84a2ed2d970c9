import { readConfig } from '../hocon/read';
import type { Surroundings } from '../hocon/surroundings';
import type { ConfigValue } from '../hocon/value';
import { type DataType, type ScalarKind, scalarKinds } from './data-type';

const aliases = new Map<string, ScalarKind>([
  ['byte', 'tinyint'],
  ['short', 'smallint'],
  ['long', 'bigint'],
]);

export const arrayElements: readonly DataType['kind'][] = [
  'string',
  'boolean',
  'tinyint',
  'smallint',
  'int',
  'bigint',
  'float',
  'double',
  'map',
];

const deepestType = 128;

/** A type that SeaTunnel refuses. The message says why. */
export class BadType extends Error {
  /** The names of the nested fields that lead to it. */
  readonly path: string[] = [];
  /** The value that spells it, when it was read from one. */
  at?: ConfigValue;
}

const nothingAround: Surroundings = {
  syntax: 'hocon',
  variables: new Map(),
  environment: {},
  readInclude: () => undefined,
};

/** One HOCON value that stands outside any job. Undefined when the text is anything else. */
export function readLoneValue(text: string): ConfigValue | undefined {
  const entries = readConfig(`value = ${text}`, nothingAround).config?.entries;
  return entries?.size === 1 ? entries.get('value')?.value : undefined;
}

function parseRow(text: string): DataType {
  const row = readLoneValue(text);
  if (!row) throw new BadType(`${text} is not a row type such as {name = string, age = int}`);
  try {
    return readType(row);
  } catch (error) {
    // Its range lies in the type's own text, not in the job.
    if (error instanceof BadType) error.at = undefined;
    throw error;
  }
}

function parseMap(inner: string, depth: number): DataType {
  const [, key, value] = /^((?:[^,(]|\([^)]*\))*),(.*)$/s.exec(inner) ?? [];
  if (key === undefined || value === undefined) {
    throw new BadType('a map needs a key type and a value type, in quotes: "map<string,int>"');
  }
  return { kind: 'map', key: parseType(key, depth), value: parseType(value, depth) };
}

function parseArray(inner: string, depth: number): DataType {
  const element = parseType(inner, depth);
  if (arrayElements.includes(element.kind)) return { kind: 'array', element };
  throw new BadType(`SeaTunnel has no array of ${element.kind}; an array holds ${arrayElements.join(', ')}`);
}

/** Parses a type's text, ignoring case and spaces, or throws `BadType`. */
export function parseType(text: string, depth = 0): DataType {
  if (depth > deepestType) throw new BadType(`a type may nest ${deepestType} levels at most`);
  const word = text.replaceAll(' ', '').toLowerCase();
  const scalar = aliases.get(word) ?? scalarKinds.find((kind) => kind === word);
  if (scalar) return { kind: scalar };
  const decimal = /^decimal\((\d+),(\d+)\)$/.exec(word);
  if (decimal) return { kind: 'decimal', precision: Number(decimal[1]), scale: Number(decimal[2]) };
  if (word.startsWith('{')) return parseRow(text);
  const inner = text.slice(text.indexOf('<') + 1, text.lastIndexOf('>'));
  if (/^map<.*>$/s.test(word)) return parseMap(inner, depth + 1);
  if (/^array<.*>$/s.test(word)) return parseArray(inner, depth + 1);
  if (word.startsWith('decimal'))
    throw new BadType('a decimal needs precision and scale, in quotes: "decimal(10,2)"');
  if (/^(timestamp_tz|(binary|float|float16|bfloat16|sparse_float)_vector)$/.test(word)) {
    throw new BadType(`SeaTunnel's JSON code cannot read or write ${word}`);
  }
  throw new BadType(`"${text.trim()}" is not a SeaTunnel type`);
}

/** Reads a type as a schema holds it: text, or an object for a nested row. Throws `BadType`. */
export function readType(value: ConfigValue): DataType {
  try {
    if (value.kind === 'string') return parseType(value.value);
    if (value.kind === 'null') throw new BadType('the null type needs quotes: "null"');
    if (value.kind !== 'object')
      throw new BadType(`a ${value.kind} is not a type; write a name such as string`);
  } catch (error) {
    if (error instanceof BadType) error.at = value;
    throw error;
  }
  const fields = Array.from(value.entries, ([name, entry]) => {
    try {
      return { name, type: readType(entry.value) };
    } catch (error) {
      if (error instanceof BadType) error.path.unshift(name);
      throw error;
    }
  });
  return { kind: 'row', fields };
}

const quotedIfNeeded = (text: string): string =>
  /^[a-z_]\w*$/i.test(text) && text !== 'null' && text !== 'include' ? text : JSON.stringify(text);

/** The text that `parseType` reads back as this type. */
export function printType(type: DataType): string {
  switch (type.kind) {
    case 'decimal':
      return `decimal(${type.precision},${type.scale})`;
    case 'array':
      return `array<${printType(type.element)}>`;
    case 'map':
      return `map<${printType(type.key)},${printType(type.value)}>`;
    case 'row': {
      const fields = type.fields.map(({ name, type: inner }) => {
        const text = printType(inner);
        return `${quotedIfNeeded(name)} = ${inner.kind === 'row' ? text : quotedIfNeeded(text)}`;
      });
      return `{${fields.join(', ')}}`;
    }
    default:
      return type.kind;
  }
}
