import type { Transport } from './client';
import type { Stored } from '../reply';

/** The state of the clients' parser between two protocol messages. */
const betweenMessages = 0;

/**
 * Lifts plain acks out of the incoming bytes, ahead of the client's parser, which costs more for each than the rest of
 * a publish does. Anything else, an ack split over two reads included, still goes through the parser in its turn.
 */
export function shortcutAcks(
  transport: Transport,
  inbox: string,
  onAck: (ticket: number, ack: Stored) => void,
  onError: (error: unknown) => void,
): void {
  const literalInbox = Buffer.from(inbox).toString('latin1').replace(/\W/g, '\\$&');
  const body = String.raw`\{"stream":"([\w-]+)",(?:"domain":"([\w-]+)",)? ?"seq":([1-9]\d{0,14})(,"duplicate": ?true)?\}`;
  const plainAck = new RegExp(String.raw`MSG ${literalInbox}(\d{1,10}) \d+ +(\d+)\r\n(${body})\r\n`, 'y');
  const { parser } = transport.client.protocol;

  const read = (chunk: Buffer): void => {
    const text = chunk.toString('latin1');
    for (let at = 0; at < text.length;) {
      plainAck.lastIndex = at;
      const match = parser.state === betweenMessages ? plainAck.exec(text) : null;
      if (match?.[4] && match[3]?.length === Number(match[2])) {
        at = plainAck.lastIndex;
        onAck(Number(match[1]), {
          kind: 'ack',
          stream: match[4],
          domain: match[5],
          seq: Number(match[6]),
          duplicate: match[7] !== undefined,
        });
      } else {
        const end = text.indexOf('\nMSG ', at) + 1 || text.length;
        // A copy, since the parser keeps what it is given.
        parser.parse(Buffer.from(chunk.subarray(at, end)));
        at = end;
      }
    }
  };

  transport.divert((chunk) => {
    try {
      read(chunk);
    } catch (error) {
      onError(error);
    }
  });
}
