import { FailureError } from '../../../../shared/run/failure';
import { exportPlainJob } from '../../../engine/job/plain-job';
import { newRunId } from '../../../engine/ledger/run-id';
import type { AnalysedJob } from './analysed-job';

export function plainJobText(open: AnalysedJob): Promise<string> {
  const { job, diagnostics } = open.latest.loaded;
  if (job && diagnostics.every(({ severity }) => severity !== 'error')) {
    return exportPlainJob(job, { runId: newRunId(), clock: new Date() });
  }
  throw new FailureError({
    code: 'invalid-job',
    message: 'A job with an error cannot be exported.',
    next: 'See the Problems list.',
  });
}
