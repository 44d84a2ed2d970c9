import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { workerData } from 'node:worker_threads';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { outcomes } from '../../../../shared/run/ack';
import { FailureError } from '../../../../shared/run/failure';
import type { PastRun } from '../../../../shared/view/run';
import { reports } from './reports';

const mostRuns = 100;
const mostBytes = 2 ** 30;

const outcome = z.enum(outcomes);
const text = z.string().optional();

const recordSchema = z.object({
  formatVersion: z.literal(1),
  key: z.string(),
  job: z.string(),
  path: text,
  startedAt: z.number(),
  target: z.object({ id: z.string(), label: z.string() }),
  extent: z.enum(['whole', 'part', 'step']),
  automaticStream: z.boolean(),
  passed: z.boolean(),
  revision: text,
  /** As known when the run began, so that one that is killed can count the rows which it never reached. */
  totalRows: z.number().optional(),
  totals: z.record(outcome, z.number()).optional(),
  expect: z
    .object({
      totals: z.partialRecord(outcome, z.number().optional()),
      stream: text,
      rows: z
        .array(
          z.object({
            row: z.number(),
            sink: text,
            outcome: outcome.optional(),
            stream: text,
            subject: text,
            error: text,
          }),
        )
        .readonly(),
      deadLetters: z.boolean().optional(),
    })
    .optional(),
  samples: z
    .array(
      z.object({
        elapsedMs: z.number(),
        rows: z.number(),
        p50: z.number(),
        p95: z.number(),
        p99: z.number(),
      }),
    )
    .readonly(),
});

/** What the window keeps beside a run's ledger. */
export type RunRecord = Omit<z.infer<typeof recordSchema>, 'formatVersion'>;

const { runsFolder } = workerData as { runsFolder: string };
const stepsFolder = join(runsFolder, 'steps');

/** The keys of the runs that are publishing now, in any tab or in Run All. */
const underWay = new Set<string>();
/** Newest first. */
let listed: PastRun[] = [];

/** A step is too small for the history, and its ledger lasts only as long as the app runs. */
export function runDirectory({ key, extent }: Pick<RunRecord, 'key' | 'extent'>): string {
  return join(extent === 'step' ? stepsFolder : runsFolder, key);
}

function readRecord(key: string): RunRecord | undefined {
  try {
    const record = recordSchema.parse(JSON.parse(readFileSync(join(runsFolder, key, 'about.json'), 'utf8')));
    return { ...record, key };
  } catch {
    // It is left where it is: a later version may have written it.
    return undefined;
  }
}

export function recordOf(key: string): RunRecord {
  const record = listed.some((run) => run.key === key) ? readRecord(key) : undefined;
  if (record) return record;
  throw new FailureError({ code: 'bad-journal', message: 'That run is no longer in the history.' });
}

export function pastRun(key: string): PastRun {
  return lineOf(recordOf(key));
}

function lineOf(record: RunRecord): PastRun {
  const { key, job, path, startedAt, target, extent, automaticStream, totals, passed } = record;
  return {
    key,
    job,
    path,
    startedAt,
    target,
    extent,
    automaticStream,
    totals,
    passed,
    isUnderWay: underWay.has(key),
  };
}

function show(runs: PastRun[]): void {
  listed = runs.sort((a, b) => b.startedAt - a.startedAt);
  reports.emit('history', listed);
}

export function loadHistory(): void {
  rmSync(stepsFolder, { recursive: true, force: true });
  mkdirSync(runsFolder, { recursive: true, mode: 0o700 });
  show(
    readdirSync(runsFolder)
      .flatMap((key) => readRecord(key) ?? [])
      .map(lineOf),
  );
}

/** A record without totals is that of a run which has just begun. */
export function keepRecord(record: RunRecord): void {
  if (record.extent === 'step') return;
  if (record.totals) underWay.delete(record.key);
  else underWay.add(record.key);
  try {
    const content = JSON.stringify({ formatVersion: 1, ...record });
    writeFileAtomic.sync(join(runDirectory(record), 'about.json'), content, { mode: 0o600 });
  } catch {
    // The ledger shares the folder, and the run reports why it cannot be written.
    return;
  }
  show([lineOf(record), ...listed.filter(({ key }) => key !== record.key)]);
}

/** Drops the oldest runs beyond the bounds, apart from the newest and those still in use. */
export function pruneHistory(inUse: (directory: string) => boolean): void {
  let bytes = 0;
  const dropped = listed.filter((run, place) => {
    bytes += statSync(join(runDirectory(run), 'acks.bin'), { throwIfNoEntry: false })?.size ?? 0;
    return place > 0 && (place >= mostRuns || bytes > mostBytes) && !inUse(runDirectory(run));
  });
  for (const run of dropped) rmSync(runDirectory(run), { recursive: true, force: true });
  if (dropped.length > 0) show(listed.filter((run) => !dropped.includes(run)));
}
