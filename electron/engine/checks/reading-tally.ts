import type { Discrepancy, ReadBackCounts } from '../../../shared/streams/verification';
import type { Reading, ReadingGroup } from './read-back';

type Counts = Record<keyof ReadBackCounts, number>;

const mostListedOfAKind = 100;
const listingOrder = ['mismatched', 'unseen', 'gone', 'rewritten'] as const;

const noCounts = (): Counts => ({ matched: 0, gone: 0, rewritten: 0, mismatched: 0, unseen: 0 });

/** Counts readings by group, since whether a group's stream is the one that acked may be known only at the end. */
export class ReadingTally {
  private readonly groups = new Map<ReadingGroup, { counts: Counts; discrepancies: Discrepancy[] }>();

  add({ claim, comparison, group }: Reading): void {
    const tally = this.groups.get(group) ?? { counts: noCounts(), discrepancies: [] };
    this.groups.set(group, tally);
    if (tally.counts[comparison?.result ?? 'matched']++ >= mostListedOfAKind || !comparison) return;
    const { sink, row, stream, domain, seq } = claim;
    tally.discrepancies.push({ ...comparison, sink, row, stream, domain, seq });
  }

  result(): ReadBackCounts & { discrepancies: Discrepancy[] } {
    const totals = noCounts();
    const discrepancies = [...this.groups].flatMap(
      ([{ isProven, whyUnseen }, { counts, discrepancies: own }]) => {
        totals.matched += counts.matched;
        for (const result of listingOrder) totals[isProven ? result : 'unseen'] += counts[result];
        return own.map((discrepancy): Discrepancy =>
          isProven || discrepancy.result === 'unseen'
            ? discrepancy
            : { ...discrepancy, result: 'unseen', message: whyUnseen },
        );
      },
    );
    return {
      ...totals,
      discrepancies: listingOrder.flatMap((kind) =>
        discrepancies.filter(({ result }) => result === kind).slice(0, mostListedOfAKind),
      ),
    };
  }
}
