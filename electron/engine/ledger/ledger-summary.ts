import { rowsIn, type StoredAt } from '../../../shared/run/ack';
import type { Feed } from '../sources/feed';
import { Slices } from '../system/slices';
import { noSendLimit, type Ledger } from './ledger';
import type { Entry } from './record';

/** A row's entry, with the place where it or its dead letter was stored. */
export interface StoredEntry extends Entry {
  readonly seq: number;
  readonly subject: string;
}

/** The acks that one sink got from one stream. */
export interface AckedStream extends Omit<StoredAt, 'seq'> {
  readonly sink: string;
  /** The one with the highest sequence. */
  last: StoredEntry;
  /** The first, the second, the fourth and so on. */
  readonly samples: StoredEntry[];
  count: number;
}

export interface LedgerSummary {
  readonly streams: readonly AckedStream[];
  /** The most rows that may be stored although the ledger has no ack for them. Infinity when nothing limits it. */
  readonly inDoubt: number;
  readonly inDoubtWithoutId: number;
  /** The rows that earlier attempts may already have stored twice. */
  readonly mayBeStoredTwice: number;
}

/** Reads a ledger once, for what a resume has to check and to say. */
export async function summarizeLedger(ledger: Ledger, feeds: readonly Feed[]): Promise<LedgerSummary> {
  const streams = new Map<string, AckedStream>();
  const wasKilled = !ledger.header.end;
  const rowCount = feeds.reduce((sum, { totalRows }) => sum + (totalRows ?? Infinity), 0);
  const sendLimit = Math.min(rowCount, ledger.sendLimit === noSendLimit ? Infinity : ledger.sendLimit);
  const isFailedInDoubt = wasKilled && ledger.sendLimit === noSendLimit;
  /** For each sink with a message in the ledger, whether all of them have ids. */
  const hasIds = new Map<string, boolean>();
  let [certain, inDoubtWithId, mayBeStoredTwice] = [0, 0, 0];
  const slices = new Slices();
  for (const entry of ledger.entries()) {
    if (slices.isOver()) await slices.next();
    const { sink, subject, id, outcome, deadLetter } = entry.ack;
    if (entry.position >= sendLimit) break;
    if (subject !== null && id === null) hasIds.set(sink, false);
    else if (subject !== null && !hasIds.has(sink)) hasIds.set(sink, true);
    if (entry.ack.mayBeStoredTwice) mayBeStoredTwice++;
    const { stream, domain, seq } = deadLetter ?? entry.ack;
    if (stream === undefined || seq === undefined) {
      if (outcome === 'failed' ? !isFailedInDoubt : outcome === 'unsent' && !wasKilled) certain++;
      else if (id !== null) inDoubtWithId++;
      continue;
    }
    certain++;
    const stored = { ...entry, seq, subject: deadLetter?.subject ?? subject ?? '' };
    const key = `${stream} ${domain ?? ''} ${sink}`;
    const acked = streams.get(key) ?? { sink, stream, domain, last: stored, samples: [], count: 0 };
    streams.set(key, acked);
    if (seq > acked.last.seq) acked.last = stored;
    if (Number.isInteger(Math.log2(++acked.count))) acked.samples.push(stored);
  }
  // A ledger that has ended has an entry for every row that was read.
  const inDoubt = Math.max(
    0,
    (wasKilled ? sendLimit : Math.min(sendLimit, rowsIn(ledger.totals()))) - certain,
  );
  // Rows of which the ledger has no message are taken to have ids only if all the others do.
  const allHaveIds = feeds.every(({ sink }) => hasIds.get(sink));
  return {
    streams: [...streams.values()],
    inDoubt,
    inDoubtWithoutId: allHaveIds ? 0 : inDoubt - inDoubtWithId,
    mayBeStoredTwice,
  };
}
