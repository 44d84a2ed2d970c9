import { connect, type StreamAPI, type StreamConfig } from 'nats';

/** For a request of an independent client, which would otherwise give up after as little as a second. */
export const unhurried = { timeout: 30_000 };

/** A file stream, by default ORDERS on `orders.>`. The independent client that makes it lasts as long as the server. */
export async function addStream(url: string, config: Partial<StreamConfig> = {}, login = {}) {
  const client = await connect({ servers: url, reconnect: false, ...login });
  const { streams } = await client.jetstreamManager({ ...unhurried });
  await streams.add({ name: 'ORDERS', subjects: ['orders.>'], ...config });
  return streams;
}

export async function messagesIn(streams: StreamAPI, name = 'ORDERS') {
  return (await streams.info(name)).state.messages;
}
