import type { Stream, StoredMessage } from '../../../shared/streams/stream';
import { Connection } from '../nats/connection';
import { readStream } from './read';
import { type RawMessage, headersOf, storedMessageOf } from './stored';

const mostInBatch = 1000;

/** The server adds these after a message's own headers. A republished message may hold the same names itself. */
const addedHeaders = [
  'Nats-Stream',
  'Nats-Subject',
  'Nats-Sequence',
  'Nats-Time-Stamp',
  'Nats-Num-Pending',
  'Nats-Last-Sequence',
];

/** Whether a stream can be read in batches, which needs no consumer either and is several times as fast. */
function allowsBatchReads({ facts }: Connection, { config }: Stream): boolean {
  return config.allow_direct === true && facts.version.localeCompare('2.11', 'en', { numeric: true }) >= 0;
}

/**
 * The messages from `first` on, as far as they follow each other without a gap. A replica that lags or a mirror may
 * answer, so a gap proves nothing, and the caller must ask the leader about it.
 */
async function readDirect(
  connection: Connection,
  stream: string,
  first: number,
  last: number,
): Promise<RawMessage[]> {
  const most = Math.min(mostInBatch, last - first + 1);
  const body = { seq: first, next_by_subj: '>', batch: most, max_bytes: 8 * 2 ** 20 };
  const messages: RawMessage[] = [];
  for (const { headerLines, data } of await connection.gather(`DIRECT.GET.${stream}`, {
    body,
    most,
    timeoutMs: 2000,
  })) {
    const headers = headersOf(headerLines);
    const [from, subject = '', seq, time = ''] = addedHeaders.map((name) => {
      const at = headers.findLastIndex(([key]) => key === name);
      return at < 0 ? undefined : headers.splice(at, 1)[0]?.[1].trim();
    });
    if (from !== stream || Number(seq) !== first + messages.length) break;
    messages.push({ seq: Number(seq), time, subject, headers, data });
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
