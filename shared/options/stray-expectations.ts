import type { ConfigValue } from '../hocon/value';
import { outcomes } from '../run/ack';
import { distance } from '../text/spelling';

// A key that Sinkbench does not read is normally only a warning. One that states an expectation is an error, because
// the job would otherwise pass without the check that its author wrote. These functions recognise such keys.

export const strayExpectationAdvice =
  ' It would check nothing here: expectations go in bench { expect { ... } }.';

const wordsOf = (key: string): string[] => key.toLowerCase().split(/[._\s-]/);

/** `expect` in any of its forms, or a slip for it. */
export const isExpectWord = (word: string): boolean =>
  /^(expect(s|ed|ations?)?|assert(s|ions?)?)$/i.test(word) ||
  (word.length <= 7 && distance(word.toLowerCase(), 'expect') <= 1);

const isOutcome = (word: string | undefined): boolean => outcomes.some((outcome) => outcome === word);

/** Whether a key is or holds a total such as `stored = 3`, or an `expect` block, however the path to it is written. */
export function statesExpectation(key: string, value: ConfigValue): boolean {
  const words = wordsOf(key);
  const expectAt = words.findIndex(isExpectWord);
  if (value.kind === 'object')
    return (
      (expectAt >= 0 && expectAt === words.length - 1) ||
      [...value.entries].some(([inner, entry]) => statesExpectation(`${key}.${inner}`, entry.value))
    );
  if (value.kind === 'null') return false;
  if (value.kind === 'list') return expectAt >= 0 && value.items.some(({ kind }) => kind === 'object');
  const last = words.at(-1);
  if (expectAt >= 0) return isOutcome(last) || (last === 'stream' && key.includes('.'));
  return value.kind === 'number' && isOutcome(key.split('.').at(-1));
}

/** Inside `bench`, where no key is the user's own, the name alone is enough. */
export const namesExpectation = (key: string): boolean =>
  wordsOf(key).some((word) => isExpectWord(word) || word.startsWith('expect')) ||
  isOutcome(key) ||
  key === 'stream';
