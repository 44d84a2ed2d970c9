import type { BindingSummary, SubjectBinding } from '../../../shared/streams/binding';
import type { SubjectExplanation, SubjectQuery } from '../../../shared/view/streams';
import type { Destination } from '../../engine/play';
import type { BindingCheck } from '../../engine/streams/bindings';
import { checkJobBindings } from '../../engine/streams/job-bindings';
import { runnableJob, type JobInput } from '../job-input';
import { noteProviding } from './streams';

let checking = new AbortController();
let last: (BindingCheck & { readonly onSandbox: boolean }) | undefined;

/** Resolves to nothing when a later check overtakes it. */
async function checkBindings(input: JobInput, destination: Destination): Promise<BindingSummary | undefined> {
  checking.abort();
  const { signal } = (checking = new AbortController());
  try {
    const job = runnableJob(input);
    if (destination.kind === 'sandbox') noteProviding(job.bench.streams);
    const check = await checkJobBindings(job, destination, { signal });
    signal.throwIfAborted();
    last = { ...check, onSandbox: destination.kind === 'sandbox' };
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
function explainSubject(query: SubjectQuery): SubjectExplanation | undefined {
  if (!last) return undefined;
  const [firstSink = ''] = last.surveys.keys();
  const asked = 'typed' in query ? { subject: query.typed, sink: firstSink } : last.subjects[query.index];
  const survey = asked && last.surveys.get(asked.sink);
  if (!survey) return undefined;
  const { subject } = asked;
  const landing = survey.landingOf(subject);
  const hasRemedy = landing.status === 'unbound' && !survey.failure;
  return { subject, ...landing, remedy: hasRemedy ? survey.remedyFor(subject, !last.onSandbox) : undefined };
}

export const bindingFunctions = { checkBindings, bindingPage, explainSubject };
