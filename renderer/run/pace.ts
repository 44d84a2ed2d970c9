import { triedIn } from '../../shared/run/ack';
import type { RunProgress } from '../../shared/run/progress';

interface Pace {
  /** Rows that were sent or failed. */
  readonly tried: number;
  /** Rows a second over the run so far. */
  readonly rate: number;
  /** Undefined unless the run is going, and has gone long enough to tell. */
  readonly leftMs?: number;
}

export function paceOf({ state, totals, totalRows, elapsedMs, keptRows = 0 }: RunProgress): Pace {
  const tried = triedIn(totals);
  const rate = elapsedMs > 0 ? (1000 * (tried - keptRows)) / elapsedMs : 0;
  const canTell = state === 'publishing' && totalRows !== undefined && rate > 0 && elapsedMs > 500;
  return { tried, rate, leftMs: canTell ? Math.max(1000, (1000 * (totalRows - tried)) / rate) : undefined };
}
