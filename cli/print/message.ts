import { isUtf8 } from 'node:buffer';
import type { Message } from '../../shared/message/message';
import { decodePayload, type PayloadFormat } from '../../shared/message/payload-codec';
import { counted } from '../../shared/text/figures';
import { inert } from '../../shared/text/inert';
import { shortened } from '../../shared/text/shortened';
import { results } from './terminal';

const mostShownBytes = 2000;

const bytesOf = ({ data }: Message): Buffer => Buffer.from(data.buffer, data.byteOffset, data.length);

/** The keys that a message has in a `--json` line. `decoded` is JSON inside a string, so that no reader rounds a number. */
export function messageJson(message: Message, codec?: PayloadFormat): object {
  const headers: Record<string, string[]> = Object.create(null);
  for (const [key, value] of message.headers) (headers[key] ??= []).push(value);
  const { json: decoded, reason: undecoded } = codec ? decodePayload(codec, message.data) : {};
  const data = bytesOf(message).toString('base64');
  return { subject: message.subject, id: message.id, headers, data, decoded, undecoded };
}

/** `place` says which message it is, such as "row 3". */
export function messageText(place: string, message: Message, codec?: PayloadFormat): string {
  const { json, reason } = codec ? decodePayload(codec, message.data) : {};
  const bytes = bytesOf(message);
  const isText = isUtf8(bytes);
  const payload = bytes.toString(isText ? 'utf8' : 'hex', 0, mostShownBytes);
  const part = (name: string, text: string): string =>
    `  ${results.paint('dim', name.padEnd(6))}  ${inert(text)}\n`;
  return [
    `${results.paint('dim', inert(place))}  ${results.paint('bold', inert(message.subject))}`,
    `  ${results.paint('dim', counted(bytes.length, 'byte'))}\n`,
    message.id === null ? '' : part('id', message.id),
    ...message.headers.map(([key, value]) => part('header', `${key}: ${value}`)),
    json === undefined ? '' : part('json', shortened(json, mostShownBytes)),
    bytes.length === 0 || json !== undefined
      ? ''
      : part(isText ? 'data' : 'hex', bytes.length > mostShownBytes ? `${payload}…` : payload),
    reason === undefined ? '' : part('note', reason),
    '\n',
  ].join('');
}
