import { FailureError, type Failure } from '../../../shared/run/failure';

// A worker thread serves every open job. It keeps one object for each, and every call names its job by id.

type JobFunctions<Owner> = Readonly<Record<string, (owner: Owner, ...rest: never[]) => unknown>>;

export interface JobService {
  callForJob(job: number, name: string, rest: readonly unknown[]): unknown;
  closeJob(job: number): void;
}

/** A thread's functions as the main thread calls them for one job, without their first parameter. */
export type ForOneJob<Functions> = {
  readonly [Name in keyof Functions]: Functions[Name] extends (
    owner: never,
    ...rest: infer Rest
  ) => infer Result
    ? (...rest: Rest) => Promise<Awaited<Result>>
    : never;
};

/** Calls each function with the object of the job that it is called for. That object is made on first use. */
export function serveJobs<Owner extends { close(): void }>(
  create: (job: number) => Owner,
  functions: JobFunctions<Owner>,
): JobService {
  const owners = new Map<number, Owner | 'closed'>();
  return {
    callForJob(job, name, rest) {
      const owner = owners.get(job) ?? create(job);
      if (owner === 'closed') throw new FailureError(jobClosed);
      owners.set(job, owner);
      return functions[name]?.(owner, ...(rest as never[]));
    },
    closeJob(job) {
      const owner = owners.get(job);
      if (owner !== 'closed') owner?.close();
      owners.set(job, 'closed');
    },
  };
}

export const jobClosed: Failure = { code: 'bad-request', message: 'That job has been closed.' };

export function forOneJob<Functions>(
  thread: () => Pick<JobService, 'callForJob'>,
  job: number,
): ForOneJob<Functions> {
  return new Proxy({} as ForOneJob<Functions>, {
    get:
      (_, name: string) =>
      (...rest: unknown[]) =>
        thread().callForJob(job, name, rest),
  });
}
