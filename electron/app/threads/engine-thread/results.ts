import type { PlainObject } from '../../../../shared/hocon/write/plain';
import type { SuiteJob } from '../../../../shared/view/run';
import { notReached, type JobResult, causeOf } from '../../../engine/reports/job-result';
import { expectationsOf, expectBlock } from '../../../engine/checks/record-expectations';
import { writeReport } from '../../../engine/reports/report';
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
