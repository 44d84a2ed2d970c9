import { Judge } from '../../electron/engine/checks/expectations';
import { checkJobBindings } from '../../electron/engine/run/job-bindings';
import { withDestination } from '../destination';
import { exitCodes, raiseExitCode } from '../exit-code';
import { jobCommand, type JobFlags } from '../flags';
import { watchForInterruption } from '../interruption';
import { runnableJob } from '../job-argument';
import { printBindings, printBindingsAsJson } from '../print/bindings';

async function bindings(path: string, flags: JobFlags): Promise<void> {
  const job = runnableJob(path, flags);
  const signal = watchForInterruption();
  const { isExpected } = new Judge(job.bench.expect);
  let hasUnexpectedRow = false;
  const check = await withDestination(
    flags,
    (destination) =>
      checkJobBindings(job, destination, {
        signal,
        onBadRow: (sink, row) => (hasUnexpectedRow ||= !isExpected({ sink, row, outcome: 'failed' })),
      }),
    job.bench.layout,
  ).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  if (!check) return;
  const { unbound, denied, unknown } = check.summary;
  if (unbound + denied > 0 || hasUnexpectedRow) raiseExitCode(exitCodes.failed);
  // A server that would not say is neither a pass nor a wrong binding.
  if (unknown > 0) raiseExitCode(exitCodes.unreachable);
  const passed = unbound + denied + unknown === 0 && !hasUnexpectedRow;
  const print = flags.json ? printBindingsAsJson : printBindings;
  await print({ ...check, job: path, onSandbox: flags.sandbox === true, passed }, flags.quiet === true);
}

export const command = jobCommand('bindings', 'connects')
  .description(
    'Show the route of each subject, and the stream that would take it. Nothing is stored or delivered.',
  )
  .argument('<job>', 'A job file.')
  .action(bindings);
