import { subjectFailure } from '../../../../shared/message/subject';
import type { Ack } from '../../../../shared/run/ack';
import type { BindingSummary, Landing, SubjectBinding } from '../../../../shared/streams/binding';
import { routeMapOf } from '../../../../shared/streams/route-map';
import type { SubjectExplanation, SubjectQuery } from '../../../../shared/view/streams';
import type { Check } from '../../../engine/checks/check';
import type { Destination } from '../../../engine/run/play';
import type { Feed } from '../../../engine/sources/feed';
import { checkSubject } from '../../../engine/streams/bindings';
import { checkJobBindings } from '../../../engine/run/job-bindings';
import { runnableJob, type JobInput } from '../job-input';
import { targetAt, type Server } from './health';
import type { JobInEngine } from './job-in-engine';
import { noteProviding } from './streams';
import { checkBindings as checkFeeds } from '../../../engine/streams/bindings';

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
    open.bindings = {
      ...check,
      ...routeMapOf(
        check.subjects,
        (each) => check.surveys.get(each.sink)?.remedyFor(each.subject, each)?.nearest[0],
      ),
    };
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

/** Past this many subjects, the picture shows no acks. */
const mostCountedSubjects = 100_000;

/** Counts a run's acks for the picture. A further attempt of a run counts on. */
export function countAcked(open: JobInEngine, countsOn: boolean): Check {
  if (!countsOn) open.ackedBySubject = new Map();
  const acked = open.ackedBySubject;
  const onSettled = ({ subject, seq }: Ack): void => {
    if (subject !== null && seq !== undefined && acked.size < mostCountedSubjects)
      acked.set(subject, (acked.get(subject) ?? 0) + 1);
  };
  return { name: 'acked', onSettled, after: () => [] };
}

function routeState(
  { bindings, ackedBySubject, shown }: JobInEngine,
  subject: string | undefined,
): { acked?: number[]; path?: number } {
  if (!bindings) return {};
  const acked = bindings.map.paths.map(() => 0);
  for (const [each, count] of ackedBySubject) {
    const path = bindings.pathOf.get(each);
    if (path !== undefined) acked[path] = (acked[path] ?? 0) + count;
  }
  const isCounted =
    shown?.view.past === false && shown.view.extent === 'whole' && ackedBySubject.size < mostCountedSubjects;
  return {
    acked: isCounted ? acked : undefined,
    path: subject === undefined ? undefined : bindings.pathOf.get(subject),
  };
}

export const bindingFunctions = {
  checkBindings,
  bindingPage,
  explainSubject,
  routeState,
  routeMap: ({ bindings }: JobInEngine) => bindings?.map,
};

/** Checks one subject in the way that Check Bindings checks all of a job's. */
export async function landingAt(server: Server, subject: string): Promise<Landing | undefined> {
  const target = targetAt(server);
  if (!target || subjectFailure(subject)) return undefined;
  const message = { subject, id: null, headers: [], data: new Uint8Array() };
  const feed: Feed = {
    sink: '',
    target,
    async *batches() {
      yield [{ row: 1, message }];
    },
  };
  return (await checkFeeds([feed], { isSandbox: server.destination.kind === 'sandbox' })).subjects[0];
}
