import type { PendingPublish } from './pending-publish';

/** How far the publisher reads past rows that wait for their lane, to find rows of other lanes. */
const mostWaitingRows = 16_384;
const mostWaitingBytes = 16 * 2 ** 20;

/** Lets one row of each lane fly at a time. The others wait behind it, in row order. */
export class Lanes {
  private waitingRows = 0;
  private waitingBytes = 0;
  private readonly lastOf = new Map<string, PendingPublish>();

  get isFull(): boolean {
    return this.waitingRows >= mostWaitingRows || this.waitingBytes >= mostWaitingBytes;
  }

  /** Returns whether the row may go now. */
  enter(pending: PendingPublish): boolean {
    const { lane } = pending.outgoing;
    if (lane === undefined) return true;
    const ahead = this.lastOf.get(lane);
    this.lastOf.set(lane, pending);
    if (!ahead) return true;
    ahead.nextInLane = pending;
    this.waitingRows++;
    this.waitingBytes += pending.bytes;
    return false;
  }

  /** Returns the row whose turn it now is. */
  leave({ outgoing: { lane }, nextInLane }: PendingPublish): PendingPublish | undefined {
    if (nextInLane) {
      this.waitingRows--;
      this.waitingBytes -= nextInLane.bytes;
    } else if (lane !== undefined) this.lastOf.delete(lane);
    return nextInLane;
  }
}
