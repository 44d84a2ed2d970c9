// A resumed run skips the rows that its ledger calls stored. On another server, or after a stream was made again, they
// are not there. This module refuses where it finds evidence of that. Where it cannot look, it goes on only with the
// server that the run used, and says so.
import { crc32 } from 'node:zlib';
import { maskValues } from '../../../shared/job/secrets/secrets';
import { idHeader } from '../../../shared/message/headers';
import { FailureError, failureOf } from '../../../shared/run/failure';
import type { Feed } from '../sources/feed';
import type { AckedStream, StoredEntry } from '../ledger/ledger-summary';
import type { Ledger } from '../ledger/ledger';
import type { StreamNote } from '../ledger/run-header';
import { parseAddresses } from '../nats/address';
import { connect, type Connection } from '../nats/connection';
import {
  describeStream,
  isNamesake,
  lookUp,
  lookUpEverywhere,
  takesSubject,
  whyUnseen,
  type Lookup,
  type StreamInfo,
} from '../checks/acking-stream';
import { valueIn } from '../checks/compare';
import { getStored, type RawMessage } from '../streams/stored';

interface Check {
  readonly connection: Connection;
  readonly feed: Feed;
  readonly acked: AckedStream;
  readonly note: StreamNote | undefined;
  /** The server that the run used, unless it was killed before it could note that. */
  readonly server: StreamNote['server'];
}

/** What a stream's content says of some rows of the ledger. */
interface Evidence {
  readonly holdsSome: boolean;
  /** A sentence about a row that it should hold and does not. */
  readonly contradiction?: string;
}

function refusal(
  evidence: string,
  next = 'Resume on the first server, or run the job from its start.',
): FailureError {
  return new FailureError({
    code: 'target-changed',
    message: `The run cannot be resumed. ${evidence}`,
    next,
  });
}

/** The ledger keeps a row's id and its payload's digest. Undefined when those cannot tell. */
function isRow(
  { ack, digest }: StoredEntry,
  { headers, data }: RawMessage,
  { secrets = [] }: Feed,
): boolean | undefined {
  if (ack.deadLetter) return valueIn(headers, 'Sinkbench-Row') === String(ack.row);
  const id = valueIn(headers, idHeader);
  const hasSameId = (id === undefined ? undefined : maskValues(id, secrets)) === ack.id?.trimStart();
  // A counter's payload is the server's, and a duplicate's is that of the first message with its id.
  const isOwnPayload = ack.outcome === 'stored' && valueIn(headers, 'Nats-Incr') === undefined;
  if (hasSameId && (!isOwnPayload || crc32(data) === digest)) return true;
  // A row that only ends a batch is acked with the sequence of the row before it.
  return valueIn(headers, 'Nats-Batch-Commit') === undefined ? false : undefined;
}

async function evidenceIn(
  { connection, feed, acked }: Check,
  info: StreamInfo,
  apiDomain: string | undefined,
  entries: readonly StoredEntry[],
): Promise<Evidence> {
  let holdsSome = false;
  let contradiction: string | undefined;
  for (const entry of entries) {
    const stored = await getStored(connection, acked.stream, entry.seq, { apiDomain });
    const isSame = stored && isRow(entry, stored, feed);
    const claim = `Row ${entry.ack.row} was stored as ${acked.stream} #${entry.seq}`;
    const { url } = connection.facts;
    if (isSame) holdsSome = true;
    else if (isSame === false) contradiction ??= `${claim}, where ${url} holds another message.`;
    else if (!stored && entry.seq > info.state.last_seq)
      contradiction ??= `${claim}, which ${url} has never held.`;
  }
  return { holdsSome, contradiction };
}

/** For a stream that the run saw. Returns why it cannot be checked now, if it cannot. */
async function checkSeen(check: Check, seen: NonNullable<StreamNote['seen']>): Promise<string | undefined> {
  const { connection, acked } = check;
  const { apiDomain, message } = seen;
  const { url } = connection.facts;
  const { info, failure } = await lookUp(connection, acked.stream, apiDomain);
  if (failure) return checkByContent(check);
  if (!info) throw refusal(`The run stored rows in ${describeStream(acked)}, and ${url} has no such stream.`);
  const entries = [acked.last, ...acked.samples].filter(
    ({ subject }) => seen.isRerouted || takesSubject(info, subject),
  );
  const { holdsSome, contradiction } = await evidenceIn(check, info, apiDomain, entries);
  if (contradiction) throw refusal(contradiction);
  const first = message && (await getStored(connection, acked.stream, message.seq, { apiDomain }));
  if (first ? first.time === message.time : info.created === seen.created || holdsSome) return undefined;
  throw refusal(
    `${acked.stream} on ${url} was created at ${info.created}, and is not the stream that stored the earlier rows.`,
  );
}

/** A stream of the acked name counts against the resume only if it would get the rows, or holds some of them. */
async function checkByContent(check: Check): Promise<string | undefined> {
  const { connection, feed, acked, note, server } = check;
  const lookups: Lookup[] = [];
  for await (const lookup of lookUpEverywhere(connection, feed.target, acked)) {
    lookups.push(lookup);
    const { info, apiDomain } = lookup;
    if (!info || note?.namesakes?.includes(info.created)) continue;
    const wouldGetRows = takesSubject(info, acked.last.subject);
    if (isNamesake(info, acked)) {
      if (!wouldGetRows) continue;
      throw refusal(
        `The run stored rows in ${describeStream(acked)}, and ${connection.facts.url} sends them to another ${acked.stream}.`,
      );
    }
    const { holdsSome, contradiction } = await evidenceIn(check, info, apiDomain, [
      acked.last,
      ...acked.samples,
    ]);
    if (contradiction && (wouldGetRows || holdsSome)) throw refusal(contradiction);
    if (holdsSome) return undefined;
  }
  const reason = whyUnseen(acked, lookups);
  const { url, name } = connection.facts;
  if (!server || server.id === connection.serverId || server.name === name) return reason;
  if (parseAddresses(feed.target.url).some((address) => address.url === server.url)) return reason;
  throw refusal(`It went to ${server.url}, and nothing shows that ${url} has its rows. ${reason}`);
}

/** Throws `target-changed` on evidence that the rows are not there. Returns a sentence for each stream it could not check. */
export async function checkStillStored(
  ledger: Ledger,
  feed: Feed,
  streams: readonly AckedStream[],
  signal?: AbortSignal,
): Promise<string[]> {
  const unchecked: string[] = [];
  // The ledgers of earlier releases name only the server of their last attempt, and only for the first sink.
  const lastServer = ledger.header.sinks[0] === feed.sink ? ledger.header.end?.server : undefined;
  let connecting: Promise<Connection> | undefined;
  try {
    for (const acked of streams) {
      const note = ledger.noteOf(feed.sink, acked);
      if (note?.hasRestarted)
        throw refusal(
          `The sequences of ${describeStream(acked)} started again during it.`,
          'Run the job from its start.',
        );
      const reason = await (connecting ??= connect(feed.target, signal))
        .then((connection) => {
          const check = { connection, feed, acked, note, server: note?.server ?? lastServer };
          return note?.seen ? checkSeen(check, note.seen) : checkByContent(check);
        })
        .catch((error: unknown) => {
          if (failureOf(error).code === 'target-changed') throw error;
          return failureOf(error).message;
        });
      if (reason !== undefined)
        unchecked.push(
          `It could not be checked that ${describeStream(acked)} still holds the earlier rows. ${reason}`,
        );
    }
    return unchecked;
  } finally {
    await (await connecting?.catch(() => undefined))?.close();
  }
}
