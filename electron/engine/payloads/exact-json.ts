import Big from 'big.js';
import { parse } from 'lossless-json';
import { PayloadMisfit } from '../../../shared/message/payload-codec';
import { failureOf } from '../../../shared/run/failure';
import { printFloat } from '../../../shared/schema/java-number';

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const mapValues = (
  record: object,
  change: (value: unknown, key: string) => unknown,
): Record<string, unknown> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));

/** Whether JSON text may hold a whole number that a JavaScript number would round. */
export const mayHoldLongNumber = (json: string): boolean =>
  /(?:^|[\s:,[])-?(?:[\d.]{16}|[\d.]+[eE]\+?\d\d)/.test(json);

function exactNumber(text: string): number | bigint {
  const rounded = Number(text);
  if (Math.abs(rounded) <= Number.MAX_SAFE_INTEGER) return rounded;
  if (/^-?\d+$/.test(text)) return BigInt(text);
  const exact = new Big(text);
  return Math.abs(rounded) < 2 ** 63 && exact.round().eq(exact) ? BigInt(exact.toFixed()) : rounded;
}

/** Whole numbers beyond 2^53 become bigints, so that they keep every digit. */
export function parsePayload(json: string, isExact = mayHoldLongNumber(json)): unknown {
  try {
    return isExact
      ? parse(json, undefined, { parseNumber: exactNumber, onDuplicateKey: ({ newValue }) => newValue })
      : JSON.parse(json);
  } catch (error) {
    throw new PayloadMisfit([], `it is not valid JSON (${failureOf(error).message})`);
  }
}

/** JSON has no word for NaN and the infinities, so they are written as text. */
export const jsonNumber = (value: number): number | string =>
  Number.isFinite(value) ? value : String(value);

/** The shortest digits that give this 32-bit float again, so that 0.1 comes back as 0.1. */
export const jsonFloat = (value: number): number | string =>
  jsonNumber(Number.isFinite(value) ? Number(printFloat(value)) : value);
