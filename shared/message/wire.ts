import { utf8 } from '../schema/java-text';
import { idHeader } from './headers';
import type { Header, Message } from './message';

/** Every header that is sent, in order. */
export function sentHeaders({ id, headers }: Message): readonly Header[] {
  return id === null ? headers : [[idHeader, id], ...headers.filter(([key]) => key !== idHeader)];
}

/** Empty for a message without headers. */
export function headerBlock(message: Message): string {
  const lines = sentHeaders(message).map(([key, value]) => `${key}:${value}\r\n`);
  return lines.length === 0 ? '' : `NATS/1.0\r\n${lines.join('')}\r\n`;
}

/** What goes over the connection before the payload, which one more CR LF follows. */
export function frameHead(message: Message, inbox: string): string {
  const block = headerBlock(message);
  const headerSize = utf8(block).length;
  const total = headerSize + message.data.length;
  return block === ''
    ? `PUB ${message.subject} ${inbox} ${total}\r\n`
    : `HPUB ${message.subject} ${inbox} ${headerSize} ${total}\r\n${block}`;
}
