import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  outcomes,
  type Ack,
  type AckFilter,
  type FirstUse,
  type StoredAt,
  type Totals,
} from '../../../shared/run/ack';
import { FailureError, type Failure } from '../../../shared/run/failure';
import type { RunProgress } from '../../../shared/run/progress';
import type { CheckResult } from '../../../shared/run/verdict';
import { Slices } from '../system/slices';
import { writeCheckResults } from './checks-file';
import { readChecksum, writeChecksum } from './checksum-file';
import { FilteredRows } from './filtered-rows';
import { damagedFile, diskFailure } from './ledger-failure';
import { writeRecord, type Entry, type StoredRecord } from './record';
import { RecordFile } from './record-file';
import { RowIndex } from './row-index';
import { readRunHeader, writeRunHeader, type RunHeader, type StreamNote } from './run-header';

interface AckPage {
  /** How many rows pass the filter. */
  readonly total: number;
  readonly acks: readonly Ack[];
}

const recordsFile = 'acks.bin';
const checksumFile = 'acks.sum';
/** The send limit of a killed run whose ledger was written before there were send limits. */
export const noSendLimit = Number.MAX_SAFE_INTEGER;
const mostFilters = 4;
const flushAtBytes = 96 * 1024;

/** Every row's outcome, in a folder that only its owner can read. It is a run's history and its resume journal. */
export class Ledger {
  /** Why the disk took no more. What came after is held in memory. */
  failure: Failure | undefined;
  /** No row at this position or after it has been sent, also if the run was killed. */
  sendLimit = 0;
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

  /** Throws `FailureError` for a ledger that is not as its run left it. */
  static async open(directory: string, mode: 'read' | 'append' = 'read'): Promise<Ledger> {
    const header = readRunHeader(directory);
    const path = join(directory, recordsFile);
    if (!existsSync(path)) throw damagedFile(path, 'is missing');
    let ledger: Ledger | undefined;
    try {
      ledger = new Ledger(directory, header, new RecordFile(path, mode));
      await ledger.load();
      if (mode === 'append') ledger.file.truncate();
      return ledger;
    } catch (error) {
      ledger?.close();
      throw error instanceof FailureError ? error : new FailureError(diskFailure(directory, error));
    }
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
    if (this.file.pending.length > 0) this.save();
  }

  /** Call it before sending a row at or past the limit, so that a resume after a kill knows which rows are in doubt. */
  raiseSendLimit(sendLimit: number): void {
    this.sendLimit = sendLimit;
    this.save();
  }

  noteOf(sink: string, { stream, domain }: Omit<StoredAt, 'seq'>): StreamNote | undefined {
    return this.header.streams?.find(
      (note) => note.sink === sink && note.stream === stream && note.domain === domain,
    );
  }

  /** Adds to what is known of a stream. */
  noteStream(note: StreamNote): void {
    const earlier = this.noteOf(note.sink, note);
    const others = this.header.streams?.filter((other) => other !== earlier) ?? [];
    this.changeHeader({ streams: [...others, { ...earlier, ...note }] });
  }

  /** Notes that a further attempt is under way. After a resend of corrected rows, `replay` is that of the corrected job. */
  reopen(replay = this.header.replay): void {
    this.changeHeader({ end: undefined, replay });
  }

  setEnd(end: RunProgress | undefined): void {
    this.changeHeader({ end });
  }

  /** Stores the results of the run's checks. Undefined records that they are still to come. */
  setCheckResults(results: readonly CheckResult[] | undefined): void {
    this.write(() => writeCheckResults(this.directory, results));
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
    for (const { ack } of this.entries()) yield ack;
  }

  ackAt(position: number): Ack | undefined {
    return this.index.states.get(position) === 0 ? undefined : this.entry(position).ack;
  }

  /** Every row's entry in row order, read as it is asked for. */
  *entries(): Generator<Entry> {
    for (let position = 0; position < this.index.length; position++) {
      if (this.index.states.get(position) !== 0) yield this.entry(position);
    }
  }

  ackOf(sink: string, row: number): Ack | undefined {
    return this.entryOf(sink, row)?.ack;
  }

  /** A row that was sent again may be a duplicate of its own first attempt, and is then its own first use. */
  firstUse(sink: string, row: number, among: Ledger = this): FirstUse | undefined {
    const duplicate = this.entryOf(sink, row);
    if (duplicate?.ack.outcome !== 'duplicate') return undefined;
    let first: Entry | undefined;
    for (let position = 0; position < among.index.length && first?.ack.outcome !== 'stored'; position++) {
      if (among.index.seqs.get(position) !== duplicate.ack.seq) continue;
      const entry = among.entry(position);
      const { stream, domain, id } = duplicate.ack;
      if (entry.ack.stream !== stream || entry.ack.domain !== domain || entry.ack.id !== id) continue;
      if (entry.ack.outcome === 'stored' || (!first && entry.ack.attempts)) first = entry;
    }
    return (
      first && { sink: first.ack.sink, row: first.ack.row, samePayload: first.digest === duplicate.digest }
    );
  }

  private async load(): Promise<void> {
    const { file, index, header } = this;
    const checksumPath = join(this.directory, checksumFile);
    const checksum = header.hasChecksum ? readChecksum(checksumPath) : undefined;
    if (header.hasChecksum && !checksum) throw damagedFile(checksumPath, 'is missing or damaged');
    if (checksum) {
      if (file.size < checksum.size) throw damagedFile(file.path, 'was cut short');
      await file.endAt(checksum.size);
      if (file.crc !== checksum.crc) throw damagedFile(file.path, 'was changed');
    }
    const slices = new Slices();
    const rowCount = header.end?.totalRows ?? Infinity;
    let offset = RecordFile.firstOffset;
    for (let record; (record = file.recordAt(offset)); offset += record.size) {
      const { position, sink, row, outcome, seq, count } = record;
      if (sink >= header.sinks.length || count > rowCount) break;
      for (let n = 0; n < count; n++) index.set(position + n, sink, row + n, outcome, seq, offset);
      if (slices.isOver()) await slices.next();
    }
    // Without a checksum, the records' own structure and the totals of the run's end are all the evidence there is.
    if (offset < file.size && !file.isTornAt(offset)) throw damagedFile(file.path, 'was changed');
    const totals = index.totals();
    if (outcomes.some((outcome) => header.end && header.end.totals[outcome] !== totals[outcome]))
      throw damagedFile(file.path, 'was cut short or changed');
    if (!checksum) await file.endAt(offset);
    this.sendLimit = checksum?.sendLimit ?? (header.end ? index.length : noSendLimit);
  }

  /** The records go first, so that the checksum never covers bytes that a kill kept from the disk. */
  private save(): void {
    this.write(() => {
      const { file, sendLimit } = this;
      file.flush();
      writeChecksum(join(this.directory, checksumFile), { size: file.written, crc: file.crc, sendLimit });
    });
  }

  private changeHeader(change: Partial<RunHeader>): void {
    this.header = { ...this.header, ...change, hasChecksum: true };
    this.save();
    this.write(() => writeRunHeader(this.directory, this.header));
  }

  entryOf(sink: string, row: number): Entry | undefined {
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

  /** Nothing is written after a failure, because a journal that lacks some acks must not claim to be whole. */
  private write(action: () => void): void {
    if (this.failure) return;
    try {
      action();
    } catch (error) {
      this.failure = diskFailure(this.directory, error);
    }
  }
}
