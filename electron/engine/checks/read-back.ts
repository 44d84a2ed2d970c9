import type { Message } from '../../../shared/message/message';
import type { StoredAt } from '../../../shared/run/ack';
import { failureOf, type Failure } from '../../../shared/run/failure';
import type { Target } from '../../../shared/run/target';
import type { StreamNote } from '../ledger/run-header';
import { isMissingStream } from '../nats/api-failure';
import type { Connection } from '../nats/connection';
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
import { getStored } from '../streams/stored';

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

export type StreamReader = (claim: Claim) => Promise<Reading>;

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
    return (claim) => Promise.resolve({ claim, comparison: deleted, group, denial });
  }
  // A subject that the stream does not take may have come by a mapping, or gone to another account's stream of this name.
  const [direct, rerouted] = [groupOf(seen !== undefined), groupOf(seen?.isRerouted === true)];
  return async (claim) => {
    const group = takesSubject(info, claim.sent.subject) ? direct : rerouted;
    try {
      const stored = await getStored(connection, claim.stream, claim.seq, { apiDomain });
      if (!stored) return { claim, comparison: absence(claim, info, note), group };
      const comparison = compare(claim.sent, stored, info, claim.isDuplicate);
      if (comparison?.result !== 'mismatched') group.isProven = direct.isProven = true;
      return { claim, comparison, group };
    } catch (error) {
      if (isMissingStream(error)) return { claim, comparison: deleted, group };
      const denial = failureOf(error);
      if (denial.code !== 'api-denied') throw error;
      return { claim, comparison: { result: 'unseen', message: denial.message }, group, denial };
    }
  };
}
