import { closeSync, fstatSync, ftruncateSync, openSync, readSync, writeSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { ByteWriter } from '../system/byte-writer';
import { Slices } from '../system/slices';
import { damagedFile } from './ledger-failure';
import { StoredRecord } from './record';

const signature = Buffer.from('sinkbench acks 1\n');
const blockSize = 256 * 1024;

/** The append-only file of a ledger. Records that are not yet written, or cannot be, are read from memory. */
export class RecordFile {
  static readonly firstOffset = signature.length;

  readonly pending = new ByteWriter();
  /** The number of bytes on disk. */
  written: number;
  /** CRC-32 of those bytes, once `endAt` has read them. */
  crc = 0;
  private descriptor: number | undefined;
  private block = Buffer.alloc(0);
  private blockOffset = 0;

  constructor(
    readonly path: string,
    private mode: 'create' | 'append' | 'read',
  ) {
    const descriptor = this.open();
    this.written = fstatSync(descriptor).size;
    if (mode === 'create') this.pending.append(signature);
    else if (!this.read(0, signature.length).equals(signature)) {
      this.close();
      throw damagedFile(path, 'is damaged, or was written by another version of Sinkbench');
    }
  }

  get size(): number {
    return this.written + this.pending.length;
  }

  /** Undefined at the end, and for a record that a kill cut short. */
  recordAt(offset: number): StoredRecord | undefined {
    if (offset >= this.size) return undefined;
    if (offset >= this.written) return new StoredRecord(this.pending.bytes, offset - this.written);
    for (;;) {
      const start = offset - this.blockOffset;
      const record = new StoredRecord(this.block, start);
      const size = start < 0 ? 1 : record.size;
      if (start >= 0 && start + size <= this.block.length) return record.isSound ? record : undefined;
      if (offset + size > this.written) return undefined;
      // Neighbouring rows settle out of order, so a block also reaches a little way back.
      const from = Math.max(0, offset - blockSize / 4);
      const length = Math.min(offset + Math.max(size, blockSize), this.written) - from;
      this.block = this.read(from, length);
      this.blockOffset = from;
      if (this.block.length < length) return undefined;
    }
  }

  /** Whether the bytes from `offset` on are less than the record that they begin, as a kill leaves them. */
  isTornAt(offset: number): boolean {
    return offset + new StoredRecord(this.read(offset, blockSize), 0).size > this.written;
  }

  /** Ignores what follows `offset`, and takes the checksum of what comes before it. */
  async endAt(offset: number): Promise<void> {
    this.written = offset;
    this.block = Buffer.alloc(0);
    this.crc = 0;
    const slices = new Slices();
    for (let from = 0; from < offset; from += blockSize) {
      this.crc = crc32(this.read(from, Math.min(blockSize, offset - from)), this.crc);
      if (slices.isOver()) await slices.next();
    }
  }

  /** Removes from the disk what `endAt` left out. */
  truncate(): void {
    ftruncateSync(this.open(), this.written);
  }

  flush(): void {
    const { bytes, length } = this.pending;
    for (let done = 0; done < length;) {
      done += writeSync(this.open(), bytes, done, length - done, this.written + done);
    }
    this.written += length;
    this.crc = crc32(bytes.subarray(0, length), this.crc);
    this.pending.length = 0;
  }

  /** A later read opens the file again. */
  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
    this.mode = 'read';
  }

  private open(): number {
    const flags = { create: 'w+', append: 'r+', read: 'r' }[this.mode];
    return (this.descriptor ??= openSync(this.path, flags, 0o600));
  }

  private read(offset: number, length: number): Buffer<ArrayBuffer> {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(this.open(), bytes, 0, length, offset));
  }
}
