import { idHeader } from '../../../shared/message/headers';
import type { Message } from '../../../shared/message/message';
import type { ByteWriter } from '../system/byte-writer';

const headerStart = 'NATS/1.0\r\n';
const idKey = `${idHeader}:`;

function headerSize({ id, headers }: Message): number {
  let size = id === null ? 0 : idKey.length + Buffer.byteLength(id) + 2;
  for (const [key, value] of headers) {
    if (id === null || key !== idHeader) size += key.length + Buffer.byteLength(value) + 3;
  }
  return size === 0 ? 0 : headerStart.length + size + 2;
}

/** What the server holds against its size limits: headers and payload. */
export function sizeOf(message: Message): number {
  return headerSize(message) + message.data.length;
}

/** Writes a publish as SeaTunnel's client does, with header values untrimmed, except that the id comes first. */
export function writeFrame(out: ByteWriter, message: Message, inbox: Uint8Array, ticket: number): void {
  const headers = headerSize(message);
  out.text(headers > 0 ? 'HPUB ' : 'PUB ');
  out.text(message.subject);
  out.text(' ');
  out.append(inbox);
  out.digits(ticket);
  out.text(' ');
  if (headers > 0) {
    out.digits(headers);
    out.text(' ');
  }
  out.digits(headers + message.data.length);
  out.text('\r\n');
  if (headers > 0) {
    out.text(headerStart);
    if (message.id !== null) {
      out.text(idKey);
      out.text(message.id);
      out.text('\r\n');
    }
    for (const [key, value] of message.headers) {
      if (message.id !== null && key === idHeader) continue;
      out.text(key);
      out.text(':');
      out.text(value);
      out.text('\r\n');
    }
    out.text('\r\n');
  }
  out.append(message.data);
  out.text('\r\n');
}
