import { parse } from 'node:path';
import { existsSync } from 'node:fs';
import type { PlainObject } from '../../../../shared/hocon/write/plain';
import type { StreamExpectation } from '../../../../shared/job/bench';
import type { SuiteJob } from '../../../../shared/view/run';
import { readStoredRows, acceptArrivals } from '../../../engine/checks/arrivals/accept';
import { rowFilesOf } from '../../../engine/fixtures/row-files';
import { notReached, type JobResult, causeOf } from '../../../engine/reports/job-result';
import { expectationsOf, expectBlock } from '../../../engine/checks/record-expectations';
import { writeReport } from '../../../engine/reports/report';
import { isAllowedPath } from '../../storage/allowed-paths';
import { type JobInput, runnableJob } from '../job-input';
import type { JobInEngine } from './job-in-engine';
import { endedRun, refusePart, reopenRun, wholeRun } from './shown-run';

export async function shownExpectations(open: JobInEngine): Promise<PlainObject> {
  return expectBlock(await expectationsOf(wholeRun(open).ledger));
}

export async function exportShownRun(open: JobInEngine, path: string): Promise<void> {
  const { view, ledger, record } = endedRun(open);
  const { job, progress, verdict, extent } = view;
  if (!verdict || extent === 'step') refusePart(extent);
  await writeReport(path, [{ job, ledger, progress, verdict, expect: record.expect }]);
}

/** Why the shown run did not pass. */
export function shownCause(open: JobInEngine): string | undefined {
  const { view, ledger, record } = endedRun(open);
  const { job, progress, verdict } = view;
  return verdict && causeOf({ job, ledger, progress, verdict, expect: record.expect });
}

export async function exportSuite(path: string, jobs: readonly SuiteJob[]): Promise<void> {
  const results: JobResult[] = [];
  for (const { name, runKey, failure } of jobs) {
    results.push(runKey ? await reopenRun(runKey) : { job: name, failure: failure ?? notReached });
  }
  await writeReport(path, results);
}

/** A stream's golden file, as the job would name it if it has none yet. */
function goldenFileOf(
  { path = '', allowedPaths }: JobInput,
  stream: string,
): NonNullable<StreamExpectation['file']> {
  for (let number = 1; ; number++) {
    const name = `${parse(path).name}.${stream.replace(/[^\w-]/g, '_')}${number > 1 ? `-${number}` : ''}.jsonl`;
    const file = {
      name,
      path: rowFilesOf(path, (wanted) => isAllowedPath(allowedPaths, wanted)).goldenPath(name),
    };
    if (!existsSync(file.path)) return file;
  }
}

/**
 * Writes golden files from the shown run: that of one expected stream, or without `stream` those of all the streams
 * that stored its rows. It returns each stream's file, by the name that the job should give it.
 */
export async function acceptMessages(
  open: JobInEngine,
  input: JobInput,
  stream: string | undefined,
): Promise<[stream: string, file: string][]> {
  const {
    view: { progress, verdict, extent },
    ledger,
  } = wholeRun(open);
  if (!verdict) refusePart(extent);
  const job = runnableJob(input);
  const stored =
    stream === undefined
      ? await readStoredRows(ledger, open.feedsOfLedgers.get(ledger) ?? [], job)
      : undefined;
  const streams = (stream === undefined ? [...(stored?.keys() ?? [])] : [stream]).map((name) => {
    const stated = job.bench.expect?.streams?.find((each) => each.name === name);
    return {
      name,
      ignore: [],
      order: 'stream' as const,
      withinMs: 0,
      consumers: [],
      ...stated,
      file: stated?.file ?? goldenFileOf(input, name),
    };
  });
  // A run that is saved whole has its failed rows written as expectations too.
  const judged = stored ? { ...verdict, unexpectedRows: 0 } : verdict;
  await acceptArrivals(
    { progress, verdict: judged, ledger },
    job,
    streams,
    stored && ((name) => stored.get(name)),
  );
  return streams.map(({ name, file }) => [name, file.name]);
}
