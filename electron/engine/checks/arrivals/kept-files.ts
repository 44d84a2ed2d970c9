// What the check of streams keeps in a run's folder: where the streams stood, and what they gained.
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { jsonObjectOf } from '../../nats/reply';
import type { Arrival } from './arrival';
import type { StreamMark } from './stream-gain';

const version = 1;

function keep(path: string, items: readonly unknown[] | undefined): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  if (items) writeFileSync(path, JSON.stringify({ version, items }), { mode: 0o600 });
  else rmSync(path, { force: true });
}

function kept<Item>(path: string): Item[] | undefined {
  const stored = existsSync(path) ? (jsonObjectOf(readFileSync(path)) ?? {}) : {};
  return stored.version === version ? (stored.items as Item[]) : undefined;
}

const marksPath = (directory: string): string => join(directory, 'stream-marks.json');
const arrivalsPath = (directory: string, stream: string): string =>
  join(directory, `arrivals-${hash('sha1', stream)}.json`);

export const keepMarks = (directory: string, marks: ReadonlyMap<string, StreamMark>): void =>
  keep(marksPath(directory), [...marks]);
export const keptMarks = (directory: string): Map<string, StreamMark> =>
  new Map(kept<[string, StreamMark]>(marksPath(directory)));

/** Secrets are masked first. Without `arrivals`, those of an earlier attempt are removed. */
export const keepArrivals = (
  directory: string,
  stream: string,
  arrivals: readonly Arrival[] | undefined,
): void =>
  keep(
    arrivalsPath(directory, stream),
    arrivals?.map((arrival) => arrival.masked ?? arrival),
  );
export const keptArrivals = (directory: string, stream: string): Arrival[] | undefined =>
  kept(arrivalsPath(directory, stream));
