import { LosslessNumber } from 'lossless-json';
import { block, word, type PlainEntry, type PlainObject, type PlainValue } from '../hocon/write/plain';
import { streamOption } from '../job/catalogue/bench';
import type { Option } from '../options/option';
import { spanText, type Stream } from '../streams/stream';

/** A stream reserves its `max_bytes`, which a production limit would not find on this machine. */
const mostReservedBytes = 64 * 2 ** 20;

export function plainData(value: unknown): PlainValue {
  if (typeof value === 'number' || value instanceof LosslessNumber)
    return { kind: 'number', text: String(value) };
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (Array.isArray(value)) return { kind: 'list', items: value.map(plainData) };
  if (typeof value !== 'object' || value === null) return null;
  return { kind: 'object', entries: Object.entries(value).map(([key, item]) => [key, plainData(item)]) };
}

function entryOf({ name, type, default: usual }: Option, value: unknown): PlainEntry[] {
  const isUnset =
    !value || (typeof value === 'number' && value < 0) || (type !== 'duration' && value === usual);
  if (isUnset || (name === 'max_bytes' && Number(value) > mostReservedBytes)) return [];
  if (type === 'duration') return [[name, word(spanText(Number(value)))]];
  return [[name, type === 'enum' ? word(String(value)) : plainData(value)]];
}

/** A server's streams as `bench.sandbox.streams` declares them, without what is the default or needs a cluster. */
export function declarationOf(streams: readonly Stream[]): PlainObject {
  const options = streamOption.options ?? [];
  return block(
    ...streams.map(({ name, config }): PlainEntry => [
      name,
      block(...options.flatMap((option) => entryOf(option, config[option.name]))),
    ]),
  );
}
