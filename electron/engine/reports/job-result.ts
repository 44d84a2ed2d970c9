import type { Expectations } from '../../../shared/job/bench';
import type { Failure } from '../../../shared/run/failure';
import type { RunProgress } from '../../../shared/run/progress';
import type { Verdict } from '../../../shared/run/verdict';
import type { Ledger } from '../ledger/ledger';

/** What `play` made of a job: an ended run with its verdict. */
export interface PlayedJob {
  /** The job's name or path, as reports show it. */
  readonly job: string;
  readonly ledger: Ledger;
  readonly progress: RunProgress;
  readonly verdict: Verdict;
  readonly expect?: Expectations;
}

/** A job that never began, because it is invalid or its sandbox could not be set up. */
interface RefusedJob {
  readonly job: string;
  readonly failure: Failure;
}

/** Stands in a report for a job that a stopped run never reached, so that the report does not pass without it. */
export const notReached: Failure = { code: 'interrupted', message: 'The run was stopped before this job.' };

export type JobResult = PlayedJob | RefusedJob;
