import type { PlainObject } from '../../../shared/hocon/plain';
import { FailureError } from '../../../shared/run/failure';
import type { SuiteJob } from '../../../shared/view/run';
import type { JobResult } from '../../engine/results/job-result';
import { expectationsOf, expectBlock } from '../../engine/results/record-expectations';
import { writeReport } from '../../engine/results/report';
import { endedRun, reopenRun } from './shown-run';

function refusePart(extent: string): never {
  throw new FailureError({
    code: 'run-incomplete',
    message: `This run sent only ${extent === 'step' ? 'single steps' : 'some of the rows'}.`,
    next: 'Publish the whole job first.',
  });
}

export async function shownExpectations(): Promise<PlainObject> {
  const { view, ledger } = endedRun();
  return view.extent === 'whole' ? expectBlock(await expectationsOf(ledger)) : refusePart(view.extent);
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
    const skipped = { code: 'interrupted', message: 'The run was stopped before this job.' };
    results.push(run ? await reopenRun(run.key) : { job: name, failure: failure ?? skipped });
  }
  await writeReport(path, results);
}
