// A golden message is one line of JSON. It has any of `subject`, `id` and `headers`, and one of `json`, `text` and `data`.
import { isLosslessNumber, parse, splitNumber } from 'lossless-json';
import { quoteShort } from '../message/subject';
import type { FieldPair } from '../run/verdict';

/** Each value of a message by its path, such as `json.items.0.price`, as JSON text. Numbers are as they were written. */
export type MessageFields = Map<string, string>;

const payloadKeys = ['json', 'text', 'data'];
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
export const isJsonPath = (path: string): boolean => path === 'json' || path.startsWith('json.');

/** What is wrong with a line, as the end of a sentence. It is undefined for a good one. */
export function goldenLineFault(line: string): string | undefined {
  let message: unknown;
  try {
    message = JSON.parse(line);
  } catch {
    return 'is not valid JSON.';
  }
  if (!isObject(message)) return 'is not an object.';
  const stray = Object.keys(message).find(
    (key) => !['subject', 'id', 'headers', ...payloadKeys].includes(key),
  );
  if (stray !== undefined)
    return `has the key ${quoteShort(stray)}. The keys are subject, id, headers, json, text and data.`;
  if (payloadKeys.filter((key) => key in message).length > 1)
    return 'has more than one of json, text and data.';
  const { subject = '', id, text = '', data = '', headers = {} } = message;
  if (!isObject(headers)) return 'has headers that are not an object.';
  const texts = [subject, id ?? '', text, data, ...Object.values(headers).flat()];
  if (texts.some((value) => typeof value !== 'string'))
    return 'has a subject, id, header, text or data that is not in quotes.';
  return /^[A-Za-z0-9+/]*={0,2}$/.test(String(data)) && String(data).length % 4 === 0
    ? undefined
    : 'has data that is not base64.';
}

/** A key that could be taken for several keys, or for a place in a list, is written in quotes. */
export const pathTo = (path: string, key: string): string =>
  `${path}.${/^\d*$|[."*]/.test(key) ? JSON.stringify(key) : key}`;

export function addJsonFields(fields: MessageFields, path: string, value: unknown): void {
  if (isLosslessNumber(value)) fields.set(path, value.value);
  else if (Array.isArray(value) && value.length > 0)
    value.forEach((item, index) => addJsonFields(fields, `${path}.${index}`, item));
  else if (isObject(value) && Object.keys(value).length > 0)
    for (const key of Object.keys(value)) addJsonFields(fields, pathTo(path, key), value[key]);
  else fields.set(path, JSON.stringify(value));
}

/** Where a key stands twice the last one counts, as in most readers of JSON. */
export const parseExactly = (text: string): unknown =>
  parse(text, undefined, { onDuplicateKey: ({ newValue }) => newValue });

export function fieldsOfLine(line: string): MessageFields {
  const { headers = {}, json, ...rest } = parseExactly(line) as Record<string, unknown>;
  const fields: MessageFields = new Map(
    Object.entries(rest).map(([key, value]) => [key, JSON.stringify(value)]),
  );
  for (const [name, given] of Object.entries(headers as object)) {
    const values = [given].flat();
    fields.set(`headers.${name}`, JSON.stringify(values.length === 1 ? values[0] : values));
  }
  if (json !== undefined) addJsonFields(fields, 'json', json);
  return fields;
}

/** Whether a path is one of these, or lies below one. A `*` stands for any one key or place. */
export function pathMatcher(paths: readonly string[]): (path: string) => boolean {
  if (paths.length === 0) return () => false;
  const patterns = paths.map((path) =>
    path
      .split('.')
      .map((key) => (key === '*' ? '(?:"[^"]*"|[^.]+)' : key.replace(/\W/g, '\\$&')))
      .join('\\.'),
  );
  const pattern = new RegExp(`^(?:${patterns.join('|')})(?:\\.|$)`);
  return (path) => pattern.test(path);
}

/** The same for equal values, so 19.90 is 19.9, and different for numbers that differ in any digit. */
export function comparable(text: string | undefined): string | undefined {
  if (text === undefined || !/^[-\d]/.test(text)) return text;
  const { sign, digits, exponent } = splitNumber(text);
  return digits === '0' ? digits : `${sign}${digits}e${exponent}`;
}

/** The fields that are compared: those that the expected message has, and every JSON field of the other if it has JSON. */
export function pairFields(
  expected: MessageFields,
  actual: MessageFields,
  isIgnored: (path: string) => boolean,
): FieldPair[] {
  const hasJson = [...expected.keys()].some(isJsonPath);
  const paths = new Set([
    ...expected.keys(),
    ...[...actual.keys()].filter((path) => hasJson && isJsonPath(path)),
  ]);
  return [...paths]
    .filter((path) => !isIgnored(path))
    .map((path) => ({
      path,
      expected: expected.get(path),
      actual: actual.get(path),
      differs: comparable(expected.get(path)) !== comparable(actual.get(path)),
    }));
}
