import type { RunOptions } from '../../../shared/job/bench';
import type { Ack } from '../../../shared/run/ack';
import type { DrillCounts, DrillReport } from '../../../shared/run/progress';
import type { Stored } from '../nats/reply';

/** The lost-ack drill: which acks to discard, and what sending those rows again did. */
export class Drill {
  private readonly sinks: Record<string, DrillCounts> = {};

  constructor(private readonly options: RunOptions) {}

  /** Depends on the seed and the row's number alone, so the window and the order of acks change nothing. */
  drops(row: number): boolean {
    const { dropAcks, seed } = this.options;
    if (dropAcks === 0) return false;
    let bits = Math.imul(seed, 0x9e3779b1) + row;
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32 < dropAcks;
  }

  note(dropped: Stored, { sink, outcome }: Ack): void {
    const { droppedAcks = 0, storedTwice = 0 } = this.sinks[sink] ?? {};
    const isStoredTwice = !dropped.duplicate && outcome === 'stored';
    this.sinks[sink] = { droppedAcks: droppedAcks + 1, storedTwice: storedTwice + Number(isStoredTwice) };
  }

  report(): DrillReport | undefined {
    if (this.options.dropAcks === 0) return undefined;
    const total = (key: keyof DrillCounts): number =>
      Object.values(this.sinks).reduce((sum, counts) => sum + counts[key], 0);
    return { droppedAcks: total('droppedAcks'), storedTwice: total('storedTwice'), sinks: { ...this.sinks } };
  }
}
