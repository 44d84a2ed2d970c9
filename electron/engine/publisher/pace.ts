/** Timers fire late. Making up this much keeps the rate true, with no burst after a pause or an outage. */
const catchUpMs = 20;
const longestWaitMs = 60_000;

/** Spaces rows evenly at a rate a second. */
export class Pace {
  private dueAt: number | undefined;

  constructor(private readonly rate: number) {}

  /** Returns 0 and counts a row when one may go, else the milliseconds to wait. */
  take(): number {
    if (this.rate === 0) return 0;
    const now = performance.now();
    const dueAt = this.dueAt ?? now;
    if (dueAt > now) return Math.min(dueAt - now, longestWaitMs);
    this.dueAt = Math.max(dueAt, now - catchUpMs) + 1000 / this.rate;
    return 0;
  }
}
