import type { Msg, NatsConnection } from 'nats';

/** A message as the server sent it. */
export interface Delivery {
  readonly subject: string;
  readonly reply?: string;
  /** 0 unless it is a word from the server, such as 404 for no messages. */
  readonly status: number;
  /** The lines of its headers, after the status line and untrimmed. */
  readonly headerLines: readonly string[];
  readonly data: Uint8Array;
}

export interface GatherRequest {
  readonly subject: string;
  readonly body: object;
  /** It ends after this many messages, at a status, or when the time is up. */
  readonly most: number;
  readonly timeoutMs: number;
}

/** The client's own parser trims header values, and throws on a name that it dislikes, so the bytes are read here. */
function deliveryOf(message: Msg): Delivery {
  const { _rdata: whole } = message as unknown as { _rdata: Uint8Array };
  const { subject, reply, data } = message;
  const [statusLine = '', ...headerLines] = Buffer.from(
    whole.buffer,
    whole.byteOffset,
    whole.length - data.length,
  )
    .toString()
    .split('\r\n');
  return { subject, reply, data, headerLines, status: Number(statusLine.slice('NATS/1.0 '.length, 12)) };
}

/** Sends a request that has many answers, such as a pull from a consumer. They keep their own subjects, so they need their own inbox. */
export function gather(
  client: NatsConnection,
  inbox: string,
  { subject, body, most, timeoutMs }: GatherRequest,
): Promise<Delivery[]> {
  return new Promise((resolve) => {
    const deliveries: Delivery[] = [];
    const end = (): void => {
      clearTimeout(timer);
      subscription.unsubscribe();
      resolve(deliveries);
    };
    const subscription = client.subscribe(inbox, {
      callback(error, message) {
        const delivery = error ? undefined : deliveryOf(message);
        if (!delivery || delivery.status !== 0 || deliveries.push(delivery) === most) end();
      },
    });
    const timer = setTimeout(end, timeoutMs);
    client.publish(subject, Buffer.from(JSON.stringify(body)), { reply: inbox });
  });
}
