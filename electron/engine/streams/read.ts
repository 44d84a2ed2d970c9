import { setTimeout as pause } from 'node:timers/promises';
import { patternFailure } from '../../../shared/message/subject';
import { FailureError } from '../../../shared/run/failure';
import type { ReadStart } from '../../../shared/streams/read-start';
import type { StoredMessage, Stream } from '../../../shared/streams/stream';
import { isMissingStream } from '../nats/api-failure';
import type { Connection } from '../nats/connection';
import { findStream, unknownStream } from './list';
import { getStored, readsAtOnce, storedMessageOf } from './stored';

interface ReadRequest {
  readonly stream: string;
  readonly from: ReadStart;
  /** A subject, which may hold wildcards. */
  readonly filter?: string;
  /** Goes on with new messages until `signal` aborts. Otherwise it ends where the stream ended at the start. */
  readonly follow?: boolean;
  readonly signal?: AbortSignal;
}

const pollEveryMs = 200;

/** Older servers cannot look a time up, so this halves the range of sequences. */
async function firstSeqSince(connection: Connection, stream: Stream, time: number): Promise<number> {
  let [low, high] = [Math.max(1, stream.firstSeq), stream.lastSeq + 1];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const next = await getStored(connection, stream.name, middle, { filter: '>' });
    if (next && Date.parse(next.time) < time) low = next.seq + 1;
    else high = middle;
  }
  return low;
}

/** Stored messages in order. It asks for more only when its reader does. */
export async function* readStream(
  connection: Connection,
  { stream: name, from, filter = '>', follow, signal }: ReadRequest,
): AsyncIterable<StoredMessage[]> {
  const failure = patternFailure(filter);
  if (failure) throw new FailureError(failure);
  const stream = await findStream(connection, name);
  const last = follow ? Infinity : stream.lastSeq;
  const since = 'time' in from ? from.time : -Infinity;
  let seq = Math.max(
    1,
    stream.firstSeq,
    'seq' in from ? from.seq : await firstSeqSince(connection, stream, since),
  );
  let width = 1;
  while (seq <= last && !signal?.aborted) {
    // Neighbouring sequences are asked for together. Across a gap they give the same message, so fewer are asked next.
    const answers = await Promise.all(
      Array.from({ length: width }, (_, step) => getStored(connection, name, seq + step, { filter })),
    ).catch((error: unknown) => {
      throw isMissingStream(error) ? unknownStream(name) : error;
    });
    const batch: StoredMessage[] = [];
    for (const answer of answers) {
      // A later answer may show a message that arrived meanwhile, and skip the one before it.
      if (!answer || answer.seq > last) break;
      if (answer.seq >= seq) batch.push(storedMessageOf(answer));
      seq = Math.max(seq, answer.seq + 1);
    }
    width = Math.max(1, Math.min(readsAtOnce(connection), 2 * batch.length));
    if (batch.length > 0) yield batch.filter(({ time }) => Date.parse(time) >= since);
    else if (!follow) return;
    else await pause(pollEveryMs);
  }
}
