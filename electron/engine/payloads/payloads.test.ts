import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { decodePayload, encodePayload } from '../../../shared/message/payload-codec';
import { payloadCodecOf } from './codec';

const folder = join(import.meta.dirname, '../../../e2e/payloads');
const schemas = {
  protobuf: 'shop/order.proto',
  avro: 'order.avsc',
  msgpack: undefined,
  json: 'order.schema.json',
};
const codecOf = (format, message = format === 'protobuf' ? 'shop.Order' : undefined) =>
  payloadCodecOf({ format, message }, schemas[format] && join(folder, schemas[format]));
const encode = (format, json) => encodePayload(codecOf(format), Buffer.from(json));
const hexOf = (encoded) => encoded.failure?.message ?? Buffer.from(encoded).toString('hex');
const decode = (format, hex) => decodePayload(codecOf(format), Buffer.from(hex, 'hex'));
const cases = JSON.parse(readFileSync(join(folder, 'cases.json'), 'utf8'));

describe("beside Python's protobuf, fastavro, msgpack and jsonschema", () => {
  test.each(cases.filter(({ misfitAt }) => misfitAt === undefined))(
    '$format writes the same bytes for $json, and reads them back',
    ({ format, json, other }) => {
      expect(hexOf(encode(format, json))).toBe(other.hex);
      const decoded = decode(format, other.hex).json;
      expect(hexOf(encode(format, decoded))).toBe(other.hex);
      if (other.decoded) expect(JSON.parse(decoded)).toEqual(other.decoded);
    },
  );

  test.each(cases.filter(({ misfitAt }) => misfitAt !== undefined))(
    '$format refuses $json too, at "$misfitAt"',
    ({ format, json, misfitAt, other }) => {
      expect(other).toHaveProperty('refused');
      expect(encode(format, json).path?.join('.')).toBe(misfitAt);
    },
  );
});

test.each(['protobuf', 'avro', 'json'])('%s refuses a field that the schema lacks', (format) => {
  const json = format === 'protobuf' ? '{"nope": {"a": 1}}' : '{"id": 1, "nope": {"a": 1}}';
  expect(encode(format, json).failure.message).toContain('at "nope": unknown field');
});

test.each(Object.keys(schemas))('%s says so when a payload is not JSON', (format) => {
  expect(encode(format, '{"id": ').failure.message).toContain('not valid JSON');
  expect(encodePayload(codecOf(format), Buffer.of(255)).failure.message).toContain('not JSON text');
});

test.each(Object.keys(schemas))('%s decodes any bytes to JSON, or gives a reason', (format) => {
  const codec = codecOf(format);
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 24 }), (bytes) => {
      const { json, reason } = decodePayload(codec, bytes);
      if (json === undefined) expect(reason).toMatch(/^It cannot be read as/);
      else expect(() => JSON.parse(json)).not.toThrow();
    }),
    { seed: 18, numRuns: 2000 },
  );
});

test('an Avro list that announces billions of items ends at the last byte', () => {
  expect(decode('avro', '02000000feffffff0f').reason).toContain('ends too early');
});

test('an Avro union value keeps its wrapper only where an earlier branch would take it', () => {
  const wrapped = hexOf(encode('avro', '{"id": 1, "amount": {"long": 5}, "signature": "AP8="}'));
  expect(JSON.parse(decode('avro', wrapped).json)).toMatchObject({ amount: { long: 5 }, signature: 'AP8=' });
});

test('Protobuf tells of fields that the schema lacks, and does not take another message for an empty one', () => {
  expect(decode('protobuf', '0805a00601').json).toBe('{"orderId":"5","(fields that the schema lacks)":1}');
  expect(decode('protobuf', 'a00601').reason).toContain('none of its fields');
});

test('a Protobuf message goes by its short name too, and a wrong name is answered with the right ones', () => {
  expect(codecOf('protobuf', 'Money').name).toBe('shop.common.Money');
  expect(() => codecOf('protobuf', 'shop.Ordr')).toThrow(
    /no message "shop.Ordr".*shop.Order, shop.Order.Item/,
  );
});
