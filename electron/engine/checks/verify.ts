import { masked } from '../../../shared/job/secrets/masked';
import type { Outgoing } from '../../../shared/message/message';
import { FailureError, failureOf, type Failure } from '../../../shared/run/failure';
import { readersOf } from '../../../shared/run/target';
import {
  describeDiscrepancy,
  describeVerification,
  headlineOf,
  verificationFailure,
  type Verification,
} from '../../../shared/streams/verification';
import { addTo } from '../../../shared/text/lists';
import { wasSent } from '../ledger/record';
import type { Feed } from '../sources/feed';
import type { Ledger } from '../ledger/ledger';
import { connect, type Connection } from '../nats/connection';
import { deadLetterOf } from '../publisher/dead-letter';
import { streamInfo } from '../streams/list';
import { keyOf } from './acking-stream';
import type { Check } from './check';
import { readerOf, type Claim, type Reading, type StreamReader } from './read-back';
import { ReadingTally } from './reading-tally';
import { setImmediate } from 'node:timers/promises';

/** A run's acks, with the feeds that give its messages again. */
interface SentRun {
  readonly ledger: Ledger;
  readonly feeds: readonly Feed[];
}

function claimOf(ledger: Ledger, { sink, secrets }: Feed, outgoing: Outgoing): Claim | undefined {
  const { row, message } = outgoing;
  const entry = ledger.entryOf(sink, row);
  const ack = entry?.ack;
  if (ack?.deadLetter && ack.error) {
    const sent = deadLetterOf(outgoing, ack.error, ledger.header.id, sink);
    const { stream, domain, seq } = ack.deadLetter;
    return sent && { sink, row, stream, domain, seq, sent };
  }
  if (ack?.stream === undefined || ack.seq === undefined) return undefined;
  if (entry && message && wasSent(entry, message, secrets))
    return {
      sink,
      row,
      stream: ack.stream,
      domain: ack.domain,
      seq: ack.seq,
      sent: message,
      isDuplicate: ack.outcome === 'duplicate',
    };
  throw rowsChanged();
}

function rowsChanged(): FailureError {
  return new FailureError({
    code: 'rows-changed',
    message: "The job's rows are no longer those that the run sent, so there is nothing to compare with.",
    next: 'Restore the fixture, or publish again.',
  });
}

async function* readings(ledger: Ledger, feed: Feed, signal?: AbortSignal): AsyncIterable<Reading[]> {
  const readers = new Map<string, StreamReader>();
  let connection: Connection | undefined;
  const ofOtherAccounts: Connection[] = [];
  const [target = feed.target, ...others] = readersOf(feed.target);
  /** On a sandbox with accounts, an import can lead to a stream that only another login sees. */
  const holderOf = async (own: Connection, { stream }: Claim): Promise<Connection> => {
    for (const each of ofOtherAccounts.length > 0 ? [own, ...ofOtherAccounts] : [])
      if (await streamInfo(each, stream).catch(() => undefined)) return each;
    return own;
  };
  const read = async (claims: readonly Claim[]): Promise<Reading[]> => {
    const open = (connection ??= await connect(target, signal));
    const byStream = new Map<string, Claim[]>();
    for (const claim of claims) addTo(byStream, keyOf(claim), claim);
    const found: Reading[] = [];
    for (const [key, ofStream] of byStream) {
      const claim = ofStream[0] as Claim;
      const reader =
        readers.get(key) ??
        (await readerOf(await holderOf(open, claim), target, claim, ledger.noteOf(feed.sink, claim)));
      readers.set(key, reader);
      found.push(...(await reader(ofStream)));
    }
    return found.sort((a, b) => a.claim.row - b.claim.row);
  };
  try {
    for (const other of others) ofOtherAccounts.push(await connect(other, signal));
    // The server answers for one batch while the next is being made from the rows.
    let reading: Promise<Reading[]> = Promise.resolve([]);
    for await (const batch of feed.batches(signal)) {
      const claims = batch.flatMap((outgoing) => claimOf(ledger, feed, outgoing) ?? []);
      const before = await reading;
      reading = claims.length > 0 ? read(claims) : Promise.resolve([]);
      reading.catch(() => undefined);
      yield before;
      await setImmediate();
    }
    yield await reading;
  } finally {
    await Promise.all([connection, ...ofOtherAccounts].map((each) => each?.close()));
  }
}

/** Reads back every sequence that the runs were acked, dead letters included, and compares it with what was sent. */
export async function verify(runs: readonly SentRun[], signal?: AbortSignal): Promise<Verification> {
  const tally = new ReadingTally();
  let failure: Failure | undefined;
  const verifyRun = async ({ ledger, feeds }: SentRun): Promise<void> => {
    const { stored, duplicate, failed } = ledger.totals();
    let [acked, deadLetters] = [stored + duplicate, failed];
    for (const feed of feeds) {
      // A run that halted early need not have the rest of its rows read.
      if (acked + deadLetters === 0) return;
      for await (const batch of readings(ledger, feed, signal)) {
        signal?.throwIfAborted();
        for (const reading of batch) {
          if (reading.claim.isDuplicate === undefined) deadLetters--;
          else acked--;
          failure ??= reading.denial;
          tally.add(reading);
        }
        if (acked + deadLetters === 0) return;
      }
    }
    if (acked > 0) throw rowsChanged();
  };
  try {
    for (const run of runs) await verifyRun(run);
  } catch (error) {
    failure = signal?.aborted
      ? { code: 'interrupted', message: 'Verify was stopped before its end.' }
      : failureOf(error);
  }
  const found = tally.result();
  const secrets = runs.flatMap(({ feeds }) => feeds[0]?.secrets ?? []);
  // The window also verifies on request, after `play` has returned, so this cannot leave the masking to `play`.
  return masked({ ...found, passed: !failure && !verificationFailure(found), failure }, secrets);
}

const mostDescribed = 10;

export const verifyCheck: Check = {
  name: 'verify',
  async after({ ledger, feeds, progress: { ending }, signal }) {
    // A run that finished just before an interruption has still not been verified, and must not pass.
    if (ending === 'unreachable' || (signal?.aborted && ending !== 'finished')) return [];
    const verification = await verify([{ ledger, feeds }], signal);
    const { discrepancies, failure: obstacle, ...counts } = verification;
    const failure = obstacle ?? verificationFailure(counts);
    const opening = counts.matched > 0 ? '' : `${headlineOf(verification)}. `;
    const sentences = [
      `${opening}Read back${obstacle ? ' in part' : ''}: ${describeVerification(counts)}.`,
      ...discrepancies.slice(0, mostDescribed).map((found) => `  ${describeDiscrepancy(found)}`),
    ];
    const json = { summary: { ...counts, error: failure }, lines: discrepancies };
    return [{ name: 'verify', failure, isUnfinished: obstacle !== undefined, sentences, ...json }];
  },
};
