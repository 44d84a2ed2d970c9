// An ack names a stream, but the stream that the JetStream API shows under that name may be another one: behind a
// leaf node or an import, or after the stream was made again. This module finds the candidates and tells them apart.
import type { Message } from '../../../shared/message/message';
import type { StoredAt } from '../../../shared/run/ack';
import { failureOf, type Failure } from '../../../shared/run/failure';
import type { Target } from '../../../shared/run/target';
import { overlap } from '../../../shared/streams/patterns';
import type { StreamNote } from '../ledger/run-header';
import { isMissingStream } from '../nats/api-failure';
import type { Connection } from '../nats/connection';
import { compare } from './compare';
import { getStored } from '../streams/stored';

export type StreamName = Omit<StoredAt, 'seq'>;

export interface StreamInfo {
  readonly created: string;
  readonly domain?: string;
  /** The server's clock, from 2.10. */
  readonly ts?: string;
  readonly state: { readonly first_seq: number; readonly last_seq: number };
  readonly config: {
    readonly subjects?: readonly string[];
    readonly mirror?: object;
    readonly allow_direct?: boolean;
    readonly duplicate_window?: number;
    readonly allow_msg_counter?: boolean;
    readonly subject_delete_marker_ttl?: number;
  };
}

/** What the API of one domain says of a stream's name. With neither `info` nor `failure`, it has no such stream. */
export interface Lookup {
  /** Empty for the server's own API, and absent for the one under the target's API prefix. */
  readonly apiDomain?: string;
  readonly info?: StreamInfo;
  readonly failure?: Failure;
}

/** Clocks are compared in whole milliseconds, and may drift a little. */
const clockSlackMs = 5;

/** A stream's name cannot hold a space. */
export const keyOf = ({ stream, domain = '' }: StreamName): string => `${stream} ${domain}`;

export const describeStream = ({ stream, domain }: StreamName): string =>
  domain === undefined ? stream : `${stream} in the domain ${domain}`;

export const takesSubject = ({ config }: StreamInfo, subject: string): boolean =>
  config.subjects?.some((pattern) => overlap(pattern, subject)) === true;

/** Whether a stream of the acked name is known not to be the one that acked. A mirror takes no publishes. */
export function isNamesake(info: StreamInfo, { domain }: StreamName, note?: StreamNote): boolean {
  return (
    info.config.mirror !== undefined ||
    (domain !== undefined && info.domain !== domain) ||
    note?.namesakes?.includes(info.created) === true
  );
}

export async function lookUp(
  connection: Connection,
  stream: string,
  apiDomain: string | undefined,
  timeoutMs?: number,
): Promise<Lookup> {
  try {
    const info = await connection.api<StreamInfo>(`STREAM.INFO.${stream}`, undefined, timeoutMs, apiDomain);
    return { apiDomain, info };
  } catch (error) {
    return isMissingStream(error) ? { apiDomain } : { apiDomain, failure: failureOf(error) };
  }
}

/** Asks in the ack's domain, in the connection's, and at the server itself, since a user may be allowed only one of them. */
export async function* lookUpEverywhere(
  connection: Connection,
  target: Target,
  { stream, domain }: StreamName,
  timeoutMs?: number,
): AsyncIterable<Lookup> {
  const ofTarget = target.domain || (target.apiPrefix ? undefined : '');
  for (const apiDomain of new Set([domain ?? ofTarget, ofTarget, '']))
    yield await lookUp(connection, stream, apiDomain, timeoutMs);
}

/** Why none of these lookups shows the stream that acked. */
export function whyUnseen(name: StreamName, lookups: readonly Lookup[]): string {
  const failure = lookups[0]?.failure;
  if (failure) return failure.message;
  return lookups.some(({ info }) => info)
    ? `Nothing shows that the ${name.stream} which this account sees is the stream that acked.`
    : `This account sees no stream ${describeStream(name)}. It may be in another account, or deleted.`;
}

interface FreshAck extends StoredAt {
  readonly sent: Message;
  readonly isDuplicate: boolean;
  readonly isFirstAttempt: boolean;
  /** On the clock of `performance.now()`. */
  readonly sentAt: number;
}

/** Finds out, just after an ack, which visible stream gave it. It never rejects: what cannot be learned is left out. */
export async function identify(
  connection: Connection,
  target: Target,
  ack: FreshAck,
  timeoutMs: number,
): Promise<Pick<StreamNote, 'seen' | 'namesakes'>> {
  const { stream, seq, sent, isDuplicate, isFirstAttempt, sentAt } = ack;
  const namesakes: string[] = [];
  for await (const { apiDomain, info, failure } of lookUpEverywhere(connection, target, ack, timeoutMs)) {
    if (failure?.code === 'api-timeout') break;
    if (!info) continue;
    const sinceSentMs = performance.now() - sentAt;
    if (isNamesake(info, ack) || info.state.last_seq < seq) {
      namesakes.push(info.created);
      continue;
    }
    const stored = await getStored(connection, stream, seq, { apiDomain, timeoutMs }).catch(() => undefined);
    const isRerouted = !takesSubject(info, sent.subject);
    // Only the message can show that a mapping led here.
    if (isRerouted && !stored) continue;
    if (stored) {
      // An equal message from an earlier run is older than the publish.
      const ageMs = info.ts === undefined ? 0 : Date.parse(info.ts) - Date.parse(stored.time);
      const isOlder = isFirstAttempt && !isDuplicate && ageMs > sinceSentMs + clockSlackMs;
      if (isOlder || compare(sent, stored, info, isDuplicate)?.result === 'mismatched') {
        namesakes.push(info.created);
        continue;
      }
    }
    const duplicateWindowMs = (info.config.duplicate_window ?? 0) / 1e6;
    const message = stored && { seq, time: stored.time };
    return { seen: { apiDomain, created: info.created, duplicateWindowMs, isRerouted, message } };
  }
  return { namesakes };
}
