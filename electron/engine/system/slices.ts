import { setImmediate } from 'node:timers/promises';

const sliceMs = 10;

/** Cuts a long loop into short turns, so that acks, requests and Stop are heard in between. */
export class Slices {
  private steps = 0;
  private endsAt = performance.now() + sliceMs;

  /** Reading the clock costs more than a short step does. */
  constructor(private readonly stepsPerLook = 64) {}

  /** Call it once a step. */
  isOver(): boolean {
    return ++this.steps % this.stepsPerLook === 0 && performance.now() > this.endsAt;
  }

  async next(): Promise<void> {
    await setImmediate();
    this.endsAt = performance.now() + sliceMs;
  }
}
