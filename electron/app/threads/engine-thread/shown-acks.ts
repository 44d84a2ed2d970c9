import { type AckFilter, rowsIn, type Ack } from '../../../../shared/run/ack';
import type { SinkRow } from '../../../../shared/view/job';
import type { AckPage, DuplicateOrigin } from '../../../../shared/view/run';
import type { Ledger } from '../../../engine/ledger/ledger';

const mostEarlierRuns = 99;
const mostEarlierRows = 1_000_000;

/** Those that hold a ledger. The history must not remove a run that any open job still reads. */
const holders = new Set<ShownAcks>();

export function isLedgerHeld(directory: string): boolean {
  return [...holders].some((acks) => acks.newestFirst().some((ledger) => ledger.directory === directory));
}

export interface AckQuery {
  readonly filter: AckFilter;
  readonly offset: number | 'end';
  readonly limit: number;
}

/** The ledgers behind one job's acks table, and behind the last ack of each of its rows. */
export class ShownAcks {
  /** The ledgers in the acks table: one run's, or one for each step of a series. */
  ledgers: readonly Ledger[] = [];
  /** Those shown before them since the job was opened or the sandbox reset, newest first. */
  private earlier: Ledger[] = [];

  newestFirst(): Ledger[] {
    return [...this.ledgers.toReversed(), ...this.earlier];
  }

  show(ledgers: readonly Ledger[]): void {
    let rows = 0;
    // A ledger opens its file again when it is read.
    for (const ledger of this.newestFirst()) ledger.close();
    this.earlier = this.newestFirst()
      .filter((ledger) => !ledgers.some(({ directory }) => directory === ledger.directory))
      .filter(
        (ledger, place) => place < mostEarlierRuns && (rows += rowsIn(ledger.totals())) <= mostEarlierRows,
      );
    this.ledgers = ledgers;
    holders.add(this);
  }

  forget(): void {
    for (const ledger of this.newestFirst()) ledger.close();
    this.ledgers = [];
    this.earlier = [];
    holders.delete(this);
  }

  async page(query: AckQuery): Promise<AckPage> {
    const { filter, limit } = query;
    const { ledgers } = this;
    const counts = await Promise.all(ledgers.map((ledger) => ledger.count(filter)));
    const total = counts.reduce((a, b) => a + b, 0);
    const offset = query.offset === 'end' ? Math.max(0, total - limit) : query.offset;
    const acks: Ack[] = [];
    let skip = offset;
    for (const [place, ledger] of ledgers.entries()) {
      const count = counts[place] ?? 0;
      if (skip < count && acks.length < limit)
        acks.push(...(await ledger.page(filter, skip, limit - acks.length)).acks);
      skip = Math.max(0, skip - count);
    }
    return { total, offset, acks };
  }

  /** Where a row's newest ack stands in the table. */
  async indexOf({ sink, row }: SinkRow, filter: AckFilter): Promise<number | undefined> {
    let before = 0;
    let found: number | undefined;
    for (const ledger of this.ledgers) {
      const place = await ledger.placeOf(filter, sink, row);
      if (place !== undefined) found = before + place;
      before += await ledger.count(filter);
    }
    return found;
  }

  lastAcks(sink: string, rows: readonly number[]): (Ack | undefined)[] {
    const ledgers = this.newestFirst();
    return rows.map((row) =>
      ledgers.reduce<Ack | undefined>((ack, ledger) => ack ?? ledger.ackOf(sink, row), undefined),
    );
  }

  duplicateOrigin({ sink, row }: SinkRow): DuplicateOrigin | undefined {
    const ledgers = this.newestFirst();
    const own = ledgers.find((ledger) => ledger.ackOf(sink, row));
    for (const ledger of ledgers) {
      const first = own?.firstUse(sink, row, ledger);
      if (!own || !first) continue;
      const areShownTogether = this.ledgers.includes(own) && this.ledgers.includes(ledger);
      return { ...first, earlierRun: ledger !== own && !areShownTogether };
    }
    return undefined;
  }
}
