import { idHeader } from '../../../shared/message/headers';
import type { Header, Message } from '../../../shared/message/message';
import { quoteShort } from '../../../shared/message/subject';
import { sentHeaders } from '../../../shared/message/wire';
import type { Discrepancy } from '../../../shared/streams/verification';
import { counted } from '../../../shared/text/figures';
import type { RawMessage } from '../streams/stored';

/** Undefined for a message that is stored as it was sent. */
export type Comparison = Pick<Discrepancy, 'result' | 'message'> | undefined;

/** The settings under which a stream changes what it stores. */
interface ChangingStream {
  readonly config: { readonly allow_msg_counter?: boolean; readonly subject_delete_marker_ttl?: number };
}

export const valueIn = (headers: readonly Header[], name: string): string | undefined =>
  headers.find(([key]) => key === name)?.[1].trimStart();

const shown = (text: string | undefined): string => (text === undefined ? 'none' : quoteShort(text));

const difference = (part: string, stored?: string, sent?: string): string[] =>
  stored === sent ? [] : [`${part} is ${shown(stored)}, sent ${shown(sent)}`];

function headerDifference(stored: readonly Header[], sent: readonly Header[]): string[] {
  const [have = [], want = []] = [stored, sent].map((headers) => headers.map((header) => header.join(':')));
  const place = (have.length > want.length ? have : want).findIndex((_, at) => have[at] !== want[at]);
  return difference('a header', have[place], want[place]);
}

function payloadDifference(stored: Uint8Array, sent: Uint8Array): string[] {
  if (Buffer.compare(stored, sent) === 0) return [];
  if (stored.length !== sent.length)
    return [`the payload has ${counted(stored.length, 'byte')}, sent ${sent.length}`];
  return [`the payload differs from byte ${stored.findIndex((byte, at) => byte !== sent[at]) + 1}`];
}

/** Whether the server itself gives a header this stored value, or removes it. */
function isSetByServer(key: string, sent: Message, stored: RawMessage, { config }: ChangingStream): boolean {
  const value = valueIn(stored.headers, key);
  const wasSent = (name: string): boolean => valueIn(sent.headers, name) !== undefined;
  switch (key) {
    case 'Nats-TTL':
      return wasSent(key) && value === String(Math.floor((config.subject_delete_marker_ttl ?? NaN) / 1e9));
    case 'Nats-Rollup':
      return value === 'sub' && wasSent('Nats-Schedule');
    case 'Nats-Batch-Commit':
      return value === '1' && wasSent('Nats-Batch-Id');
    case 'Nats-Incr':
    case 'Nats-Counter-Sources':
      return config.allow_msg_counter === true && wasSent('Nats-Stream-Source');
    case 'Nats-Request-Info':
      return true;
    default:
      return key.startsWith('Nats-Trace-') || (key.startsWith('Nats-Expected-') && value === undefined);
  }
}

function isAsSent(message: Message, stored: RawMessage): boolean {
  const { subject, data } = message;
  const sent = sentHeaders(message);
  return (
    stored.subject === subject &&
    stored.headers.length === sent.length &&
    sent.every(([key, value], at) => stored.headers[at]?.[0] === key && stored.headers[at][1] === value) &&
    Buffer.compare(stored.data, data) === 0
  );
}

/** Holds a stored message against the one that was sent. What the server changes by design is `rewritten`. */
export function compare(
  sent: Message,
  stored: RawMessage,
  stream: ChangingStream,
  isDuplicate = false,
): Comparison {
  if (isAsSent(sent, stored)) return undefined;
  const [storedValue, sentValue] = [
    (key: string): string | undefined => valueIn(stored.headers, key),
    (key: string): string | undefined => valueIn(sent.headers, key),
  ];
  if (sentValue('Nats-Batch-Commit') === 'eob' && storedValue('Nats-Batch-Id') === sentValue('Nats-Batch-Id'))
    return {
      result: 'rewritten',
      message: 'The server stored the batch that this row ends, and not the row.',
    };
  const differences = difference('the id', storedValue(idHeader), sent.id ?? sentValue(idHeader));
  const changes: string[] = [];
  // A duplicate's sequence holds the first message with its id, which may be any other.
  if (!isDuplicate) {
    const keys = new Set([...sent.headers, ...stored.headers].map(([key]) => key));
    const changed = [...keys].filter(
      (key) => storedValue(key) !== sentValue(key) && isSetByServer(key, sent, stored, stream),
    );
    const isCompared = ([key]: Header): boolean => key !== idHeader && !changed.includes(key);
    const total =
      stream.config.allow_msg_counter && /^\{"val":"(-?\d+)"\}$/.exec(Buffer.from(stored.data).toString());
    differences.push(
      ...headerDifference(stored.headers.filter(isCompared), sent.headers.filter(isCompared)),
      ...(total ? [] : payloadDifference(stored.data, sent.data)),
    );
    if (stored.subject !== sent.subject)
      changes.push(`stored ${shown(sent.subject)} as ${shown(stored.subject)}`);
    for (const key of changed)
      changes.push(
        storedValue(key) === undefined ? `removed ${key}` : `set ${key} to ${shown(storedValue(key))}`,
      );
    if (total) changes.push(`stored the counter's total, ${shown(total[1])}, as the payload`);
  }
  if (differences.length === 0)
    return changes.length === 0
      ? undefined
      : { result: 'rewritten', message: `The server ${changes.join(', and ')}.` };
  const subject = isDuplicate ? [] : difference('the subject', stored.subject, sent.subject);
  return { result: 'mismatched', message: `In the stream ${[...subject, ...differences].join('; ')}.` };
}
