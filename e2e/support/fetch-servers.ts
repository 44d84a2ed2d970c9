import { findNatsRelease } from '../../electron/sandbox/server-program';
import { releases } from './nats-server';

/** Vitest's global set-up. Building a server takes longer than a test may, so it is done once before them all. */
export async function setup() {
  for (const version of Object.values(releases)) await findNatsRelease(version, console.error);
}
