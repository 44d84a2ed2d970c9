import type { Expectations } from '../../../shared/job/bench';
import type { Failure } from '../../../shared/run/failure';
import type { RunProgress } from '../../../shared/run/progress';
import { type Verdict, describeMiss, runVerdictWord } from '../../../shared/run/verdict';
import { counted } from '../../../shared/text/figures';
import { Judge } from '../checks/expectations';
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

/** The first reason why a job did not pass, as a sentence. It is undefined for a job that passed. */
export function causeOf(result: JobResult): string | undefined {
  if ('failure' in result) return result.failure.message;
  const { progress, verdict, ledger, expect } = result;
  if (verdict.passed) return undefined;
  if (progress.failure) return progress.failure.message;
  if (progress.ending === 'stopped')
    return `It was stopped with ${counted(progress.totals.unsent, 'row')} unsent.`;
  const { isExpected } = new Judge(expect);
  for (const ack of verdict.unexpectedRows > 0 ? ledger.acks() : []) {
    if (!ack.error || isExpected(ack)) continue;
    return `Row ${ack.row}: ${ack.error.message.replace(/^Row \d+( \(.*?\))?: /, '')}`;
  }
  const [miss] = verdict.misses;
  return miss ? describeMiss(miss) : verdict.checks.find(({ failure }) => failure)?.failure?.message;
}

export function verdictWordOf(result: JobResult): 'passed' | 'failed' | 'stopped' {
  if ('failure' in result) return result.failure.code === notReached.code ? 'stopped' : 'failed';
  return runVerdictWord(result.progress, result.verdict);
}
