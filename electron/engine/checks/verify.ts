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
import type { Feed } from '../sources/feed';
import type { Ledger } from '../ledger/ledger';
import { connect, type Connection } from '../nats/connection';
import { deadLetterOf } from '../publisher/dead-letter';
import { streamInfo } from '../streams/list';
import { keyOf } from './acking-stream';
import type { Check } from './check';
import { readerOf, type Claim, type Reading, type StreamReader } from './read-back';
import { readsAtOnce } from '../streams/stored';
import { ReadingTally } from './reading-tally';

/** A run's acks, with the feeds that give its messages again. */
interface SentRun {
  readonly ledger: Ledger;
  readonly feeds: readonly Feed[];
}

function claimOf(ledger: Ledger, { sink, secrets }: Feed, outgoing: Outgoing): Claim | undefined {
  const { row, message } = outgoing;
  const ack = ledger.ackOf(sink, row);
  if (ack?.deadLetter && ack.error) {
    const sent = deadLetterOf(outgoing, ack.error, ledger.header.id, sink);
    const { stream, domain, seq } = ack.deadLetter;
    return sent && { sink, row, stream, domain, seq, sent };
  }
  if (ack?.stream === undefined || ack.seq === undefined) return undefined;
  if (message && ledger.wasSent(sink, row, message, secrets))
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
  const readers = new Map<string, Promise<StreamReader>>();
  let connection: Connection | undefined;
  const ofOtherAccounts: Connection[] = [];
  const [target = feed.target, ...others] = readersOf(feed.target);
  /** On a sandbox with accounts, an import can lead to a stream that only another login sees. */
  const holderOf = async (own: Connection, { stream }: Claim): Promise<Connection> => {
    for (const each of ofOtherAccounts.length > 0 ? [own, ...ofOtherAccounts] : [])
      if (await streamInfo(each, stream).catch(() => undefined)) return each;
    return own;
  };
  const read = async (open: Connection, claim: Claim): Promise<Reading> => {
    const reader =
      readers.get(keyOf(claim)) ??
      holderOf(open, claim).then((holder) =>
        readerOf(holder, target, claim, ledger.noteOf(feed.sink, claim)),
      );
    readers.set(keyOf(claim), reader);
    return (await reader)(claim);
  };
  try {
    for (const other of others) ofOtherAccounts.push(await connect(other, signal));
    for await (const batch of feed.batches(signal)) {
      const claims = batch.flatMap((outgoing) => claimOf(ledger, feed, outgoing) ?? []);
      if (claims.length === 0) yield [];
      while (claims.length > 0) {
        const open = (connection ??= await connect(target, signal));
        yield await Promise.all(claims.splice(0, readsAtOnce(open)).map((claim) => read(open, claim)));
      }
    }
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
