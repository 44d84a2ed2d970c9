import { distance } from '../text/spelling';
import { quoteShort } from '../message/subject';
import type { Binding, NearPattern } from './binding';

/** A token of the subject, of the pattern, or one of each, that keeps the two from matching. */
interface Slip {
  readonly subjectAt?: number;
  readonly patternAt?: number;
  readonly rest?: Slip;
}

interface Alignment {
  readonly cost: number;
  readonly slips?: Slip;
}

const mostNearest = 3;
/** A pattern that is this much further than the nearest is no help. */
const mostExtraCost = 0.6;
const longestCompared = 40;

/** A shared token counts in favour, and a misspelt one costs less than a different one. */
function tokenCost(token: string, wanted: string): number {
  if (wanted === '*') return 0;
  if (token === wanted) return -0.5;
  const [a = '', b = ''] = [token, wanted].map((text) => text.slice(0, longestCompared).toLowerCase());
  return 0.1 + (1.5 * distance(a, b)) / Math.max(a.length, b.length);
}

function slipped(after: Alignment, cost: number, subjectAt?: number, patternAt?: number): Alignment {
  return { cost: after.cost + cost, slips: { subjectAt, patternAt, rest: after.slips } };
}

/** The cheapest way to line the tokens up, worked out from their ends. */
function align(subject: readonly string[], pattern: readonly string[]): Alignment {
  const matched: Alignment = { cost: 0 };
  let later: Alignment[] = [];
  for (let at = subject.length; at >= 0; at--) {
    const here: Alignment[] = [];
    for (let place = pattern.length; place >= 0; place--) {
      const [token, wanted] = [subject[at], pattern[place]];
      const [extra, missing, paired] = [later[place], here[place + 1], later[place + 1]];
      const ways: Alignment[] = [];
      if (wanted === (token === undefined ? undefined : '>')) ways.push(matched);
      else if (paired && token !== undefined && wanted !== undefined) {
        const cost = tokenCost(token, wanted);
        ways.push(cost > 0 ? slipped(paired, cost, at, place) : { ...paired, cost: paired.cost + cost });
      }
      if (extra) ways.push(slipped(extra, 1, at));
      if (missing) ways.push(slipped(missing, 1, undefined, place));
      here[place] = ways.reduce((best, way) => (way.cost < best.cost ? way : best));
    }
    later = here;
  }
  return later[0] ?? matched;
}

function explained(binding: Binding, subject: readonly string[], first: Slip | undefined): NearPattern {
  const pattern = binding.pattern.split('.');
  const slips: Slip[] = [];
  for (let slip = first; slip; slip = slip.rest) slips.push(slip);
  const phrases = slips.slice(0, 3).map(({ subjectAt = -1, patternAt = -1 }) => {
    const [token, wanted] = [subject[subjectAt], pattern[patternAt]];
    if (wanted === undefined) return `has the extra token ${quoteShort(token ?? '')}`;
    if (token === undefined)
      return wanted === '*' || wanted === '>' ? `lacks a token for ${wanted}` : `lacks ${quoteShort(wanted)}`;
    const why = token.toLowerCase() === wanted.toLowerCase() ? ' (case counts)' : '';
    return `has ${quoteShort(token)} where the pattern has ${quoteShort(wanted)}${why}`;
  });
  return {
    ...binding,
    subjectTokens: slips.flatMap(({ subjectAt }) => subjectAt ?? []),
    patternTokens: slips.flatMap(({ patternAt }) => patternAt ?? []),
    difference: `The subject ${phrases.join(', and ')}.`,
  };
}

/** The patterns that an unbound subject was most likely meant for, nearest first. */
export function nearestPatterns(subject: string, bindings: readonly Binding[]): NearPattern[] {
  const tokens = subject.split('.');
  const ranked = bindings
    .map((binding) => ({ binding, ...align(tokens, binding.pattern.split('.')) }))
    .sort((a, b) => a.cost - b.cost)
    .slice(0, mostNearest);
  return ranked
    .filter(({ cost }) => cost <= (ranked[0]?.cost ?? 0) + mostExtraCost)
    .map(({ binding, slips }) => explained(binding, tokens, slips));
}
