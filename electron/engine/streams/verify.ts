import { maskQuotations } from '../../../shared/job/secrets';
import { idHeader } from '../../../shared/message/headers';
import type { Header, Message, Outgoing } from '../../../shared/message/message';
import { quoteShort } from '../../../shared/message/subject';
import { FailureError, failureOf, type Failure } from '../../../shared/run/failure';
import type { Finding, Verification } from '../../../shared/streams/verification';
import { counted } from '../../../shared/text/figures';
import type { Feed } from '../feed';
import type { Ledger } from '../ledger/ledger';
import { isMissingStream } from '../nats/api-failure';
import { connect, type Connection } from '../nats/connection';
import { deadLetterOf } from '../publisher/dead-letter';
import { getStored, readsAtOnce, type RawMessage } from './stored';

/** A run's acks, with the feeds that give its messages again. */
interface SentRun {
  readonly ledger: Ledger;
  readonly feeds: readonly Feed[];
}

/** What an ack says that a sequence holds. */
interface Claim extends Omit<Finding, 'result' | 'message'> {
  readonly sent: Message;
  readonly isDuplicate?: boolean;
}

type Judgement = Pick<Finding, 'result' | 'message'> | undefined;

const mostFindingsOfAKind = 100;

function claimOf(ledger: Ledger, { sink, secrets }: Feed, outgoing: Outgoing): Claim | undefined {
  const { row, message } = outgoing;
  const ack = ledger.ackOf(sink, row);
  if (ack?.deadLetter && ack.error) {
    const sent = deadLetterOf(outgoing, ack.error, ledger.header.id, sink);
    return sent && { sink, row, stream: ack.deadLetter.stream, seq: ack.deadLetter.seq, sent };
  }
  if (ack?.stream === undefined || ack.seq === undefined) return undefined;
  if (message && ledger.wasSent(sink, row, message, secrets))
    return {
      sink,
      row,
      stream: ack.stream,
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

const idIn = (headers: readonly Header[]): string | undefined =>
  headers.find(([key]) => key === idHeader)?.[1].trimStart();

const shown = (text: string | undefined): string => (text === undefined ? 'none' : quoteShort(text));

const difference = (part: string, stored?: string, sent?: string): string[] =>
  stored === sent ? [] : [`${part} is ${shown(stored)}, sent ${shown(sent)}`];

function headerDifference(stored: readonly Header[], sent: readonly Header[]): string[] {
  const [have = [], want = []] = [stored, sent].map((headers) =>
    headers.filter(([key]) => key !== idHeader).map((header) => header.join(':')),
  );
  const place = (have.length > want.length ? have : want).findIndex((_, at) => have[at] !== want[at]);
  return difference('a header', have[place], want[place]);
}

function payloadDifference(stored: Uint8Array, sent: Uint8Array): string[] {
  if (Buffer.compare(stored, sent) === 0) return [];
  if (stored.length !== sent.length)
    return [`the payload has ${counted(stored.length, 'byte')}, sent ${sent.length}`];
  return [`the payload differs from byte ${stored.findIndex((byte, at) => byte !== sent[at]) + 1}`];
}

function judge({ sent, isDuplicate }: Claim, stored: RawMessage | undefined): Judgement {
  if (!stored) return { result: 'gone', message: 'It was removed, by retention, a purge or a delete.' };
  const differences = difference('the id', idIn(stored.headers), sent.id ?? idIn(sent.headers));
  // A duplicate's sequence holds the first message with its id, which may be any other.
  if (!isDuplicate)
    differences.push(
      ...headerDifference(stored.headers, sent.headers),
      ...payloadDifference(stored.data, sent.data),
    );
  const subject = isDuplicate ? [] : difference('the subject', stored.subject, sent.subject);
  if (differences.length > 0)
    return { result: 'mismatched', message: `In the stream ${[...subject, ...differences].join('; ')}.` };
  if (subject.length === 0) return undefined;
  return {
    result: 'rewritten',
    message: `The server stored ${shown(sent.subject)} as ${shown(stored.subject)}.`,
  };
}

async function readBack(connection: Connection, claim: Claim): Promise<Judgement> {
  try {
    return judge(claim, await getStored(connection, claim.stream, claim.seq));
  } catch (error) {
    if (isMissingStream(error)) return { result: 'gone', message: 'Its stream was deleted.' };
    throw error;
  }
}

async function* judgements(
  ledger: Ledger,
  feed: Feed,
  signal?: AbortSignal,
): AsyncIterable<[Claim, Judgement][]> {
  let connection: Connection | undefined;
  try {
    for await (const batch of feed.batches(signal)) {
      const claims = batch.flatMap((outgoing) => claimOf(ledger, feed, outgoing) ?? []);
      if (claims.length === 0) yield [];
      while (claims.length > 0) {
        const open = (connection ??= await connect(feed.target, signal));
        yield await Promise.all(
          claims
            .splice(0, readsAtOnce(open))
            .map(async (claim): Promise<[Claim, Judgement]> => [claim, await readBack(open, claim)]),
        );
      }
    }
  } finally {
    await connection?.close();
  }
}

/** Reads back every sequence that the runs were acked, dead letters included, and compares it with what was sent. */
export async function verify(runs: readonly SentRun[], signal?: AbortSignal): Promise<Verification> {
  const counts = { matched: 0, gone: 0, rewritten: 0, mismatched: 0 };
  const findings: Finding[] = [];
  let failure: Failure | undefined;
  const verifyRun = async ({ ledger, feeds }: SentRun): Promise<void> => {
    const { stored, duplicate, failed } = ledger.totals();
    let [acked, deadLetters] = [stored + duplicate, failed];
    for (const feed of feeds) {
      // A run that halted early need not have the rest of its rows read.
      if (acked + deadLetters === 0) return;
      for await (const judged of judgements(ledger, feed, signal)) {
        signal?.throwIfAborted();
        for (const [{ sink, row, stream, seq, isDuplicate }, judgement] of judged) {
          if (isDuplicate === undefined) deadLetters--;
          else acked--;
          if (!judgement) counts.matched++;
          else if (counts[judgement.result]++ < mostFindingsOfAKind)
            findings.push({
              ...judgement,
              message: maskQuotations(judgement.message, feed.secrets ?? []),
              sink,
              row,
              stream,
              seq,
            });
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
  findings.sort((a, b) => Number(b.result === 'mismatched') - Number(a.result === 'mismatched'));
  return { ...counts, passed: !failure && counts.mismatched === 0, findings, failure };
}
