import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  feedOf,
  orders,
  publish,
  resultOf,
  runOf,
  serverForTest,
  untilStored,
} from '../../../e2e/support/engine';
import { accountB, hubAndLeaf, serviceImport } from '../../../e2e/support/layouts';
import { proxyFor } from '../../../e2e/support/outages';
import { scratchFolder } from '../../../e2e/support/scratch-folder';
import { addStream, messagesIn } from '../../../e2e/support/streams';
import type { Outgoing } from '../../../shared/message/message';
import { reopenLedger } from './resume';

const current = (config = '') => serverForTest({ release: 'current', config });
const replay = () => ({ seed: 1, clock: Date.now(), fingerprint: '' });
const refused = { failure: { code: 'target-changed' } };

/** A feed that gives `count` rows, waits for `between`, and then gives the rest. */
function inTwoParts(url: string, rows: Outgoing[], count: number, between: () => Promise<unknown>) {
  return {
    ...feedOf(url, rows),
    async *batches() {
      yield rows.slice(0, count);
      await between();
      yield rows.slice(count);
    },
  };
}

/** The folder of a run that ended after its first ten rows. */
async function journalOf(url: string, rows: Outgoing[]) {
  const run = runOf(feedOf(url, rows.slice(0, 10)), {}, { replay: replay() });
  expect((await run.ended).totals.stored).toBe(10);
  return run.ledger.directory;
}

async function resume(directory: string, url: string, rows: Outgoing[], options = {}) {
  const feeds = [feedOf(url, rows)];
  return runOf(feeds, options, { directory, ...(await reopenLedger(directory, feeds)) });
}

/** The journal as a kill at this moment would leave it. */
function asIfKilled({ ledger }) {
  const copy = scratchFolder();
  cpSync(ledger.directory, copy, { recursive: true });
  return copy;
}

test.each([
  ['other rows', orders(50, (row) => ({ id: `other-${row}` }))],
  ['the same rows', orders(20)],
])('another server that holds %s is refused', async (_, held) => {
  const [first, second] = [await current(), await current()];
  for (const { tcpUrl } of [first, second]) await addStream(tcpUrl);
  await publish(feedOf(second.tcpUrl, held));
  await expect(
    resume(await journalOf(first.tcpUrl, orders(20)), second.tcpUrl, orders(20)),
  ).rejects.toMatchObject(refused);
});

test('one of two streams that was made again is refused, however full it is', async () => {
  const { tcpUrl } = await current();
  const streams = await addStream(tcpUrl);
  const bills = { name: 'BILLS', subjects: ['bills.>'] };
  await streams.add(bills);
  const rows = orders(20, (row) => (row < 5 ? { subject: 'bills.new' } : {}));
  const journal = await journalOf(tcpUrl, rows);
  await streams.delete('BILLS');
  await streams.add(bills);
  await expect(resume(journal, tcpUrl, rows)).rejects.toMatchObject(refused);
  await publish(
    feedOf(
      tcpUrl,
      orders(30, () => ({ subject: 'bills.new', id: null })),
    ),
  );
  await streams.purge('BILLS');
  await expect(resume(journal, tcpUrl, rows)).rejects.toMatchObject(refused);
});

test.each([undefined, 'older', 'current'] as const)(
  'a stream is still itself after an update, a purge and a restart of a server of the release %s',
  async (release) => {
    const server = await serverForTest({ release });
    const streams = await addStream(server.tcpUrl);
    const journal = await journalOf(server.tcpUrl, orders(20));
    await streams.update('ORDERS', { max_msgs: 1000 });
    await streams.purge('ORDERS', { keep: 3 });
    await server.restart();
    const ended = await resultOf(await resume(journal, server.tcpUrl, orders(20)));
    expect(ended).toMatchObject({ totals: { stored: 20 }, keptRows: 10, unchecked: [] });
  },
);

test('a stream behind a leaf node is checked in its domain', async () => {
  const { hub, leaf, linked } = await hubAndLeaf();
  const streams = await addStream(hub.tcpUrl);
  await addStream(leaf.tcpUrl, { subjects: ['local.>'] });
  await linked();
  const journal = await journalOf(leaf.tcpUrl, orders(20));
  const ended = await resultOf(await resume(journal, leaf.tcpUrl, orders(20)));
  expect(ended).toMatchObject({ totals: { stored: 20 }, keptRows: 10, unchecked: [] });
  await streams.delete('ORDERS');
  await addStream(hub.tcpUrl);
  await expect(resume(journal, leaf.tcpUrl, orders(20))).rejects.toMatchObject(refused);
});

test('behind an import a run goes on with its own server and says what is unchecked, and with no other', async () => {
  const [own, other] = [await current(serviceImport), await current(serviceImport)];
  const streams = await addStream(own.tcpUrl, {}, accountB);
  await addStream(own.tcpUrl, { subjects: ['local.>'] });
  await addStream(other.tcpUrl, {}, accountB);
  const journal = await journalOf(own.tcpUrl, orders(30));
  await expect(resume(journal, other.tcpUrl, orders(30))).rejects.toMatchObject(refused);
  expect(await resultOf(await resume(journal, own.wsUrl, orders(20)))).toMatchObject({
    ending: 'finished',
    unchecked: [expect.stringContaining('could not be checked that ORDERS')],
  });
  expect(await messagesIn(streams)).toBe(20);
  await own.restart();
  expect((await resultOf(await resume(journal, own.tcpUrl, orders(30)))).totals.stored).toBe(30);
});

test('rows without ids that were stored without an ack are counted before and after', async () => {
  const { tcpUrl } = await current();
  const streams = await addStream(tcpUrl);
  const rows = orders(20, () => ({ id: null }));
  await streams.update('ORDERS', { no_ack: true });
  const first = runOf(feedOf(tcpUrl, rows), { window: 4 }, { replay: replay() });
  await expect.poll(() => messagesIn(streams)).toBe(4);
  first.stop();
  await first.ended;
  await streams.update('ORDERS', { no_ack: false });
  const resumed = await resume(first.ledger.directory, tcpUrl, rows);
  expect(resumed.progress().resendWarning).toMatch(/^Up to 4 rows may be stored twice/);
  expect(await resumed.ended).toMatchObject({ totals: { stored: 20 }, mayBeStoredTwice: 4 });
  expect(await messagesIn(streams)).toBe(24);
});

test('a failed row that a killed attempt sent again is in doubt', async () => {
  const { tcpUrl } = await current();
  const rows = orders(1, () => ({ id: null }));
  const first = runOf(feedOf(tcpUrl, rows), {}, { replay: replay() });
  expect((await first.ended).totals.failed).toBe(1);
  const streams = await addStream(tcpUrl, { no_ack: true });
  const second = await resume(first.ledger.directory, tcpUrl, rows);
  expect(second.progress().resendWarning).toBeUndefined();
  await expect.poll(() => messagesIn(streams)).toBe(1);
  const journal = asIfKilled(second);
  await streams.update('ORDERS', { subjects: ['elsewhere'] });
  const third = await resultOf(await resume(journal, tcpUrl, rows));
  expect(third).toMatchObject({
    totals: { failed: 0, unknown: 1 },
    resendWarning: expect.stringMatching(/^Up to 1 row /),
  });
});

test.each([
  ['one subject', '', () => 'orders.new', true],
  ['a subject for each row', '', (row) => `orders.${row}`, true],
  ['one subject behind an import', serviceImport, () => 'orders.new', true],
  ['a subject for each row behind an import', serviceImport, (row) => `orders.${row}`, false],
])('sequences that start again mid-run are noticed with %s', async (_, config, subjectOf, isCertain) => {
  const { tcpUrl } = await current(config);
  const login = config ? accountB : {};
  const streams = await addStream(tcpUrl, {}, login);
  const rows = orders(20, (row) => ({ subject: subjectOf(row) }));
  const run = runOf(
    inTwoParts(tcpUrl, rows, 10, async () => {
      await untilStored(run, 10);
      await expect.poll(() => run.ledger.header.streams).toBeDefined();
      await streams.delete('ORDERS');
      await addStream(tcpUrl, {}, login);
    }),
  );
  if (!isCertain)
    return expect((await run.ended).unchecked).toEqual([expect.stringContaining('#1 after #10')]);
  expect(await run.ended).toMatchObject({ ending: 'broken', failure: { code: 'stream-restarted' } });
  await expect(resume(run.ledger.directory, tcpUrl, rows)).rejects.toMatchObject(refused);
});

test('on a slow link a run that is over at once still notes its stream', async () => {
  const { tcpUrl } = await current();
  await addStream(tcpUrl);
  const proxy = await proxyFor(tcpUrl);
  proxy.delay(50);
  const run = runOf(feedOf(proxy.url, orders(1)));
  await run.ended;
  expect(run.ledger.header.streams).toMatchObject([{ stream: 'ORDERS', seen: { message: { seq: 1 } } }]);
});
