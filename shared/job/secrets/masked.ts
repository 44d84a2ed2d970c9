import { utf8 } from '../../schema/java-text';
import { maskValues, maskQuotations } from './secrets';

/** Under these keys lie Sinkbench's own words, and the names of sinks, streams and servers, which readers match on. */
const unmaskedKeys = new Set(
  `code key name kind outcome result rule severity status step time
   sink source inputs stream domain server servers ackSubject`.split(/\s+/),
);

/** Gives each byte a character of its own, so that bytes which are not text come back as they were. */
const byteText = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');

function maskedBytes(bytes: Uint8Array, secrets: readonly string[]): Uint8Array {
  const text = byteText(bytes);
  const hidden = maskValues(
    text,
    secrets.map((secret) => byteText(utf8(secret))),
  );
  return hidden === text ? bytes : Uint8Array.from(hidden, (character) => character.charCodeAt(0));
}

/** A copy of plain data with the secrets masked in its texts and bytes, however deep they lie. */
export function masked<Data>(data: Data, secrets: readonly string[] = []): Data {
  if (secrets.length === 0 || !data) return data;
  if (typeof data === 'string') return maskQuotations(data, secrets) as Data;
  if (Array.isArray(data)) return data.map((item: unknown) => masked(item, secrets)) as Data;
  if (data instanceof Uint8Array) return maskedBytes(data, secrets) as Data;
  if (data instanceof Map)
    return new Map([...data].map(([key, item]) => [key, masked(item, secrets)])) as Data;
  if (typeof data !== 'object' || ArrayBuffer.isView(data)) return data;
  return Object.fromEntries(
    Object.entries(data).map(([key, item]) => [key, unmaskedKeys.has(key) ? item : masked(item, secrets)]),
  ) as Data;
}
