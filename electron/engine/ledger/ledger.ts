import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { maskValues } from '../../../shared/job/secrets';
import type { Message } from '../../../shared/message/message';
import { outcomes, type Ack, type AckFilter, type FirstUse, type Totals } from '../../../shared/run/ack';
import { FailureError, type Failure } from '../../../shared/run/failure';
import type { RunProgress } from '../../../shared/run/progress';
import { isDiskFull } from '../disk-full';
import { Slices } from '../slices';
import { FilteredRows } from './filtered-rows';
import { writeRecord, type Entry, type StoredRecord } from './record';
import { RecordFile } from './record-file';
import { RowIndex } from './row-index';
import { readRunHeader, writeRunHeader, type RunHeader } from './run-header';

interface AckPage {
  /** How many rows pass the filter. */
  readonly total: number;
  readonly acks: readonly Ack[];
}

const recordsFile = 'acks.bin';
const mostFilters = 4;
const flushAtBytes = 96 * 1024;

/** Every row's outcome, in a folder that only its owner can read. It is a run's history and its resume journal. */
export class Ledger {
  /** Why the disk took no more. What came after is held in memory. */
  failure: Failure | undefined;
  private readonly index = new RowIndex();
  private recentFilters = new Map<string, FilteredRows>();

  private constructor(
    readonly directory: string,
    public header: RunHeader,
    private readonly file: RecordFile,
  ) {}

  static create(directory: string, header: RunHeader): Ledger {
    let ledger: Ledger;
    try {
      mkdirSync(directory, { recursive: true, mode: 0o700 });
      ledger = new Ledger(directory, header, new RecordFile(join(directory, recordsFile), 'create'));
    } catch (error) {
      throw new FailureError(diskFailure(directory, error));
    }
    ledger.setEnd(undefined);
    if (!ledger.failure) return ledger;
    ledger.close();
    throw new FailureError(ledger.failure);
  }

  static async open(directory: string, mode: 'read' | 'append' = 'read'): Promise<Ledger> {
    const ledger = new Ledger(
      directory,
      readRunHeader(directory),
      new RecordFile(join(directory, recordsFile), mode),
    );
    const { file, index } = ledger;
    const slices = new Slices();
    let offset = RecordFile.firstOffset;
    for (let record; (record = file.recordAt(offset)); offset += record.size) {
      const { position, sink, row, outcome, seq, count } = record;
      for (let n = 0; n < count; n++) index.set(position + n, sink, row + n, outcome, seq, offset);
      if (slices.isOver()) await slices.next();
    }
    file.endAt(offset);
    return ledger;
  }

  /** With a `count`, the entry also stands for the rows that follow it. */
  append(entry: Entry, sink: number, count = 1): void {
    const { position, ack } = entry;
    const offset = this.file.size;
    const outcome = outcomes.indexOf(ack.outcome);
    writeRecord(this.file.pending, entry, sink, count);
    for (let n = 0; n < count; n++)
      this.index.set(position + n, sink, ack.row + n, outcome, ack.seq ?? 0, offset);
    if (this.file.pending.length >= flushAtBytes) this.flush();
  }

  flush(): void {
    if (!this.failure) this.write(() => this.file.flush());
  }

  /** Notes how the run ended, or with nothing that it is under way. */
  setEnd(end: RunProgress | undefined): void {
    this.header = { ...this.header, end };
    this.flush();
    // A journal that lacks some acks must not claim to be whole.
    if (this.failure) return;
    this.write(() => writeRunHeader(this.directory, this.header));
  }

  /** Releases the file. A later read opens it again. */
  close(): void {
    this.file.close();
  }

  /** The last position with an outcome other than `unsent`, or -1. */
  lastTried(): number {
    const unsent = outcomes.indexOf('unsent') + 1;
    let position = this.index.length - 1;
    while (position >= 0 && this.index.states.get(position) === unsent) position--;
    return position;
  }

  totals(): Totals {
    return this.index.totals();
  }

  /** The rows that pass a filter, in row order. A new search reads the file once, in slices. */
  async page(filter: AckFilter, offset: number, limit: number): Promise<AckPage> {
    const rows = await this.filtered(filter);
    return { total: rows.total, acks: rows.slice(offset, limit).map((position) => this.entry(position).ack) };
  }

  async count(filter: AckFilter): Promise<number> {
    return (await this.filtered(filter)).total;
  }

  /** Where a row stands among those that pass a filter. */
  async placeOf(filter: AckFilter, sink: string, row: number): Promise<number | undefined> {
    const position = this.index.positionOf(this.header.sinks.indexOf(sink), row);
    return position === undefined ? undefined : (await this.filtered(filter)).placeOf(position);
  }

  /** Every ack in row order, read as it is asked for. */
  *acks(): Generator<Ack> {
    for (let position = 0; position < this.index.length; position++) {
      const ack = this.ackAt(position);
      if (ack) yield ack;
    }
  }

  ackAt(position: number): Ack | undefined {
    return this.index.states.get(position) === 0 ? undefined : this.entry(position).ack;
  }

  /** The last row of a sink that has a sequence. */
  lastConfirmed(sink: string): Ack | undefined {
    const sinkIndex = this.header.sinks.indexOf(sink);
    for (let position = this.index.length - 1; position >= 0; position--) {
      if (this.index.seqs.get(position) > 0 && this.index.sinks.get(position) === sinkIndex)
        return this.ackAt(position);
    }
    return undefined;
  }

  ackOf(sink: string, row: number): Ack | undefined {
    return this.entryOf(sink, row)?.ack;
  }

  /** Whether a row's message is still the one that it was acked for. Its ack has `secrets` masked. */
  wasSent(
    sink: string,
    row: number,
    { subject, id, data }: Message,
    secrets: readonly string[] = [],
  ): boolean {
    const entry = this.entryOf(sink, row);
    return (
      entry?.ack.subject === maskValues(subject, secrets) &&
      (id === null || maskValues(id, secrets) === entry.ack.id) &&
      entry.digest === crc32(data)
    );
  }

  /** A row that was sent again may be a duplicate of its own first attempt, and is then its own first use. */
  firstUse(sink: string, row: number, among: Ledger = this): FirstUse | undefined {
    const duplicate = this.entryOf(sink, row);
    if (duplicate?.ack.outcome !== 'duplicate') return undefined;
    let first: Entry | undefined;
    for (let position = 0; position < among.index.length && first?.ack.outcome !== 'stored'; position++) {
      if (among.index.seqs.get(position) !== duplicate.ack.seq) continue;
      const entry = among.entry(position);
      if (entry.ack.stream !== duplicate.ack.stream || entry.ack.id !== duplicate.ack.id) continue;
      if (entry.ack.outcome === 'stored' || (!first && entry.ack.attempts)) first = entry;
    }
    return (
      first && { sink: first.ack.sink, row: first.ack.row, samePayload: first.digest === duplicate.digest }
    );
  }

  private entryOf(sink: string, row: number): Entry | undefined {
    const position = this.index.positionOf(this.header.sinks.indexOf(sink), row);
    return position === undefined ? undefined : this.entry(position);
  }

  private entry(position: number): Entry {
    return this.record(position).entry(position, this.header.sinks);
  }

  private record(position: number): StoredRecord {
    const record = this.file.recordAt(this.index.offsets.get(position));
    if (record) return record;
    throw new FailureError(diskFailure(this.directory, new Error('it was changed from outside')));
  }

  private async filtered(filter: AckFilter): Promise<FilteredRows> {
    const key = `${filter.outcomes.join()} ${filter.search}`;
    const rows =
      this.recentFilters.get(key) ??
      new FilteredRows(this.index, filter, (position, sought) => this.record(position).mentions(sought));
    const others = [...this.recentFilters].filter(([other]) => other !== key);
    this.recentFilters = new Map([...others.slice(1 - mostFilters), [key, rows]]);
    await rows.catchUp();
    return rows;
  }

  private write(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.failure = diskFailure(this.directory, error);
    }
  }
}

function diskFailure(directory: string, error: unknown): Failure {
  const { message } = error as Error;
  return isDiskFull(error)
    ? {
        code: 'disk-full',
        message: `There is no room left for the run's ledger in ${directory}.`,
        next: 'Free some space, then resume the run.',
      }
    : {
        code: 'ledger-unwritable',
        message: `The run's ledger in ${directory} cannot be kept: ${message}.`,
        next: 'Check that the folder can be written to.',
      };
}
