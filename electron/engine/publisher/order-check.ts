import type { Ack } from '../../../shared/run/ack';
import type { OrderReport } from '../../../shared/run/progress';

const mostExamples = 20;

/** Compares the sequences that each key's rows got. Sequences of different streams say nothing about order. */
export class OrderCheck {
  private readonly lastSeqs = new Map<string, Map<string, number>>();
  private readonly disordered = new Set<string>();
  private readonly examples: OrderReport['examples'][number][] = [];

  /** Takes each key's acks in row order. */
  note(key: string, { sink, row, outcome, stream, seq, attempts }: Ack): void {
    // The sequence of a duplicate is another row's, unless the row met its own first attempt.
    if (seq === undefined || stream === undefined || (outcome === 'duplicate' && !attempts)) return;
    const place = `${sink} ${stream}`;
    const lastSeqs = this.lastSeqs.get(place) ?? new Map<string, number>();
    this.lastSeqs.set(place, lastSeqs);
    const afterSeq = lastSeqs.get(key) ?? 0;
    if (seq >= afterSeq) lastSeqs.set(key, seq);
    else if (!this.disordered.has(key)) {
      this.disordered.add(key);
      if (this.examples.length < mostExamples) this.examples.push({ key, sink, row, stream, seq, afterSeq });
    }
  }

  report(): OrderReport | undefined {
    return this.lastSeqs.size === 0
      ? undefined
      : { keysOutOfOrder: this.disordered.size, examples: [...this.examples] };
  }
}
