import { outcomes, type Totals } from '../../../shared/run/ack';

export const blockSize = 1024;

const pageBits = 16;
const pageSize = 1 << pageBits;

/** A list of numbers that grows without copying. A place never set holds 0. */
class Column {
  private readonly pages: (Uint8Array | Uint16Array | Uint32Array | Float64Array)[] = [];

  constructor(private readonly Page: new (size: number) => Column['pages'][number]) {}

  get(index: number): number {
    return this.pages[index >>> pageBits]?.[index & (pageSize - 1)] ?? 0;
  }

  set(index: number, value: number): void {
    (this.pages[index >>> pageBits] ??= new this.Page(pageSize))[index & (pageSize - 1)] = value;
  }
}

/** What the ledger holds in memory for each position: 23 bytes, whatever the row's size. */
export class RowIndex {
  /** One more than the last position that has an outcome. */
  length = 0;
  /** 0 while the row has no outcome, else one more than its place in `outcomes`. */
  readonly states = new Column(Uint8Array);
  readonly offsets = new Column(Float64Array);
  readonly seqs = new Column(Float64Array);
  /** Counts the changes to each block of positions. */
  readonly blockVersions = new Column(Uint32Array);
  private readonly rows = new Column(Uint32Array);
  readonly sinks = new Column(Uint16Array);
  private readonly counts = new Float64Array(outcomes.length + 1);

  set(position: number, sink: number, row: number, outcome: number, seq: number, offset: number): void {
    const earlier = this.states.get(position);
    this.counts[earlier] = (this.counts[earlier] ?? 0) - 1;
    this.counts[outcome + 1] = (this.counts[outcome + 1] ?? 0) + 1;
    this.states.set(position, outcome + 1);
    this.offsets.set(position, offset);
    this.seqs.set(position, seq);
    this.rows.set(position, row);
    this.sinks.set(position, sink);
    const block = Math.floor(position / blockSize);
    this.blockVersions.set(block, this.blockVersions.get(block) + 1);
    if (position >= this.length) this.length = position + 1;
  }

  totals(): Totals {
    return Object.fromEntries(outcomes.map((outcome, index) => [outcome, this.counts[index + 1]])) as Totals;
  }

  /** Positions ascend by sink and then by row, with gaps where rows are still in flight. */
  positionOf(sink: number, row: number): number | undefined {
    let low = 0;
    let high = this.length - 1;
    while (low <= high) {
      const middle = (low + high) >>> 1;
      let known = middle;
      while (known <= high && this.states.get(known) === 0) known++;
      const order = known > high ? 1 : this.sinks.get(known) - sink || this.rows.get(known) - row;
      if (order === 0) return known;
      if (order < 0) low = known + 1;
      else high = middle - 1;
    }
    return undefined;
  }
}
