import { setImmediate } from 'node:timers/promises';

const sliceMs = 10;
const stepsPerLook = 64;

/** Cuts a long loop into short turns, so that acks, requests and Stop are heard in between. */
export class Slices {
  private steps = 0;
  private endsAt = performance.now() + sliceMs;

  /** Call it once a step. It looks at the clock only now and then. */
  isOver(): boolean {
    return ++this.steps % stepsPerLook === 0 && performance.now() > this.endsAt;
  }

  async next(): Promise<void> {
    await setImmediate();
    this.endsAt = performance.now() + sliceMs;
  }
}
