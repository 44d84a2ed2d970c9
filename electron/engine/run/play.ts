import type { Job, Sink } from '../../../shared/job/job';
import { masked } from '../../../shared/job/secrets/masked';
import { routesByRow } from '../../../shared/pipeline/output';
import type { ResentRows } from '../../../shared/run/ack';
import { FailureError } from '../../../shared/run/failure';
import type { Target } from '../../../shared/run/target';
import { verdictOf } from '../../../shared/run/verdict';
import { readRunHeader } from '../ledger/run-header';
import type { Feed } from '../sources/feed';
import { parseAddresses } from '../nats/address';
import { beginChecks, type Check } from '../checks/check';
import { standardChecks } from '../checks/standard-checks';
import { Judge } from '../checks/expectations';
import type { PlayedJob } from '../reports/job-result';
import { maskedExpectations } from '../checks/masked-expectations';
import { fingerprintOf, reopenLedger, jobChanged } from './resume';
import { startRun, type Run, type RunPlan } from './run';
import { newRunId } from '../ledger/run-id';
import { coveredAsItGoes, provisionStreams, subjectsOf } from '../streams/sandbox-streams';
import { feedsOf, type FeedOptions } from '../sources/feeds';

/** Where a job's messages go. Only a sandbox has its streams set up. */
export type Destination =
  | { readonly kind: 'job' }
  /** Another address for the job's own credentials. */
  | { readonly kind: 'url'; readonly url: string }
  | {
      readonly kind: 'server' | 'sandbox';
      readonly target: Target;
      readonly nodes?: readonly { readonly name: string; readonly folder: string }[];
    };

export interface PlayRequest
  extends Pick<RunPlan, 'directory' | 'onAcks' | 'onDiverted'>, Pick<FeedOptions, 'freshIds'> {
  /** Loaded without an error. */
  readonly job: Job;
  readonly destination: Destination;
  readonly id?: string;
  /** In place of the job's own rows, and aimed at the destination already. Such a run cannot be resumed. */
  readonly feeds?: readonly Feed[];
  /** Only these rows. Part of a job is not held to the job's expectations. */
  readonly selection?: FeedOptions['selection'];
  /** Goes on with the run kept in `directory`, under its id, seed and clock. Only a whole job's run can be resumed. */
  readonly resume?: boolean;
  /** Sends these rows of the run kept in `directory` again, as a further attempt of it. */
  readonly resend?: ResentRows;
  /** The sandbox is known to have the job's streams already. */
  readonly isPrepared?: boolean;
  /** The default is `standardChecks`. */
  readonly checks?: readonly Check[];
  /** Stops the run, also while the sandbox is being set up or the checks are under way. */
  readonly signal?: AbortSignal;
}

export interface Play {
  readonly run: Run;
  /** They give the same messages again, for reading back what was sent. */
  readonly feeds: readonly Feed[];
  /** The sandbox made a stream to fit the job, so the run says nothing about a real binding. */
  readonly automaticStream: boolean;
  /** The ended run with its verdict. With the job's name added, it is what a report takes. */
  readonly result: Promise<Omit<PlayedJob, 'job'>>;
}

/** Stands for the fingerprint of a run that sent only some rows, and so cannot be resumed. */
const partOfJob = 'part';

function targetOf({ target, targetFailure }: Sink, destination: Destination): Target {
  if (destination.kind === 'job' && targetFailure) throw new FailureError(targetFailure);
  if (destination.kind === 'job') return target;
  if (destination.kind !== 'url') return destination.target;
  const hasLoginOptions = target.username !== undefined || target.token !== undefined;
  const loginInUrl = !hasLoginOptions && target.url.includes('@') && parseAddresses(target.url)[0]?.login;
  return { ...target, ...loginInUrl, url: destination.url };
}

/** The job with every sink pointed at the destination. */
export function aimJob(job: Job, destination: Destination): Job {
  return { ...job, sinks: job.sinks.map((sink) => ({ ...sink, target: targetOf(sink, destination) })) };
}

async function* subjectsOfJob(
  job: Job,
  feeds: readonly Feed[],
  signal?: AbortSignal,
): AsyncIterable<string[]> {
  // Rows are read ahead only for a sink that takes its subjects from them.
  const routed = new Set(job.sinks.filter(routesByRow).map(({ name }) => name));
  yield job.sinks.flatMap(({ name, output }) => (routed.has(name) ? [] : (output.subject ?? [])));
  yield job.bench.dlq === undefined ? [] : [job.bench.dlq];
  yield* subjectsOf(
    feeds.filter(({ sink, live }) => routed.has(sink) && !live),
    signal,
  );
}

/** Gives the sandbox the job's streams, keeping the messages of those that it already has. */
export function prepareSandbox(
  sandbox: Target,
  job: Job,
  feeds: readonly Feed[],
  signal?: AbortSignal,
): Promise<void> {
  return provisionStreams(sandbox, job.bench.streams, subjectsOfJob(job, feeds, signal));
}

/**
 * Takes a job to its verdict: sets up the sandbox, starts a run, and checks the run when it has ended. It resolves
 * once the run has started, and throws `FailureError` when the run cannot be set up or resumed.
 */
export async function play(request: PlayRequest): Promise<Play> {
  const { destination, selection, signal, directory, onAcks, onDiverted, resume, resend } = request;
  const fingerprint = selection || request.feeds ? partOfJob : await fingerprintOf(request.job);
  const before = resume || resend ? readRunHeader(directory) : undefined;
  const isSameJob = fingerprint !== partOfJob && fingerprint === before?.replay?.fingerprint;
  if (resume && !isSameJob) throw new FailureError(jobChanged);
  const id = before?.id ?? request.id ?? newRunId();
  const {
    seed = request.job.bench.seed,
    clock = Date.now(),
    freshIds = request.freshIds,
  } = before?.replay ?? {};
  const stated = selection ? undefined : request.job.bench.expect;
  const job = { ...request.job, bench: { ...request.job.bench, seed, expect: stated } };
  const feeds =
    request.feeds ??
    feedsOf(aimJob(job, destination), { runId: id, clock: new Date(clock), selection, freshIds });
  const onSandbox = destination.kind === 'sandbox';
  if (job.bench.killLeaderAt !== undefined && !onSandbox)
    throw new FailureError({
      code: 'bad-option',
      message: 'kill_leader_at is a drill for the sandbox.',
      next: 'Run the job there, or remove the key.',
    });
  if (onSandbox && !request.isPrepared) await prepareSandbox(destination.target, job, feeds, signal);
  const checks = request.checks ?? standardChecks();
  const finishChecks = await beginChecks(checks, {
    job,
    feeds,
    signal,
    directory,
  });

  const replay = { seed, clock, fingerprint, freshIds };
  const earlier = before && (await reopenLedger(directory, feeds, { signal, resend, isSameJob }));
  const automaticStream = onSandbox && job.bench.streams.length === 0;
  const run = startRun({
    id,
    feeds: feeds.map((feed) => (automaticStream && feed.live ? coveredAsItGoes(feed) : feed)),
    onDiverted,
    onSettled: (ack) => checks.forEach((check) => check.onSettled?.(ack)),
    options: job.bench,
    directory,
    replay,
    ...earlier,

    onAcks,
    isExpected: new Judge(stated).isExpected,
  });
  const { ledger } = run;
  ledger.setCheckResults(undefined);
  const stop = (): void => run.stop();
  if (signal?.aborted) stop();
  signal?.addEventListener('abort', stop);
  const result = run.ended.then(async (progress) => {
    signal?.removeEventListener('abort', stop);
    const results = masked(await finishChecks(ledger, progress), job.secrets);
    ledger.setCheckResults(results);
    const expect = maskedExpectations(stated, job.secrets, ledger);
    return { ledger, progress, expect, verdict: verdictOf(progress, results) };
  });
  return { run, feeds, automaticStream, result };
}
