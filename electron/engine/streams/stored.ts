import { idHeader } from '../../../shared/message/headers';
import type { Header } from '../../../shared/message/message';
import type { StoredMessage } from '../../../shared/streams/stream';
import { isMissingMessage } from '../nats/api-failure';
import type { Connection } from '../nats/connection';

/** A message as the server holds it. Its headers include the id, and their values are untrimmed. */
export type RawMessage = Omit<StoredMessage, 'id'>;

interface Answer {
  readonly message: { subject: string; seq: number; time: string; hdrs?: string; data?: string };
}

interface ReadOptions {
  readonly filter?: string;
  /** In place of the connection's JetStream domain. */
  readonly apiDomain?: string;
  readonly timeoutMs?: number;
}

const readTimeoutMs = 30_000;

/** How many reads may be in flight. The server drops a client for which it holds 64 MiB of answers. */
export function readsAtOnce({ facts }: Connection): number {
  return Math.max(1, Math.min(64, Math.floor(2 ** 25 / facts.maxPayload)));
}

export function headersOf(lines: readonly string[]): Header[] {
  const headers: Header[] = [];
  for (const line of lines) {
    const colon = line.indexOf(':');
    if (colon >= 0) headers.push([line.slice(0, colon), line.slice(colon + 1)]);
  }
  return headers;
}

/**
 * The message at `seq`, or with a `filter` the first from there on that matches it. This request needs no consumer
 * and no subscription, so it takes nothing from a work queue and leaves nothing on the server.
 */
export async function getStored(
  connection: Connection,
  stream: string,
  seq: number,
  { filter, apiDomain, timeoutMs = readTimeoutMs }: ReadOptions = {},
): Promise<RawMessage | undefined> {
  try {
    const request = { seq, next_by_subj: filter };
    const { message } = await connection.api<Answer>(
      `STREAM.MSG.GET.${stream}`,
      request,
      timeoutMs,
      apiDomain,
    );
    const { subject, time, hdrs = '', data = '' } = message;
    return {
      seq: message.seq,
      time,
      subject,
      headers: headersOf(Buffer.from(hdrs, 'base64').toString().split('\r\n').slice(1)),
      data: Buffer.from(data, 'base64'),
    };
  } catch (error) {
    if (isMissingMessage(error)) return undefined;
    throw error;
  }
}

/** As its sender meant it. Most clients put a space after every colon, which SeaTunnel's does not. */
export function storedMessageOf(raw: RawMessage): StoredMessage {
  const isPadded = raw.headers.every(([, value]) => value.startsWith(' '));
  const headers = raw.headers.map(([key, value]): Header => [key, isPadded ? value.slice(1) : value]);
  const id = headers.find(([key]) => key === idHeader);
  return { ...raw, id: id?.[1].trimStart() || null, headers: headers.filter((header) => header !== id) };
}
