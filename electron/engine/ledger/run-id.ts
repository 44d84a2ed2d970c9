import { randomBytes } from 'node:crypto';

/** Sorts by time, and is legal in a subject, a header and a file name. */
export function newRunId(): string {
  return `${Date.now().toString(36)}${randomBytes(4).toString('hex')}`;
}
