import type { BindingSummary, SubjectBinding } from '../../../../shared/streams/binding';
import type { SubjectExplanation, SubjectQuery } from '../../../../shared/view/streams';
import type { Destination } from '../../../engine/run/play';
import { checkSubject, type BindingCheck } from '../../../engine/streams/bindings';
import { checkJobBindings } from '../../../engine/run/job-bindings';
import { runnableJob, type JobInput } from '../job-input';
import { noteProviding } from './streams';

let checking = new AbortController();
let last: BindingCheck | undefined;

/** Resolves to nothing when a later check overtakes it. */
async function checkBindings(
  input: JobInput,
  destination: Destination,
  isSandbox: boolean,
): Promise<BindingSummary | undefined> {
  checking.abort();
  const { signal } = (checking = new AbortController());
  try {
    const job = runnableJob(input);
    if (destination.kind === 'sandbox') noteProviding(job.bench.streams);
    const check = await checkJobBindings(job, destination, { signal, isSandbox });
    signal.throwIfAborted();
    last = check;
    return check.summary;
  } catch (error) {
    if (signal.aborted) return undefined;
    throw error;
  }
}

function bindingPage(offset: number, limit: number): SubjectBinding[] {
  return last?.subjects.slice(offset, offset + limit) ?? [];
}

/** A typed subject is tried on the first sink's server. */
async function explainSubject(query: SubjectQuery): Promise<SubjectExplanation | undefined> {
  const { subjects = [], surveys } = last ?? {};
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
