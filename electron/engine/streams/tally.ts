import { maskQuotations } from '../../../shared/job/secrets/secrets';
import type { Finding, ReadBackCounts } from '../../../shared/streams/verification';
import type { Reading, ReadingGroup } from './read-back';

type Counts = Record<keyof ReadBackCounts, number>;

const mostFindingsOfAKind = 100;
const listingOrder = ['mismatched', 'unseen', 'gone', 'rewritten'] as const;

const noCounts = (): Counts => ({ matched: 0, gone: 0, rewritten: 0, mismatched: 0, unseen: 0 });

/** Counts readings by group, since whether a group's stream is the one that acked may be known only at the end. */
export class Tally {
  private readonly groups = new Map<ReadingGroup, { counts: Counts; findings: Finding[] }>();

  add({ claim, comparison, group }: Reading, secrets: readonly string[]): void {
    const tally = this.groups.get(group) ?? { counts: noCounts(), findings: [] };
    this.groups.set(group, tally);
    if (tally.counts[comparison?.result ?? 'matched']++ >= mostFindingsOfAKind || !comparison) return;
    const { sink, row, stream, domain, seq } = claim;
    const message = maskQuotations(comparison.message, secrets);
    tally.findings.push({ result: comparison.result, message, sink, row, stream, domain, seq });
  }

  result(): ReadBackCounts & { findings: Finding[] } {
    const totals = noCounts();
    const findings = [...this.groups].flatMap(([{ isProven, whyUnseen }, { counts, findings: own }]) => {
      totals.matched += counts.matched;
      for (const result of listingOrder) totals[isProven ? result : 'unseen'] += counts[result];
      return own.map((finding): Finding =>
        isProven || finding.result === 'unseen'
          ? finding
          : { ...finding, result: 'unseen', message: whyUnseen },
      );
    });
    return {
      ...totals,
      findings: listingOrder.flatMap((kind) =>
        findings.filter(({ result }) => result === kind).slice(0, mostFindingsOfAKind),
      ),
    };
  }
}
