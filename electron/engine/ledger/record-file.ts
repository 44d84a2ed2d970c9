import { closeSync, fstatSync, ftruncateSync, openSync, readSync, writeSync } from 'node:fs';
import { FailureError } from '../../../shared/run/failure';
import { ByteWriter } from '../byte-writer';
import { StoredRecord } from './record';

const signature = Buffer.from('sinkbench acks 1\n');
const blockSize = 256 * 1024;

/** The append-only file of a ledger. Records that are not yet written, or cannot be, are read from memory. */
export class RecordFile {
  static readonly firstOffset = signature.length;

  readonly pending = new ByteWriter();
  private descriptor: number | undefined;
  private written: number;
  private block = Buffer.alloc(0);
  private blockOffset = 0;

  constructor(
    private readonly path: string,
    private mode: 'create' | 'append' | 'read',
  ) {
    const descriptor = this.open();
    this.written = fstatSync(descriptor).size;
    if (mode === 'create') this.pending.append(signature);
    else if (!this.read(0, signature.length).equals(signature)) {
      this.close();
      throw new FailureError({
        code: 'bad-journal',
        message: `${path} is damaged, or was written by another version of Sinkbench.`,
        next: 'Run the job again from its start.',
      });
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

  /** Forgets a torn last record. */
  endAt(offset: number): void {
    if (this.mode === 'append') ftruncateSync(this.open(), offset);
    this.written = offset;
    this.block = Buffer.alloc(0);
  }

  flush(): void {
    const { bytes, length } = this.pending;
    for (let done = 0; done < length;) {
      done += writeSync(this.open(), bytes, done, length - done, this.written + done);
    }
    this.written += length;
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
