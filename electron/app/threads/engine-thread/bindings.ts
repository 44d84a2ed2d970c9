import type { BindingSummary, SubjectBinding } from '../../../../shared/streams/binding';
import type { SubjectExplanation, SubjectQuery } from '../../../../shared/view/streams';
import type { Destination } from '../../../engine/run/play';
import { checkSubject } from '../../../engine/streams/bindings';
import { checkJobBindings } from '../../../engine/run/job-bindings';
import { runnableJob, type JobInput } from '../job-input';
import type { JobInEngine } from './job-in-engine';
import { noteProviding } from './streams';

/** Resolves to nothing when a later check overtakes it. */
async function checkBindings(
  open: JobInEngine,
  input: JobInput,
  destination: Destination,
  isSandbox: boolean,
): Promise<BindingSummary | undefined> {
  open.checkingBindings.abort();
  const { signal } = (open.checkingBindings = new AbortController());
  try {
    const job = runnableJob(input);
    if (destination.kind === 'sandbox') noteProviding(open, job.bench.streams);
    const check = await checkJobBindings(job, destination, { signal, isSandbox });
    signal.throwIfAborted();
    open.bindings = check;
    return check.summary;
  } catch (error) {
    if (signal.aborted) return undefined;
    throw error;
  }
}

function bindingPage(open: JobInEngine, offset: number, limit: number): SubjectBinding[] {
  return open.bindings?.subjects.slice(offset, offset + limit) ?? [];
}

/** A typed subject is tried on the first sink's server. */
async function explainSubject(
  open: JobInEngine,
  query: SubjectQuery,
): Promise<SubjectExplanation | undefined> {
  const { subjects = [], surveys } = open.bindings ?? {};
  const [firstSurvey] = surveys?.values() ?? [];
  if ('index' in query) {
    const binding = subjects[query.index];
    return binding && { ...binding, remedy: surveys?.get(binding.sink)?.remedyFor(binding.subject, binding) };
  }
  if (!firstSurvey) return undefined;
  const landing = await checkSubject(firstSurvey, query.typed);
  return { subject: query.typed, ...landing, remedy: firstSurvey.remedyFor(query.typed, landing) };
}

export const bindingFunctions = { checkBindings, bindingPage, explainSubject };
