import type { Job } from '../../../shared/job/job';
import type { Ack } from '../../../shared/run/ack';
import { failureOf } from '../../../shared/run/failure';
import type { RunProgress } from '../../../shared/run/progress';
import type { CheckResult } from '../../../shared/run/verdict';
import type { Ledger } from '../ledger/ledger';
import type { Feed } from '../sources/feed';

export interface RunSetup {
  /** It has no `bench.expect` when only some of its rows are sent. */
  readonly job: Job;
  /** Each names its target, and can give its messages again. */
  readonly feeds: readonly Feed[];
  /** The folder of the run's ledger, which may not exist yet. A further attempt has the same one. */
  readonly directory: string;
  /** Aborts when the user stops the run or its checks. */
  readonly signal?: AbortSignal;
}

export interface EndedRun extends RunSetup {
  /** After a resume it holds the rows of every attempt. */
  readonly ledger: Ledger;
  readonly progress: RunProgress;
}

/** Something that a run is tested for. Its results need no masking: `play` masks them. */
export interface Check<Before = unknown> {
  readonly name: string;
  /** Runs once a sandbox has its streams, and before the first row is sent. If it throws, nothing is sent. */
  before?(setup: RunSetup): Promise<Before>;
  /** Hears each row's outcome at once. It must be quick, and must not throw. */
  onSettled?(ack: Ack): void;
  /** Runs however the run ended. It gives a result for each thing that it tested, and none if it does not apply. */
  after(run: EndedRun, before: Before): CheckResult[] | Promise<CheckResult[]>;
  /** Runs once every check's `after` has ended, and sees their results. */
  last?(results: readonly CheckResult[]): Promise<CheckResult[]>;
}

/** Runs the first phase of each check, and returns a function that runs the second. */
export async function beginChecks(
  checks: readonly Check[],
  setup: RunSetup,
): Promise<(ledger: Ledger, progress: RunProgress) => Promise<CheckResult[]>> {
  const noted = await Promise.all(checks.map((check) => check.before?.(setup)));
  return async (ledger, progress) => {
    const results = checks.map(async (check, index) => {
      try {
        return await check.after({ ...setup, ledger, progress }, noted[index]);
      } catch (error) {
        return { name: check.name, failure: failureOf(error), isUnfinished: true };
      }
    });
    const found = (await Promise.all(results)).flat();
    for (const check of checks) found.push(...((await check.last?.(found)) ?? []));
    return found;
  };
}
