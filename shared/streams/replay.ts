import { rowKindHeader } from '../message/headers';
import type { Message } from '../message/message';
import { decodePayload, type PayloadFormat } from '../message/payload-codec';
import { FailureError } from '../run/failure';
import { utf8 } from '../schema/java-text';
import { rowKinds, type RowKind } from '../schema/row';
import type { StoredMessage } from './stream';

/** A stored message as the row that sends it again in native mode. */
interface ReplayRow extends Omit<Message, 'headers'> {
  readonly kind: RowKind;
  readonly headers: ReadonlyMap<string, string>;
}

/**
 * Headers that the server wrote, and instructions that it has carried out. Sent again they are refused, or act a second
 * time: an expectation no longer holds, a batch is over, and a counter's payload is already its total.
 */
const serverHeader =
  /^Nats-(?:(?:Expected|Batch|Trace|Schedule)-.*|Schedule|Scheduler|Stream-Source|TTL|Marker-Reason|Incr|Counter-Sources|Request-Info|Stream|Subject|Sequence|Last-Sequence|Time-Stamp|Msg-Size)$/;

/** On a message with one of these headers, the server has also written `Nats-Rollup`. */
const impliesRollup = new Set(['Nats-Schedule', 'Nats-Scheduler', 'Nats-Marker-Reason']);

export function replayRowOf({ subject, id, headers, data }: Message): ReplayRow {
  const kindHeader = headers.find(
    ([key, value]) => key === rowKindHeader && rowKinds.some((kind) => kind === value),
  );
  const kept = new Map<string, string>();
  for (const header of headers) {
    const [key, value] = header;
    // The sink writes the kind itself.
    if (header === kindHeader || serverHeader.test(key)) continue;
    kept.set(key, kept.has(key) ? `${kept.get(key)}, ${value}` : value);
  }
  if (headers.some(([key]) => impliesRollup.has(key))) kept.delete('Nats-Rollup');
  return {
    kind: rowKinds.find((kind) => kind === kindHeader?.[1]) ?? 'INSERT',
    subject,
    id,
    headers: kept,
    data,
  };
}

/** A job that encodes takes a stored message with its payload as JSON. Throws `FailureError` when it does not decode. */
export function asWritten(message: StoredMessage, codec: PayloadFormat): StoredMessage {
  const { json, reason } = decodePayload(codec, message.data);
  if (json !== undefined) return { ...message, data: utf8(json) };
  const next = 'Filter that message out, or take its bytes as they are in a job without bench.payload.';
  throw new FailureError({
    code: 'rows-not-added',
    message: `Message #${message.seq} cannot become a row. ${reason}`,
    next,
  });
}
