import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Server, type Socket } from 'node:net';
import { Transform } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import type { Ack } from '../../shared/run/ack';
import { clientForTest, patiently, serverForTest } from './engine';
import type { TestServerSettings } from './nats-server';
import { reservePort } from './ports';
import { unhurried } from './streams';

/** Resolves to the free loopback port that the server took. */
export async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

/** A loopback proxy in front of a server's URL. */
export async function proxyFor(url: string) {
  const sockets = new Set<Socket>();
  let delayMs = 0;
  const delayed = () => {
    let previous: Promise<unknown> = Promise.resolve();
    return new Transform({
      transform(chunk, _, next) {
        previous = Promise.all([previous, delayMs && sleep(delayMs)]).then(() => this.push(chunk));
        next();
      },
      flush: (done) => void previous.then(() => done()),
    });
  };
  const proxy = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ port: Number(new URL(url).port), host: '127.0.0.1', noDelay: true });
    for (const socket of [client, upstream]) sockets.add(socket.on('error', () => socket.destroy()));
    client.pipe(delayed()).pipe(upstream).pipe(delayed()).pipe(client);
  });
  const cut = () => sockets.forEach((socket) => socket.destroy());
  onTestFinished(() => {
    cut();
    proxy.close();
  });
  return {
    url: url.replace(/\d+$/, String(await listen(proxy))),
    cut,
    /** From now on, bytes take this long in each direction. */
    delay: (milliseconds: number) => void (delayMs = milliseconds),
    /** The open connections stay open and carry nothing more. */
    swallow: () => sockets.forEach((socket) => socket.unpipe().resume()),
  };
}

/** Three servers, `node-0` to `node-2`, with ORDERS replicated on all of them. */
export async function replicatedOrders({ config = '', ...settings }: TestServerSettings = {}) {
  const ports = await Promise.all([reservePort(), reservePort(), reservePort()]);
  const routes = JSON.stringify(ports.map((port) => `nats://127.0.0.1:${port}`));
  const nodes = await Promise.all(
    ports.map((port, index) =>
      serverForTest({
        ...settings,
        config: `${config}\nserver_name: node-${index}\ncluster { name: test, listen: "127.0.0.1:${port}", routes: ${routes} }`,
      }),
    ),
  );
  const client = await clientForTest(nodes[0].tcpUrl);
  // A cluster that is still electing drops requests without a word, so each is given up on soon and made again.
  const { streams } = await client.jetstreamManager({ checkAPI: false, timeout: 1000 });
  const create = () => streams.add({ name: 'ORDERS', subjects: ['orders.>'], num_replicas: 3 });
  await expect.poll(create, { ...patiently, interval: 200 }).toBeTruthy();
  // The leader can be lost only once both followers have the stream and can elect another.
  let cluster;
  await expect
    .poll(async () => (cluster = (await streams.info('ORDERS')).cluster), patiently)
    .toMatchObject({
      leader: expect.stringMatching(/^node-/),
      replicas: [{ current: true }, { current: true }],
    });
  const leader = nodes[Number(cluster.leader.at(-1))];
  return { leader, followers: nodes.filter((node) => node !== leader) };
}

/** The payloads in ORDERS as numbers, from sequence 1, read with an independent client. */
export async function storedRows(url: string) {
  const client = await clientForTest(url);
  // A cluster that has just lost a server may not answer until it has its leaders again.
  const { streams: soonGivenUp } = await client.jetstreamManager({ checkAPI: false });
  let count;
  await expect
    .poll(async () => (count = (await soonGivenUp.info('ORDERS')).state.last_seq), patiently)
    .toBeDefined();
  const { streams } = await client.jetstreamManager({ checkAPI: false, ...unhurried });
  const read = async (seq: number) => Number((await streams.getMessage('ORDERS', { seq })).string());
  const rows: number[] = [];
  while (rows.length < count) {
    const length = Math.min(500, count - rows.length);
    rows.push(...(await Promise.all(Array.from({ length }, (_, index) => read(rows.length + index + 1)))));
  }
  return rows;
}

/** Each of `count` rows has one outcome, a confirmed row is at its sequence, and no failed or unsent row is stored. */
export function expectTruthful(acks: readonly Ack[], stored: readonly number[], count: number) {
  expect(acks.map((ack) => ack.row)).toEqual(Array.from({ length: count }, (_, index) => index + 1));
  const present = new Set(stored);
  const lies = acks.filter(({ outcome, row, seq = 0 }) => {
    if (outcome === 'stored' || outcome === 'duplicate') return stored[seq - 1] !== row;
    return outcome !== 'unknown' && present.has(row);
  });
  expect(lies).toEqual([]);
}
