import { rowsIn, type Ack, type AckFilter } from '../../../../shared/run/ack';
import type { SinkRow } from '../../../../shared/view/job';
import type { AckPage, DuplicateOrigin } from '../../../../shared/view/run';
import type { Ledger } from '../../../engine/ledger/ledger';

const mostEarlierRuns = 99;
const mostEarlierRows = 1_000_000;

/** The ledgers in the acks table: one run's, or one for each step of a series. */
let shown: Ledger[] = [];
/** Those shown before them since the job was opened or the sandbox reset, newest first. */
let earlier: Ledger[] = [];

const newestFirst = (): Ledger[] => [...shown.toReversed(), ...earlier];

export function shownLedgers(): readonly Ledger[] {
  return shown;
}

export function isLedgerHeld(directory: string): boolean {
  return newestFirst().some((ledger) => ledger.directory === directory);
}

export function showLedgers(ledgers: readonly Ledger[]): void {
  let rows = 0;
  // A ledger opens its file again when it is read.
  for (const ledger of newestFirst()) ledger.close();
  earlier = newestFirst()
    .filter((ledger) => !ledgers.some(({ directory }) => directory === ledger.directory))
    .filter(
      (ledger, place) => place < mostEarlierRuns && (rows += rowsIn(ledger.totals())) <= mostEarlierRows,
    );
  shown = [...ledgers];
}

export function forgetLedgers(): void {
  for (const ledger of newestFirst()) ledger.close();
  shown = [];
  earlier = [];
}

export async function ackPage(query: {
  filter: AckFilter;
  offset: number | 'end';
  limit: number;
}): Promise<AckPage> {
  const { filter, limit } = query;
  const ledgers = shown;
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
export async function ackIndex({
  filter,
  sink,
  row,
}: SinkRow & { filter: AckFilter }): Promise<number | undefined> {
  let before = 0;
  let found: number | undefined;
  for (const ledger of shown) {
    const place = await ledger.placeOf(filter, sink, row);
    if (place !== undefined) found = before + place;
    before += await ledger.count(filter);
  }
  return found;
}

export function lastAcks({ sink, rows }: { sink: string; rows: readonly number[] }): (Ack | undefined)[] {
  const ledgers = newestFirst();
  return rows.map((row) =>
    ledgers.reduce<Ack | undefined>((ack, ledger) => ack ?? ledger.ackOf(sink, row), undefined),
  );
}

export function duplicateOrigin({ sink, row }: SinkRow): DuplicateOrigin | undefined {
  const ledgers = newestFirst();
  const own = ledgers.find((ledger) => ledger.ackOf(sink, row));
  for (const ledger of ledgers) {
    const first = own?.firstUse(sink, row, ledger);
    if (first)
      return {
        ...first,
        earlierRun: ledger !== own && !(own && shown.includes(own) && shown.includes(ledger)),
      };
  }
  return undefined;
}
