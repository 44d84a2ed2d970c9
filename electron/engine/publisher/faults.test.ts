import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  clientForTest,
  feedOf,
  orders,
  ordersServer,
  patiently,
  publish,
  resultOf,
  runOf,
  serverForTest,
} from '../../../e2e/support/engine';
import { expectTruthful, proxyFor, replicatedOrders, storedRows } from '../../../e2e/support/outages';
import { scratchFolder } from '../../../e2e/support/scratch-folder';
import { addStream, unhurried } from '../../../e2e/support/streams';
import { Ledger } from '../ledger/ledger';

const count = 1000;
const keys = 40;
const rows = orders(count).map((row) => ({ ...row, lane: `${row.row % keys}` }));
const persistent = { window: 32, retries: 12 };

/** Strikes as row 300 settles, with the window full. The last rows wait until the fault has taken hold. */
function feedWithFault(url, fault) {
  let strike;
  const struck = new Promise((resolve) => (strike = () => resolve(fault())));
  const feed = feedOf(url, rows);
  return {
    ...feed,
    struck,
    onSettled: ({ row }) => void (row === 300 && strike()),
    async *batches() {
      for await (const batch of feed.batches()) {
        if (batch.at(-1).row === count) await struck;
        yield batch;
      }
    },
  };
}

async function expectTruthfulResult({ acks, totals }, url) {
  const stored = await storedRows(url);
  expectTruthful(acks, stored, count);
  expect(Object.values(totals).reduce((a, b) => a + b)).toBe(count);
  return stored;
}

async function expectEachStoredOnceInOrder(result, url) {
  expect(result).toMatchObject({ ending: 'finished', order: { keysOutOfOrder: 0 } });
  const stored = await expectTruthfulResult(result, url);
  const byKey = (numbers) => numbers.toSorted((a, b) => (a % keys) - (b % keys));
  expect(byKey(stored)).toEqual(byKey(rows.map(({ row }) => row)));
}

const wasResent = ({ acks }) => acks.some((ack) => ack.attempts > 1);

describe.each(['tcpUrl', 'wsUrl'])('over %s', (urlKind) => {
  test('a killed server breaks the run at once, and resuming it stores the rest', async () => {
    const { server } = await ordersServer();
    const options = { window: 32, onError: 'continue', ackTimeoutMs: 600_000 } as const;
    const run = runOf(
      feedWithFault(server[urlKind], () => server.kill()),
      options,
    );
    const result = await resultOf(run);
    expect(result).toMatchObject({
      ending: 'broken',
      failure: { code: 'connection-lost' },
      totals: { failed: 0 },
    });
    expect(result.totals.unknown).toBeLessThanOrEqual(32);
    await server.restart();
    await expectTruthfulResult(result, server.tcpUrl);

    const heard = [];
    const plan = {
      resumed: await Ledger.open(run.ledger.directory, 'append'),
      onAcks: (acks) => heard.push(...acks),
    };
    await expectEachStoredOnceInOrder(
      await publish(feedOf(server[urlKind], rows), options, plan),
      server.tcpUrl,
    );
    expect(heard).toHaveLength(count - result.totals.stored);
  });

  test('a paused server leaves the rows in flight unknown', async () => {
    const { server } = await ordersServer();
    const result = await publish(
      feedWithFault(server[urlKind], () => server.pause()),
      { window: 32, ackTimeoutMs: 300 },
    );
    expect(result).toMatchObject({ failure: { code: 'ack-timeout' }, totals: { failed: 0 } });
    server.resume();
    await expectTruthfulResult(result, server.tcpUrl);
  });

  test('with retries, a cut connection is replaced', async () => {
    const { server } = await ordersServer();
    const proxy = await proxyFor(server[urlKind]);
    const result = await publish(feedWithFault(proxy.url, proxy.cut), persistent);
    await expectEachStoredOnceInOrder(result, server.tcpUrl);
    expect(wasResent(result)).toBe(true);
  });
});

test('without retries, a cut connection breaks the run', async () => {
  const { server } = await ordersServer();
  const proxy = await proxyFor(server.tcpUrl);
  const result = await publish(feedWithFault(proxy.url, proxy.cut), { window: 32 });
  expect(result.ending).toBe('broken');
  await expectTruthfulResult(result, server.tcpUrl);
});

test('with retries, a connection that goes silent is replaced', async () => {
  const { server } = await ordersServer();
  const proxy = await proxyFor(server.tcpUrl);
  const result = await publish(feedWithFault(proxy.url, proxy.swallow), { ...persistent, ackTimeoutMs: 300 });
  await expectEachStoredOnceInOrder(result, server.tcpUrl);
});

test.each(['SIGKILL', 'SIGTERM'])(
  'with retries, a server that is restarted by %s is waited for',
  async (signal) => {
    const { server } = await ordersServer();
    const run = runOf(
      feedWithFault(server.tcpUrl, () => server.kill(signal)),
      { ...persistent, rate: 2000 },
    );
    await expect.poll(() => run.progress().state, patiently).toBe('reconnecting');
    await server.restart();
    await expectEachStoredOnceInOrder(await resultOf(run), server.tcpUrl);
  },
);

test('with retries, a paused server is waited for', async () => {
  const { server } = await ordersServer();
  const feed = feedWithFault(server.tcpUrl, () => server.pause());
  const run = runOf(feed, { ...persistent, ackTimeoutMs: 100 });
  await feed.struck;
  await expect.poll(() => run.progress().state, patiently).toBe('reconnecting');
  server.resume();
  await expectEachStoredOnceInOrder(await resultOf(run), server.tcpUrl);
});

test('a server that stays away ends the run when the retries are used up', async () => {
  const { server } = await ordersServer();
  const result = await publish(
    feedWithFault(server.tcpUrl, () => server.kill()),
    { window: 32, retries: 1 },
  );
  expect(result).toMatchObject({
    ending: 'broken',
    failure: { message: expect.stringContaining('Nothing is listening') },
  });
  await server.restart();
  await expectTruthfulResult(result, server.tcpUrl);
});

test('Stop does not wait for a reconnection', async () => {
  const { server } = await ordersServer();
  const run = runOf(
    feedWithFault(server.tcpUrl, () => server.kill()),
    { window: 32, retries: 1000 },
  );
  await expect.poll(() => run.progress().state, patiently).toBe('reconnecting');
  run.stop();
  expect(await run.ended).toMatchObject({ ending: 'stopped', totalRows: count });
});

test.each(['a follower', 'the leader'])(
  'with retries, a run connected to %s outlives the leader of a replicated stream',
  async (node) => {
    const { leader, followers } = await replicatedOrders();
    const urls = (node === 'the leader' ? [leader, ...followers] : followers).map((server) => server.tcpUrl);
    const result = await publish(
      feedWithFault(urls.join(), () => leader.kill()),
      { ...persistent, ackTimeoutMs: 1000 },
    );
    await expectEachStoredOnceInOrder(result, followers[0].tcpUrl);
    expect(wasResent(result)).toBe(true);
  },
);

test('a repeated id that is still replicating ends as a duplicate', async () => {
  const { leader } = await replicatedOrders();
  const { totals } = await publish(
    feedOf(
      leader.tcpUrl,
      orders(100, (row) => ({ id: `m-${row >> 1}` })),
    ),
    { window: 100 },
  );
  expect(totals).toMatchObject({ stored: 51, duplicate: 49 });
});

/** A stream that answers 429 when a few messages queue up. Before 2.11 servers never do, so a relay stands in front. */
async function easilyOverwhelmedServer() {
  const server = await serverForTest();
  const client = await clientForTest(server.tcpUrl);
  if (!/^2\.(9|10)\./.test(client.info.version))
    return (await ordersServer({ jetstream: 'max_buffered_msgs: 4' })).server;
  await addStream(server.tcpUrl, { subjects: ['relayed'] });
  let queued = 0;
  const relay = async (message) => {
    if (queued >= 4)
      return message.respond('{"error":{"code":429,"err_code":10167,"description":"too many requests"}}');
    queued++;
    const ack = await client.request('relayed', message.data, { headers: message.headers, ...unhurried });
    queued--;
    message.respond(ack.data);
  };
  client.subscribe('orders.>', { callback: (_, message) => void relay(message) });
  await client.flush();
  return server;
}

test('back-pressure slows the run and fails no row, without retries', async () => {
  const { tcpUrl } = await easilyOverwhelmedServer();
  const result = await publish(feedOf(tcpUrl, rows), { window: 1024 });
  await expectEachStoredOnceInOrder(result, tcpUrl);
  expect(wasResent(result)).toBe(true);
  expect(result.acks.filter((ack) => ack.attempts).length).toBeLessThan(count / 2);
});

test.runIf(process.platform === 'linux')('a full disk refuses the run before any row', () => {
  const directory = scratchFolder();
  symlinkSync('/dev/full', join(directory, 'acks.bin'));
  expect(() => runOf([], {}, { directory })).toThrow(/no room left/);
});
