import { triedIn } from '../../../../shared/run/ack';
import type { RunProgress } from '../../../../shared/run/progress';
import type { SpeedSample } from '../../../../shared/view/run';

const mostSamples = 240;

/** A run's speed over time. A long run is sampled ever more coarsely, so the log stays small. */
export class SpeedLog {
  samples: SpeedSample[] = [];
  private spacingMs = 50;

  note({ elapsedMs, totals, latency, state }: RunProgress): void {
    const isDue = state === 'ended' || elapsedMs >= (this.samples.at(-1)?.elapsedMs ?? 0) + this.spacingMs;
    if (!latency || !isDue) return;
    const rows = triedIn(totals);
    this.samples.push({ elapsedMs, rows, ...latency });
    if (this.samples.length <= mostSamples) return;
    this.samples = this.samples.filter((_, place) => place % 2 === 0);
    this.spacingMs *= 2;
  }
}
