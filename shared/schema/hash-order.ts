import { decimalParts } from './big-decimal';
import type { DataType } from './data-type';
import type { Value } from './row';

export function stringHash(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(31, hash) + text.charCodeAt(index)) | 0;
  return hash;
}

const longHash = (value: bigint): number => Number(BigInt.asIntN(32, value ^ (value >> 32n)));

function dateHash(text: string): number {
  const [year = 0, month = 0, day = 0] = text.split('-').map(Number);
  return (year & 0xfffff800) ^ ((year << 11) + (month << 6) + day);
}

function timeHash(text: string): number {
  const [hour, minute, second, fraction = ''] = text.split(/[:.]/);
  const seconds = Number(hour) * 3600 + Number(minute) * 60 + Number(second);
  return longHash(BigInt(`${seconds}${fraction.padEnd(9, '0')}`));
}

function decimalHash(text: string): number {
  const { unscaled, scale } = decimalParts(text) ?? { unscaled: 0n, scale: 0 };
  const hashWords = (magnitude: bigint): number =>
    magnitude === 0n
      ? 0
      : (Math.imul(31, hashWords(magnitude >> 32n)) + Number(BigInt.asIntN(32, magnitude))) | 0;
  return (Math.imul(31, unscaled < 0n ? -hashWords(-unscaled) : hashWords(unscaled)) + scale) | 0;
}

const bits = new DataView(new ArrayBuffer(8));

function hashCode(key: Value, type: DataType): number {
  const text = String(key);
  switch (type.kind) {
    case 'string':
      return stringHash(text);
    case 'boolean':
      return key ? 1231 : 1237;
    case 'tinyint':
    case 'smallint':
    case 'int':
      return Number(key);
    case 'bigint':
      return longHash(BigInt(text));
    case 'float':
      bits.setFloat32(0, Number(key));
      return bits.getInt32(0);
    case 'double':
      bits.setFloat64(0, Number(key));
      return bits.getInt32(0) ^ bits.getInt32(4);
    case 'decimal':
      return decimalHash(text);
    case 'date':
      return dateHash(text);
    case 'time':
      return timeHash(text);
    case 'timestamp':
      return dateHash(text.slice(0, 10)) ^ timeHash(text.slice(11));
    default:
      return 0;
  }
}

/** The order in which a Java `HashMap` gives back items that were put into it in this order. */
export function inHashOrder<Item>(items: readonly Item[], hashOf: (item: Item) => number): Item[] {
  let slots = 16;
  while (items.length > slots * 0.75) slots *= 2;
  return items
    .map((item) => {
      const hash = hashOf(item);
      return { item, slot: (hash ^ (hash >>> 16)) & (slots - 1) };
    })
    .sort((a, b) => a.slot - b.slot)
    .map(({ item }) => item);
}

/** A map value with its entries in the order that SeaTunnel sends them. */
export function hashOrderedMap(map: ReadonlyMap<Value, Value>, keyType: DataType): ReadonlyMap<Value, Value> {
  return map.size < 2 ? map : new Map(inHashOrder([...map], ([key]) => hashCode(key, keyType)));
}
