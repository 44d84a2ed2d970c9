import type { Flight } from './flight';

/** Lets one row of each lane fly at a time. The others wait behind it, in row order. */
export class Lanes {
  waiting = 0;
  private readonly lastOf = new Map<string, Flight>();

  /** Returns whether the row may go now. */
  enter(flight: Flight): boolean {
    const { lane } = flight.outgoing;
    if (lane === undefined) return true;
    const ahead = this.lastOf.get(lane);
    this.lastOf.set(lane, flight);
    if (!ahead) return true;
    ahead.nextInLane = flight;
    this.waiting++;
    return false;
  }

  /** Returns the row whose turn it now is. */
  leave({ outgoing: { lane }, nextInLane }: Flight): Flight | undefined {
    if (nextInLane) this.waiting--;
    else if (lane !== undefined) this.lastOf.delete(lane);
    return nextInLane;
  }
}
