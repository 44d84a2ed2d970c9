import type { Outgoing } from '../../../shared/message/message';
import { failureOf, type Failure } from '../../../shared/run/failure';
import type { Feed } from '../sources/feed';
import type { PendingPublish } from './pending-publish';
import type { RowSupply } from './publisher';

/** Holds one batch of a feed at a time. */
export class FeedReader implements RowSupply {
  taken = 0;
  lastRow = 0;
  /** Why the feed ended early. */
  failure: Failure | undefined;
  private readonly closing = new AbortController();
  private batches: AsyncIterator<readonly Outgoing[]> | undefined;
  private batch: readonly Outgoing[] = [];
  private next = 0;
  private done = false;
  private reading: Promise<void> | undefined;

  constructor(
    private readonly feed: Feed,
    private readonly pendingOf: (outgoing: Outgoing) => PendingPublish,
  ) {}

  get hasRow(): boolean {
    return this.next < this.batch.length;
  }

  get isExhausted(): boolean {
    return this.done && !this.hasRow;
  }

  take(): PendingPublish | undefined {
    const outgoing = this.batch[this.next];
    if (!outgoing) return undefined;
    this.next++;
    this.taken++;
    this.lastRow = outgoing.row;
    return this.pendingOf(outgoing);
  }

  refill(onNews: () => void): void {
    if (!this.reading && !this.done) void this.read().then(onNews);
  }

  /** Waits for the next batch. Call it only when the last one is used up. */
  read(): Promise<void> {
    return (this.reading ??= this.pull().finally(() => (this.reading = undefined)));
  }

  /** Lets the feed release what it holds. A read under way is not waited for, since a live feed may never answer. */
  async close(): Promise<void> {
    this.done = true;
    this.closing.abort();
    const returned = this.batches?.return?.().catch((error: unknown) => (this.failure ??= failureOf(error)));
    if (!this.reading) await returned;
  }

  private async pull(): Promise<void> {
    try {
      this.batches ??= this.feed.batches(this.closing.signal)[Symbol.asyncIterator]();
      const result = await this.batches.next();
      if (result.done || this.done) this.done = true;
      else [this.batch, this.next] = [result.value, 0];
    } catch (error) {
      if (!this.done) this.failure = failureOf(error);
      this.done = true;
    }
  }
}
