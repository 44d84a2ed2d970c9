import type { Latency } from '../../../shared/run/progress';

const smallestMs = 0.001;
const bucketsPerE = 100;

/** A histogram whose buckets are 1% wide, so percentiles cost the same however long the run. */
export class Latencies {
  private readonly buckets = new Uint32Array(24 * bucketsPerE);
  private count = 0;

  add(latencyMs: number): void {
    const exact = Math.log(Math.max(latencyMs, smallestMs) / smallestMs) * bucketsPerE;
    const bucket = Math.min(Math.round(exact), this.buckets.length - 1);
    this.buckets[bucket] = (this.buckets[bucket] ?? 0) + 1;
    this.count++;
  }

  percentiles(): Latency | undefined {
    return this.count === 0 ? undefined : { p50: this.at(0.5), p95: this.at(0.95), p99: this.at(0.99) };
  }

  private at(fraction: number): number {
    let below = 0;
    const bucket = this.buckets.findIndex((count) => (below += count) >= this.count * fraction);
    return Number((smallestMs * Math.exp(bucket / bucketsPerE)).toPrecision(3));
  }
}
