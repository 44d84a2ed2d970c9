import { isAtLeast } from '../../../shared/run/version';
import type { Stream, StoredMessage } from '../../../shared/streams/stream';
import { Connection } from '../nats/connection';
import { readStream } from './read';
import { type RawMessage, headersOf, storedMessageOf } from './stored';

const mostInBatch = 1000;

/** The server adds these first, in this order, after a message's own headers. A republished message may hold the same names itself. */
const addedHeaders = ['Nats-Stream:', 'Nats-Subject:', 'Nats-Sequence:', 'Nats-Time-Stamp:'];

/** Whether a stream can be read in batches, which needs no consumer either and is several times as fast. */
export function allowsBatchReads({ facts }: Connection, { config }: { readonly config: object }): boolean {
  return 'allow_direct' in config && config.allow_direct === true && isAtLeast(facts.version, '2.11');
}

/**
 * The messages from `first` on, as far as they follow each other without a gap. A replica that lags or a mirror may
 * answer, so a gap proves nothing, and the caller must ask the leader about it.
 */
export async function readDirect(
  connection: Connection,
  stream: string,
  first: number,
  last: number,
  apiDomain?: string,
): Promise<RawMessage[]> {
  const most = Math.min(mostInBatch, last - first + 1);
  const body = { seq: first, next_by_subj: '>', batch: most, max_bytes: 8 * 2 ** 20 };
  const messages: RawMessage[] = [];
  for (const { headerLines, data } of await connection.gather(
    `DIRECT.GET.${stream}`,
    {
      body,
      most,
      timeoutMs: 2000,
    },
    apiDomain,
  )) {
    const own = headerLines.findLastIndex((line) => line.startsWith('Nats-Stream:'));
    const [from, subject = '', seq, time = ''] = addedHeaders.map((name, at) => {
      const line = headerLines[own + at];
      return line?.startsWith(name) ? line.slice(name.length).trim() : undefined;
    });
    if (from !== stream || Number(seq) !== first + messages.length) break;
    messages.push({ seq: Number(seq), time, subject, headers: headersOf(headerLines.slice(0, own)), data });
  }
  return messages;
}

/** The messages from `first` to `last` that the stream still holds. */
export async function* readBetween(
  connection: Connection,
  stream: Stream,
  first: number,
  last: number,
  signal?: AbortSignal,
): AsyncIterable<StoredMessage[]> {
  let next = Math.max(first, stream.firstSeq);
  while (next <= last && !signal?.aborted && allowsBatchReads(connection, stream)) {
    const batch = await readDirect(connection, stream.name, next, last);
    if (batch.length === 0) break;
    next += batch.length;
    yield batch.map(storedMessageOf);
  }
  if (next > last) return;
  for await (const batch of readStream(connection, { stream: stream.name, from: { seq: next }, signal })) {
    yield batch.filter(({ seq }) => seq <= last);
    if ((batch.at(-1)?.seq ?? 0) >= last) return;
  }
}
