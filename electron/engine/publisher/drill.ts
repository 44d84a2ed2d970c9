import type { RunOptions } from '../../../shared/job/bench';
import type { Ack } from '../../../shared/run/ack';
import type { DrillReport } from '../../../shared/run/progress';
import type { Stored } from '../nats/reply';

/** The lost-ack drill: which acks to discard, and what sending those rows again did. */
export class Drill {
  private droppedAcks = 0;
  private storedTwice = 0;

  constructor(private readonly options: RunOptions) {}

  /** Depends on the seed and the position alone, so the window and the order of acks change nothing. */
  drops(position: number): boolean {
    const { dropAcks, seed } = this.options;
    if (dropAcks === 0) return false;
    let bits = Math.imul(seed, 0x9e3779b1) + position;
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32 < dropAcks;
  }

  note(dropped: Stored, final: Ack): void {
    this.droppedAcks++;
    if (!dropped.duplicate && final.outcome === 'stored') this.storedTwice++;
  }

  report(): DrillReport | undefined {
    return this.options.dropAcks === 0
      ? undefined
      : { droppedAcks: this.droppedAcks, storedTwice: this.storedTwice };
  }
}
