import type { Ack } from '../../../shared/run/ack';
import type { OrderReport } from '../../../shared/run/progress';
import { ownCopy } from '../system/own-copy';

const mostExamples = 20;
const seqsPerWord = 30;

interface StreamOrder {
  readonly lastSeqOfKey: Map<string, number>;
  /** A bit for each sequence that a row of this run has. */
  readonly taken: Map<number, number>;
}

/** Compares the sequences that each key's rows got. Sequences of different streams say nothing about order. */
export class KeyOrder {
  private readonly streams = new Map<string, StreamOrder>();
  private readonly disordered = new Set<string>();
  private readonly examples: OrderReport['examples'][number][] = [];

  /** Takes each key's acks in row order. */
  note(key: string, { sink, row, stream, seq }: Ack): void {
    if (seq === undefined || stream === undefined) return;
    const { lastSeqOfKey, taken } = this.orderOf(`${sink} ${stream}`);
    const word = Math.floor(seq / seqsPerWord);
    const bits = taken.get(word) ?? 0;
    const bit = 1 << (seq % seqsPerWord);
    // A row that repeats an id of this run has no place of its own. Any other duplicate was stored earlier, at `seq`.
    if (bits & bit) return;
    taken.set(word, bits | bit);
    const afterSeq = lastSeqOfKey.get(key) ?? 0;
    if (seq > afterSeq) lastSeqOfKey.set(afterSeq === 0 ? ownCopy(key) : key, seq);
    else if (!this.disordered.has(key)) {
      this.disordered.add(key);
      if (this.examples.length < mostExamples) this.examples.push({ key, sink, row, stream, seq, afterSeq });
    }
  }

  report(): OrderReport | undefined {
    if (this.streams.size === 0) return undefined;
    return { keysOutOfOrder: this.disordered.size, examples: [...this.examples] };
  }

  private orderOf(stream: string): StreamOrder {
    let order = this.streams.get(stream);
    if (!order) this.streams.set(stream, (order = { lastSeqOfKey: new Map(), taken: new Map() }));
    return order;
  }
}
