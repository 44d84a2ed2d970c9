import type { DataType } from '../../schema/data-type';
import { converted } from './cast';
import type { Evaluate, Compiled } from './compiled';

/** Gives the result of the first test that holds. One result more than there are tests is the default. */
export function firstBranch(
  tests: readonly Evaluate<boolean>[],
  results: readonly Compiled[],
  type: DataType,
): Compiled {
  const branches = results.map((result) => converted(result, type).evaluate);
  return {
    type,
    evaluate: (values, occasion) => {
      const chosen = tests.findIndex((test) => test(values, occasion));
      return branches[chosen < 0 ? tests.length : chosen]?.(values, occasion) ?? null;
    },
  };
}
