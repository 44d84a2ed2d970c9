import { stringify } from 'lossless-json';
import { PayloadMisfit, type PayloadFormat, type PayloadPath } from '../../../shared/message/payload-codec';
import { toBase64 } from '../../../shared/schema/base64';
import { isRecord, jsonNumber, mapValues, parsePayload } from './exact-json';
import { msgpack } from './libraries.cjs';

/** The library writes a number beyond 32 bits as a float, and only a bigint as a 64-bit integer. */
function withLongs(value: unknown, path: PayloadPath): unknown {
  if (typeof value === 'number')
    return Number.isSafeInteger(value) && (value >= 2 ** 32 || value < -(2 ** 31)) ? BigInt(value) : value;
  if (typeof value === 'bigint' && (value >= 2n ** 64n || value < -(2n ** 63n)))
    throw new PayloadMisfit(path, 'a whole number can have at most 64 bits');
  if (Array.isArray(value)) return value.map((item, index) => withLongs(item, [...path, String(index)]));
  if (isRecord(value)) for (const key in value) value[key] = withLongs(value[key], [...path, key]);
  return value;
}

function plainOf(value: unknown): unknown {
  if (typeof value === 'number') return jsonNumber(value);
  if (value instanceof Uint8Array) return toBase64(value);
  if (value instanceof Date) return value.toISOString();
  if (Array.isArray(value)) return value.map(plainOf);
  return isRecord(value) ? mapValues(value, plainOf) : value;
}

export function msgpackFormat(): PayloadFormat {
  const { Encoder, decode } = msgpack();
  const encoder = new Encoder({ useBigInt64: true });
  return {
    name: 'MessagePack',
    encode: (json) => Buffer.from(encoder.encodeSharedRef(withLongs(parsePayload(json), []))),
    decode(bytes) {
      // No list can have more items than the payload has bytes.
      const limits = { maxArrayLength: bytes.length, maxMapLength: bytes.length };
      return stringify(plainOf(decode(bytes, { useBigInt64: true, ...limits }))) ?? '';
    },
  };
}
