import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils';
import { utf8 } from '../schema/java-text';

// Values that look random, and are the same each time for one run and one place in it. Resume and Verify need that.

const digestOf = (key: readonly (string | number)[]): Uint8Array => sha256(utf8(key.join(' ')));

/** A version 4 UUID. */
export function uuidOf(...key: readonly (string | number)[]): string {
  const hex = bytesToHex(digestOf(key));
  const variant = '89ab'.charAt(parseInt(hex.charAt(16), 16) % 4);
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-4${hex.slice(13, 16)}-${variant}${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}

/** From 0 up to 1. */
export function fractionOf(...key: readonly (string | number)[]): number {
  return parseInt(bytesToHex(digestOf(key)).slice(0, 13), 16) / 2 ** 52;
}
