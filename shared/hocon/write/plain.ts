import type { ConfigValue } from '../value';
import { jsonNumber } from '../syntax/words';

/** A value as plain data, with no place in any text. It is what an edit writes. */
export type PlainValue = null | boolean | string | PlainNumber | PlainWord | PlainList | PlainObject;

/** Written digit for digit. Text that is no JSON number is written in quotes. */
interface PlainNumber {
  readonly kind: 'number';
  readonly text: string;
}

/** A string that is written without quotes where that reads the same, such as `INSERT` or `int`. */
interface PlainWord {
  readonly kind: 'word';
  readonly text: string;
}

export interface PlainList {
  readonly kind: 'list';
  readonly items: readonly PlainValue[];
  /** Writes one item a line. */
  readonly block?: boolean;
}

export type PlainEntry = readonly [name: string, value: PlainValue];

export interface PlainObject {
  readonly kind: 'object';
  readonly entries: readonly PlainEntry[];
  /** Writes one entry a line. */
  readonly block?: boolean;
}

export function word(text: string): PlainWord {
  return { kind: 'word', text };
}

export function block(...entries: PlainEntry[]): PlainObject {
  return { kind: 'object', entries, block: true };
}

export function isPlainObject(value: PlainValue): value is PlainObject {
  return typeof value === 'object' && value?.kind === 'object';
}

export function plainOf(value: ConfigValue): PlainValue {
  switch (value.kind) {
    case 'object':
      return {
        kind: 'object',
        entries: [...value.entries].map(([name, entry]) => [name, plainOf(entry.value)]),
      };
    case 'list':
      return { kind: 'list', items: value.items.map(plainOf) };
    case 'number':
      return { kind: 'number', text: jsonNumber.test(value.spelling) ? value.spelling : String(value.value) };
    case 'string':
      return value.quoted ? value.value : word(value.value);
    case 'boolean':
      return value.value;
    case 'null':
      return null;
  }
}
