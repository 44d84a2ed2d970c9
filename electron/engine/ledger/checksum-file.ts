import { closeSync, constants, openSync, readFileSync, writeSync } from 'node:fs';

/** What the records file must hold, and how far the run may have gone beyond it. */
export interface Checksum {
  /** The number of bytes that were written whole. */
  readonly size: number;
  /** CRC-32 of those bytes. */
  readonly crc: number;
  /** No row at this position or after it has been sent. */
  readonly sendLimit: number;
}

const layout = /^sinkbench checksum 1 (\d{16}) (\d{16}) (\d{16})\n$/;

/** Undefined when the file is missing or damaged. */
export function readChecksum(path: string): Checksum | undefined {
  try {
    const match = layout.exec(readFileSync(path, 'latin1'));
    return match ? { size: Number(match[1]), crc: Number(match[2]), sendLimit: Number(match[3]) } : undefined;
  } catch {
    return undefined;
  }
}

/** The line has a fixed length and is overwritten in place, so a kill cannot leave half of it and a full disk still takes it. */
export function writeChecksum(path: string, { size, crc, sendLimit }: Checksum): void {
  const numbers = [size, crc, sendLimit].map((value) => String(value).padStart(16, '0'));
  const descriptor = openSync(path, constants.O_WRONLY | constants.O_CREAT, 0o600);
  try {
    writeSync(descriptor, `sinkbench checksum 1 ${numbers.join(' ')}\n`);
  } finally {
    closeSync(descriptor);
  }
}
