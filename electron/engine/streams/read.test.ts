import { headers } from 'nats';
import { expect, onTestFinished, test } from 'vitest';
import {
  clientForTest,
  feedOf,
  orders,
  patiently,
  publish,
  serverForTest,
} from '../../../e2e/support/engine';
import { addStream } from '../../../e2e/support/streams';
import { connect } from '../nats/connection';
import { findStream, listConsumers } from './list';
import { readStream } from './read';

async function filled(count: number, config = {}) {
  const { tcpUrl: url, wsUrl } = await serverForTest();
  const streams = await addStream(url, config);
  await publish(
    feedOf(
      url,
      orders(count, (row) => ({ subject: row % 50 === 0 ? 'orders.rare' : 'orders.new' })),
    ),
  );
  const connection = await connect({ url: wsUrl });
  onTestFinished(() => connection.close());
  const read = async (request = {}, found = []) => {
    for await (const batch of readStream(connection, { stream: 'ORDERS', from: { seq: 1 }, ...request }))
      found.push(...batch);
    return found;
  };
  return { url, streams, connection, read };
}

const seqs = (messages) => messages.map(({ seq }) => seq);

test('it reads from the start, a sequence or a time, by subject and across gaps', async () => {
  const { streams, read } = await filled(200);
  await streams.purge('ORDERS', { seq: 11 });
  await streams.deleteMessage('ORDERS', 100);
  const all = await read();
  expect(seqs(all)).toEqual(Array.from({ length: 190 }, (_, n) => n + 11).filter((seq) => seq !== 100));
  expect(all[0]).toMatchObject({ subject: 'orders.new', id: 'm-11', headers: [], data: Buffer.from('11') });
  expect(seqs(await read({ from: { seq: 199 } }))).toEqual([199, 200]);
  expect(await read({ from: { seq: 201 } })).toEqual([]);
  expect(seqs(await read({ filter: '*.rare' }))).toEqual([50, 150, 200]);
  expect(await read({ filter: 'other.x' })).toEqual([]);
  const time = Date.parse(all[120].time);
  expect(await read({ from: { time } })).toEqual(all.filter((message) => Date.parse(message.time) >= time));
});

test('it follows new messages, also those of another client, until it is stopped', async () => {
  const { url, read } = await filled(0);
  const stop = new AbortController();
  const found = [];
  const reading = read({ follow: true, signal: stop.signal }, found);
  const sent = headers();
  sent.set('shop', 'web');
  const client = (await clientForTest(url)).jetstream();
  for (const count of [1, 2]) {
    await client.publish('orders.x', 'hi', { msgID: `id-${count}`, headers: sent });
    await expect.poll(() => found.length, patiently).toBe(count);
  }
  stop.abort();
  expect((await reading)[1]).toMatchObject({ id: 'id-2', headers: [['shop', 'web']] });
});

test('reading a work queue takes nothing from it and leaves nothing behind', async () => {
  const { url, connection, read } = await filled(3, { retention: 'workqueue' });
  const client = await clientForTest(url);
  await (
    await client.jetstreamManager()
  ).consumers.add('ORDERS', { durable_name: 'worker', ack_policy: 'explicit' });
  await (await client.jetstream().consumers.get('ORDERS', 'worker')).next();
  expect(seqs(await read())).toEqual([1, 2, 3]);
  const stream = await findStream(connection, 'ORDERS');
  expect(stream.messages).toBe(3);
  expect(await listConsumers(connection, stream)).toMatchObject([{ name: 'worker', pending: 2, unacked: 1 }]);
});

test('a wrong name or filter is refused with its cause', async () => {
  const { read } = await filled(0);
  await expect(read({ stream: 'orders' })).rejects.toThrow('Did you mean "ORDERS"?');
  await expect(read({ stream: 'A B\r\n' })).rejects.toThrow('has no stream');
  await expect(read({ filter: 'a..b' })).rejects.toThrow('empty token');
});
