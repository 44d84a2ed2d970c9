import type { PendingPublish } from './pending-publish';

/** Lets one row of each lane fly at a time. The others wait behind it, in row order. */
export class Lanes {
  waiting = 0;
  private readonly lastOf = new Map<string, PendingPublish>();

  /** Returns whether the row may go now. */
  enter(pending: PendingPublish): boolean {
    const { lane } = pending.outgoing;
    if (lane === undefined) return true;
    const ahead = this.lastOf.get(lane);
    this.lastOf.set(lane, pending);
    if (!ahead) return true;
    ahead.nextInLane = pending;
    this.waiting++;
    return false;
  }

  /** Returns the row whose turn it now is. */
  leave({ outgoing: { lane }, nextInLane }: PendingPublish): PendingPublish | undefined {
    if (nextInLane) this.waiting--;
    else if (lane !== undefined) this.lastOf.delete(lane);
    return nextInLane;
  }
}
