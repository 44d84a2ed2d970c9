import { rowKindHeader } from '../message/headers';
import type { Message } from '../message/message';
import { rowKinds, type RowKind } from '../schema/row';

/** A stored message as the row that sends it again in native mode. */
interface ReplayRow extends Omit<Message, 'headers'> {
  readonly kind: RowKind;
  readonly headers: ReadonlyMap<string, string>;
}

export function replayRowOf({ subject, id, headers, data }: Message): ReplayRow {
  const kindHeader = headers.find(
    ([key, value]) => key === rowKindHeader && rowKinds.some((kind) => kind === value),
  );
  const kept = new Map<string, string>();
  for (const header of headers) {
    const [key, value] = header;
    // The sink writes the kind itself, and what the first publish expected of the stream no longer holds.
    if (header === kindHeader || key.startsWith('Nats-Expected-')) continue;
    kept.set(key, kept.has(key) ? `${kept.get(key)}, ${value}` : value);
  }
  return {
    kind: rowKinds.find((kind) => kind === kindHeader?.[1]) ?? 'INSERT',
    subject,
    id,
    headers: kept,
    data,
  };
}
