import { crc32 } from 'node:zlib';
import { maskValues } from '../../../shared/job/secrets/secrets';
import type { Message } from '../../../shared/message/message';
import { outcomes, type Ack } from '../../../shared/run/ack';
import type { ByteWriter } from '../system/byte-writer';

/** An ack with what the ledger keeps beside it. */
export interface Entry {
  /** The row's place in the whole run, from 0. A later entry for a position replaces an earlier one. */
  readonly position: number;
  readonly ack: Ack;
  /** CRC-32 of the payload. */
  readonly digest: number;
}

/** Where each little-endian field of a record starts. Subject, id, stream and JSON details follow, in UTF-8. */
const at = {
  size: 0,
  position: 4,
  row: 8,
  count: 12,
  digest: 16,
  latency: 20,
  seq: 24,
  subjectSize: 32,
  idSize: 36,
  streamSize: 40,
  sink: 44,
  outcome: 46,
  texts: 47,
} as const;

const absent = -1;
const openingBrace = 0x7b;

let lastDomain = { domain: '', details: '' };

/** Every ack of a server with a domain has these details, so they are not serialized anew for each. */
function domainDetails(domain: string): string {
  if (lastDomain.domain !== domain) lastDomain = { domain, details: JSON.stringify({ domain }) };
  return lastDomain.details;
}

/** A record with a `count` above 1 stands for that many consecutive rows. */
export function writeRecord(
  out: ByteWriter,
  { position, ack, digest }: Entry,
  sink: number,
  count: number,
): void {
  const start = out.length;
  out.reserve(at.texts);
  out.length += at.texts;
  const subjectSize = ack.subject === null ? absent : out.text(ack.subject);
  const idSize = ack.id === null ? absent : out.text(ack.id);
  const streamSize = ack.stream === undefined ? absent : out.text(ack.stream);
  const { error, deadLetter, attempts, domain, mayBeStoredTwice, sourceRow } = ack;
  if (error || attempts || mayBeStoredTwice || (sourceRow && domain !== undefined))
    out.text(JSON.stringify({ error, deadLetter, attempts, domain, mayBeStoredTwice, sourceRow }));
  else if (sourceRow) out.text(`{"sourceRow":${sourceRow}}`);
  else if (domain !== undefined) out.text(domainDetails(domain));
  const { view } = out;
  view.setUint32(start + at.size, out.length - start, true);
  view.setUint32(start + at.position, position, true);
  view.setUint32(start + at.row, ack.row, true);
  view.setUint32(start + at.count, count, true);
  view.setUint32(start + at.digest, digest, true);
  view.setInt32(
    start + at.latency,
    ack.latencyMs === undefined ? absent : Math.min(Math.round(ack.latencyMs * 1000), 2 ** 31 - 1),
    true,
  );
  view.setFloat64(start + at.seq, ack.seq ?? 0, true);
  view.setInt32(start + at.subjectSize, subjectSize, true);
  view.setInt32(start + at.idSize, idSize, true);
  view.setInt32(start + at.streamSize, streamSize, true);
  view.setUint16(start + at.sink, sink, true);
  view.setUint8(start + at.outcome, outcomes.indexOf(ack.outcome));
}

/** A record in a buffer. Its fields are read only when asked for. */
export class StoredRecord {
  constructor(
    private readonly bytes: Buffer,
    private readonly start: number,
  ) {}

  /** How many bytes the record needs, as far as those at hand can tell. */
  get size(): number {
    return this.bytes.length - this.start < at.texts ? at.texts : this.whole(at.size);
  }

  get isSound(): boolean {
    const { bytes, start, size } = this;
    if (size < at.texts || this.outcome >= outcomes.length || this.count === 0) return false;
    const textSize = (field: number): number => Math.max(0, bytes.readInt32LE(start + field));
    const detailsAt = at.texts + textSize(at.subjectSize) + textSize(at.idSize) + textSize(at.streamSize);
    return detailsAt === size || (detailsAt < size && bytes[start + detailsAt] === openingBrace);
  }

  get position(): number {
    return this.whole(at.position);
  }

  get row(): number {
    return this.whole(at.row);
  }

  get count(): number {
    return this.whole(at.count);
  }

  get sink(): number {
    return this.bytes.readUInt16LE(this.start + at.sink);
  }

  get outcome(): number {
    return this.bytes.readUInt8(this.start + at.outcome);
  }

  get seq(): number {
    return this.bytes.readDoubleLE(this.start + at.seq);
  }

  entry(position: number, sinks: readonly string[]): Entry {
    const { bytes, start, seq } = this;
    let next = start + at.texts;
    const text = (field: number): string | null => {
      const size = bytes.readInt32LE(start + field);
      return size === absent ? null : bytes.toString('utf8', next, (next += size));
    };
    const ack: { -readonly [Key in keyof Ack]: Ack[Key] } = {
      sink: sinks[this.sink] ?? '',
      row: this.row + position - this.position,
      subject: text(at.subjectSize),
      id: text(at.idSize),
      outcome: outcomes[this.outcome] ?? 'unknown',
    };
    const stream = text(at.streamSize);
    const latency = bytes.readInt32LE(start + at.latency);
    if (stream !== null) ack.stream = stream;
    if (seq > 0) ack.seq = seq;
    if (latency !== absent) ack.latencyMs = latency / 1000;
    if (next < start + this.size)
      Object.assign(ack, JSON.parse(bytes.toString('utf8', next, start + this.size)));
    return { position, ack, digest: this.whole(at.digest) };
  }

  /** Whether the subject, id, stream or error code holds a lower-case text. */
  mentions(sought: string): boolean {
    const { bytes, start } = this;
    const texts = bytes.toString('utf8', start + at.texts, start + this.size);
    // Most rows are settled here, without being taken apart.
    const found = texts.toLowerCase().indexOf(sought);
    if (found < 0) return false;
    const isAscii = texts.length === this.size - at.texts;
    const subjectEnd = Math.max(0, bytes.readInt32LE(start + at.subjectSize));
    const fieldEnd = found < subjectEnd ? subjectEnd : subjectEnd + bytes.readInt32LE(start + at.idSize);
    if (isAscii && found + sought.length <= fieldEnd) return true;
    const { subject, id, stream, error } = this.entry(this.position, []).ack;
    return [subject, id, stream, error?.code].some((field) => field?.toLowerCase().includes(sought));
  }

  private whole(field: number): number {
    return this.bytes.readUInt32LE(this.start + field);
  }
}

/** Whether a row's message is still the one that it was acked for. Its ack has `secrets` masked. */
export function wasSent(
  { ack, digest }: Entry,
  { subject, id, data }: Message,
  secrets: readonly string[] = [],
): boolean {
  return (
    ack.subject === maskValues(subject, secrets) &&
    (id === null || maskValues(id, secrets) === ack.id) &&
    digest === crc32(data)
  );
}
