import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromBase64, toBase64 } from './base64';
import { parseDouble, parseFloat32, printDouble, printFloat } from './java-number';

const seeded = { seed: 1, numRuns: 2000 };

test('every printed double and float reads back as itself', () => {
  fc.assert(
    fc.property(fc.double(), (value) => Object.is(parseDouble(printDouble(value)), value)),
    seeded,
  );
  fc.assert(
    fc.property(fc.float(), (value) => Object.is(parseFloat32(printFloat(value)), value)),
    seeded,
  );
});

test('base64 agrees with Node in both directions', () => {
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      expect(toBase64(bytes)).toBe(Buffer.from(bytes).toString('base64'));
      expect(fromBase64(toBase64(bytes))).toEqual(bytes);
    }),
    { ...seeded, numRuns: 200 },
  );
});
