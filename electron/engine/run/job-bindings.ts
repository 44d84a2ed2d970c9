import type { Job } from '../../../shared/job/job';
import { masked } from '../../../shared/job/secrets/masked';
import { aimJob, prepareSandbox, type Destination } from './play';
import { newRunId } from '../ledger/run-id';
import { feedsOf } from '../sources/feeds';
import { checkBindings, type BindingCheck, type BindingOptions } from '../streams/bindings';

/** A sandbox first gets the job's streams, as it would for a run. */
export async function checkJobBindings(
  job: Job,
  destination: Destination,
  options: BindingOptions,
): Promise<BindingCheck> {
  const feeds = feedsOf(aimJob(job, destination), { runId: newRunId(), clock: new Date() });
  if (destination.kind === 'sandbox') await prepareSandbox(destination.target, job, feeds, options.signal);
  const { surveys, ...shown } = await checkBindings(feeds, {
    isSandbox: destination.kind === 'sandbox',
    ...options,
  });
  return { surveys, ...masked(shown, job.secrets) };
}
