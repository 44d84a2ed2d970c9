import type { Expectations } from '../../../shared/job/bench';
import type { RunProgress } from '../../../shared/run/progress';
import { verdictOf, type CheckResult, type Verdict } from '../../../shared/run/verdict';
import { readCheckResults } from '../ledger/checks-file';
import type { Ledger } from '../ledger/ledger';
import { type GoldenMode, arrivalsCheck } from './arrivals/arrivals-check';
import type { Check } from './check';
import { expectationsCheck, Judge } from './expectations';
import { orderCheck, orderResults } from './order';

/** The checks that every run gets, in the window and on the command line. */
export const standardChecks = (golden: GoldenMode = 'compare'): Check[] => [
  orderCheck,
  expectationsCheck,
  arrivalsCheck(golden),
];

const lostResults: CheckResult = {
  name: 'checks',
  isUnfinished: true,
  failure: {
    code: 'interrupted',
    message: "The run's checks were cut short, or their results cannot be read.",
    next: 'Publish again.',
  },
};

/**
 * The verdict of a run that is opened again. A run of the first release stored no results, and neither did one that
 * was killed, so they get the checks that need only the ledger.
 */
export async function storedVerdict(
  ledger: Ledger,
  progress: RunProgress,
  expect: Expectations | undefined,
): Promise<Verdict> {
  const stored = ledger.header.end ? readCheckResults(ledger.directory) : 'none';
  if (typeof stored !== 'string') return verdictOf(progress, stored);
  const results = [...orderResults(progress), ...(await new Judge(expect).results(ledger, progress))];
  return verdictOf(progress, stored === 'lost' ? [...results, lostResults] : results);
}
