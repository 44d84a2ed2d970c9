import type { Message } from '../../../shared/message/message';
import type { StoredAt } from '../../../shared/run/ack';
import { failureOf, type Failure } from '../../../shared/run/failure';
import type { Target } from '../../../shared/run/target';
import type { StreamNote } from '../ledger/run-header';
import { isMissingStream } from '../nats/api-failure';
import type { Connection } from '../nats/connection';
import { allowsBatchReads, readDirect } from '../streams/read-direct';
import {
  isNamesake,
  lookUp,
  lookUpEverywhere,
  takesSubject,
  whyUnseen,
  type Lookup,
  type StreamInfo,
  type StreamName,
} from './acking-stream';
import { compare, type Comparison } from './compare';
import { getStored, readsAtOnce, type RawMessage } from '../streams/stored';

/** What an ack says that a sequence holds. */
export interface Claim extends StoredAt {
  readonly sink: string;
  readonly row: number;
  readonly sent: Message;
  /** Undefined for a dead letter. */
  readonly isDuplicate?: boolean;
}

/** Readings that stand or fall together: they count only if the stream that was read is the one that acked them. */
export interface ReadingGroup {
  /** False until the run's note or a message that was read back shows it. */
  isProven: boolean;
  readonly whyUnseen: string;
}

export interface Reading {
  readonly claim: Claim;
  readonly comparison: Comparison;
  readonly group: ReadingGroup;
  /** Present when the message is unseen because this user may not use the JetStream API. */
  readonly denial?: Failure;
}

export type StreamReader = (claims: readonly Claim[]) => Promise<Reading[]>;

/** A batch that is denied costs a timeout, which a few messages do not repay. */
const leastInBatch = 32;

const deleted: Comparison = { result: 'gone', message: 'Its stream was deleted.' };

function absence({ seq }: Claim, { created, state }: StreamInfo, note?: StreamNote): Comparison {
  if (seq <= state.last_seq)
    return { result: 'gone', message: 'It was removed, by retention, a purge or a delete.' };
  if (note?.seen && note.seen.created !== created)
    return { result: 'gone', message: 'Its stream was deleted and made again.' };
  return {
    result: 'mismatched',
    message: `The stream ends at #${state.last_seq}, so it has lost this message.`,
  };
}

async function candidatesOf(
  connection: Connection,
  target: Target,
  name: StreamName,
  note?: StreamNote,
): Promise<Lookup[]> {
  if (note?.seen) return [await lookUp(connection, name.stream, note.seen.apiDomain)];
  const lookups: Lookup[] = [];
  for await (const lookup of lookUpEverywhere(connection, target, name)) {
    lookups.push(lookup);
    if (lookup.info && !isNamesake(lookup.info, name, note)) break;
  }
  return lookups;
}

/** Finds where the acks of one stream can be read back, given what the run noted of it. */
export async function readerOf(
  connection: Connection,
  target: Target,
  name: StreamName,
  note?: StreamNote,
): Promise<StreamReader> {
  const seen = note?.seen;
  const lookups = await candidatesOf(connection, target, name, note);
  const groupOf = (isProven: boolean): ReadingGroup => ({ isProven, whyUnseen: whyUnseen(name, lookups) });
  const { info, apiDomain, failure } = lookups.at(-1) ?? {};
  if (!info || isNamesake(info, name, note)) {
    const group = groupOf(seen !== undefined && !info && !failure);
    const denial = lookups.find((lookup) => lookup.failure?.code === 'api-denied')?.failure;
    return (claims) =>
      Promise.resolve(claims.map((claim) => ({ claim, comparison: deleted, group, denial })));
  }
  // A subject that the stream does not take may have come by a mapping, or gone to another account's stream of this name.
  const [direct, rerouted] = [groupOf(seen !== undefined), groupOf(seen?.isRerouted === true)];
  let latest = { subject: '', group: direct };
  const groupFor = ({ sent: { subject } }: Claim): ReadingGroup => {
    if (subject !== latest.subject)
      latest = { subject, group: takesSubject(info, subject) ? direct : rerouted };
    return latest.group;
  };
  const readingOf = (claim: Claim, comparison: Comparison): Reading => {
    const group = groupFor(claim);
    if (comparison?.result !== 'mismatched') group.isProven = direct.isProven = true;
    return { claim, comparison, group };
  };
  const askLeader = async (claim: Claim): Promise<Reading> => {
    try {
      const stored = await getStored(connection, claim.stream, claim.seq, { apiDomain });
      if (!stored) return { claim, comparison: absence(claim, info, note), group: groupFor(claim) };
      return readingOf(claim, compare(claim.sent, stored, info, claim.isDuplicate));
    } catch (error) {
      if (isMissingStream(error)) return { claim, comparison: deleted, group: groupFor(claim) };
      const denial = failureOf(error);
      if (denial.code !== 'api-denied') throw error;
      return {
        claim,
        comparison: { result: 'unseen', message: denial.message },
        group: groupFor(claim),
        denial,
      };
    }
  };

  let readsBatches = allowsBatchReads(connection, info);
  /** It gives nothing for claims that lie far apart, and is given up once it fails, as it does where it is denied. */
  const readBatch = async (claims: readonly Claim[]): Promise<RawMessage[]> => {
    const sequences = claims.map(({ seq }) => seq);
    const [first, last] = [Math.max(Math.min(...sequences), info.state.first_seq), Math.max(...sequences)];
    if (!readsBatches || claims.length < leastInBatch || last < first || last - first > 4 * claims.length)
      return [];
    const messages = await readDirect(connection, name.stream, first, last, apiDomain);
    readsBatches = messages.length > 0;
    return messages;
  };

  return async (claims) => {
    const batch = await readBatch(claims);
    const readings: Reading[] = [];
    const doubtful: number[] = [];
    claims.forEach((claim, at) => {
      const stored = batch[claim.seq - (batch[0]?.seq ?? 0)];
      // A replica may have answered, so only the leader's word counts against a message.
      if (stored && !compare(claim.sent, stored, info, claim.isDuplicate))
        readings[at] = readingOf(claim, undefined);
      else doubtful.push(at);
    });
    // Each of these takes the next claim as soon as its last is answered.
    const queue = doubtful.values();
    const askInTurn = async (): Promise<void> => {
      for (const at of queue) readings[at] = await askLeader(claims[at] as Claim);
    };
    await Promise.all(Array.from({ length: readsAtOnce(connection) }, askInTurn));
    return readings;
  };
}
