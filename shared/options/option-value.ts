import type { ConfigValue } from '../hocon/value';
import { textOf } from '../schema/read-value';
import { figure } from '../text/figures';
import type { Option } from './option';

export type Scalar = string | number | boolean;

export const camelCase = (key: string): string =>
  key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

const unitsInMs: [RegExp, number][] = [
  [/^(ns|nanos?|nanoseconds?)$/, 1e-6],
  [/^(us|micros?|microseconds?)$/, 1e-3],
  [/^(|ms|millis?|milliseconds?)$/, 1],
  [/^(s|seconds?)$/, 1000],
  [/^(m|minutes?)$/, 60_000],
  [/^(h|hours?)$/, 3_600_000],
  [/^(d|days?)$/, 86_400_000],
];

/** Milliseconds of a HOCON duration, where a bare number is milliseconds. Parts add up, as in `1m30s`. */
function parseDuration(text: string): number | undefined {
  const parts = [...text.matchAll(/(\d+(?:\.\d+)?) *([a-z]*) */gy)];
  if (text === '' || parts.map(([part]) => part).join('') !== text) return undefined;
  if (parts.length > 1 && parts.some(([, , unit]) => unit === '')) return undefined;
  let total = 0;
  for (const [, amount, unit = ''] of parts) {
    total += Number(amount) * (unitsInMs.find(([names]) => names.test(unit))?.[1] ?? NaN);
  }
  return Number.isFinite(total) ? total : undefined;
}

function parseNumber({ type, min = -Infinity, max = Infinity }: Option, text: string): number | undefined {
  const plain = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : undefined;
  const number = type === 'duration' ? parseDuration(text) : plain;
  if (number === undefined || !Number.isFinite(number) || number < min || number > max) return undefined;
  return type === 'integer' && !Number.isInteger(number) ? undefined : number;
}

/** Reads text as a scalar option's type, with durations in milliseconds. Undefined when it does not fit. */
export function parseScalar(option: Option, text: string): Scalar | undefined {
  const word = text.toLowerCase();
  switch (option.type) {
    case 'boolean':
      return word === 'true' || word === 'false' ? word === 'true' : undefined;
    case 'enum':
      return option.values?.find((value) => value.toLowerCase() === word);
    case 'integer':
    case 'number':
    case 'duration':
      return parseNumber(option, text.trim());
    default:
      return text;
  }
}

export function scalarOf(option: Option, value: ConfigValue): Scalar | undefined {
  if (option.takesOrdinal && value.kind === 'number') return option.values?.[Number(value.value)];
  return value.kind === 'object' || value.kind === 'list' ? undefined : parseScalar(option, textOf(value));
}

function bounds({ min, max }: Option): string {
  if (min === undefined) return '';
  return max === undefined ? ` of ${min} or more` : ` from ${min} to ${figure(max)}`;
}

/** Completes "X must be ...". */
export function expectedOf(option: Option): string {
  switch (option.type) {
    case 'boolean':
      return 'true or false';
    case 'enum':
      return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(option.values ?? []);
    case 'integer':
      return `a whole number${bounds(option)}`;
    case 'number':
      return `a number${bounds(option)}`;
    case 'duration':
      return `a duration such as 500ms, 30s or 2m${option.max ? `, from ${option.min}ms to ${option.max / 3_600_000}h` : ''}`;
    case 'list':
      return 'a list in [ ]';
    case 'object':
    case 'section':
    case 'plugin':
      return 'a block in { }';
    default:
      return 'text';
  }
}
