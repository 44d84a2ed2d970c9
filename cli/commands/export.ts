import { exportPlainJob } from '../../electron/engine/job/plain-job';
import { newRunId } from '../../electron/engine/ledger/run-id';
import { jobCommand, type JobFlags } from '../flags';
import { runnableJob } from '../job-argument';
import { results } from '../print/terminal';

export const command = jobCommand('export', 'offline')
  .description('Print a plain SeaTunnel job that sends the same messages, with the values written in.')
  .argument('<job>', 'A job file.')
  .action(async (path: string, flags: JobFlags) => {
    results.write(await exportPlainJob(runnableJob(path, flags), { runId: newRunId(), clock: new Date() }));
  });
