import type { PlainObject } from '../../../../shared/hocon/write/plain';
import type { SuiteJob } from '../../../../shared/view/run';
import { notReached, type JobResult } from '../../../engine/reports/job-result';
import { expectationsOf, expectBlock } from '../../../engine/checks/record-expectations';
import { writeReport } from '../../../engine/reports/report';
import { endedRun, refusePart, reopenRun, wholeRun } from './shown-run';

export async function shownExpectations(): Promise<PlainObject> {
  return expectBlock(await expectationsOf(wholeRun().ledger));
}

export async function exportShownRun(path: string): Promise<void> {
  const { view, ledger, record } = endedRun();
  const { job, progress, verdict, extent } = view;
  if (!verdict || extent === 'step') refusePart(extent);
  await writeReport(path, [{ job, ledger, progress, verdict, expect: record.expect }]);
}

export async function exportSuite(path: string, jobs: readonly SuiteJob[]): Promise<void> {
  const results: JobResult[] = [];
  for (const { name, run, failure } of jobs) {
    results.push(run ? await reopenRun(run.key) : { job: name, failure: failure ?? notReached });
  }
  await writeReport(path, results);
}
