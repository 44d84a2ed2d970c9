import { isUtf8 } from 'node:buffer';
import type { Message } from '../../shared/message/message';
import { counted } from '../../shared/text/figures';
import { inert } from '../../shared/text/inert';
import { results } from './terminal';

const mostShownBytes = 2000;

const bytesOf = ({ data }: Message): Buffer => Buffer.from(data.buffer, data.byteOffset, data.length);

/** The keys that a message has in a `--json` line. */
export function messageJson(message: Message): object {
  const headers: Record<string, string[]> = Object.create(null);
  for (const [key, value] of message.headers) (headers[key] ??= []).push(value);
  return { subject: message.subject, id: message.id, headers, data: bytesOf(message).toString('base64') };
}

/** `place` says which message it is, such as "row 3". */
export function messageText(place: string, message: Message): string {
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
    bytes.length === 0
      ? ''
      : part(isText ? 'data' : 'hex', bytes.length > mostShownBytes ? `${payload}…` : payload),
    '\n',
  ].join('');
}
