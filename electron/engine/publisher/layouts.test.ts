// A row is `failed` only if it is not stored, also where the stream that stores it is out of the publisher's sight.
import { expect, test } from 'vitest';
import {
  clientForTest,
  feedOf,
  orders,
  patiently,
  publish,
  resultOf,
  runOf,
  serverForTest,
  untilStored,
} from '../../../e2e/support/engine';
import {
  accountB,
  hubAndLeaf,
  serviceImport,
  streamExport,
  subscriberOn,
  twoAccounts,
} from '../../../e2e/support/layouts';
import { expectTruthful, replicatedOrders, storedRows } from '../../../e2e/support/outages';
import { addStream, messagesIn } from '../../../e2e/support/streams';

const release = 'current';
const impatient = { ackTimeoutMs: 700, onError: 'continue' } as const;
/** Longer than a test may take, so a verdict that waited for it would fail the test. */
const neverTimingOut = { ackTimeoutMs: 600_000, onError: 'continue' } as const;

const unknown = (code) => ({ outcome: 'unknown', error: { code } });
const withDeadLetters = (rows) => rows.map((row) => ({ ...row, deadLetter: { subject: 'dead' } }));

test.each(['current', 'older'] as const)(
  'a row that another account stores through a stream export is unknown on the %s server',
  async (release) => {
    const { tcpUrl } = await serverForTest({ release, config: streamExport });
    const streams = await addStream(tcpUrl, {}, accountB);
    expect((await publish(feedOf(tcpUrl, orders(1)), impatient)).acks).toMatchObject([
      unknown('ack-timeout'),
    ]);
    expect(await messagesIn(streams)).toBe(1);
  },
);

test('an account without JetStream may still export to one that stores the row', async () => {
  const { tcpUrl } = await serverForTest({
    release,
    config: streamExport.replace('jetstream: enabled,', ''),
  });
  const streams = await addStream(tcpUrl, {}, accountB);
  const { acks } = await publish(feedOf(tcpUrl, orders(1)), impatient);
  expect(acks).toMatchObject([unknown('ack-timeout')]);
  expect(acks[0].error.next).toContain('export the subject as a service');
  expect(await messagesIn(streams)).toBe(1);
});

test.each([
  ['current', 'no-ack'],
  ['older', 'ack-timeout'],
] as const)('a mapping into a no_ack stream on the %s server gives an unknown %s', async (release, code) => {
  const { tcpUrl } = await serverForTest({ release, config: 'mappings { "orders.new": "quiet" }' });
  const streams = await addStream(tcpUrl, { subjects: ['quiet'], no_ack: true });
  expect((await publish(feedOf(tcpUrl, orders(1)), impatient)).acks).toMatchObject([unknown(code)]);
  expect(await messagesIn(streams)).toBe(1);
});

test('a weighted mapping that sometimes leads to a silent stream fails no row', async () => {
  const halves = '[{ destination: heard, weight: 50% }, { destination: quiet, weight: 50% }]';
  const { tcpUrl } = await serverForTest({ release, config: `mappings { "orders.*": ${halves} }` });
  await addStream(tcpUrl, { subjects: ['quiet'], no_ack: true });
  await subscriberOn(tcpUrl, 'heard');
  const rows = orders(20, (row) => ({ subject: `orders.${row}` }));
  const { totals } = await publish(feedOf(tcpUrl, rows), { ...impatient, window: 20 });
  expect(totals).toMatchObject({ unknown: 20 });
});

test('a row whose leaf node acks too late is unknown, and is not dead-lettered', async () => {
  const { hub, leaf, linked } = await hubAndLeaf();
  const streams = await addStream(leaf.tcpUrl);
  const deadLetters = await addStream(hub.tcpUrl, { name: 'DEAD', subjects: ['dead'] });
  await linked();
  leaf.pause();
  const { acks } = await publish(feedOf(hub.tcpUrl, withDeadLetters(orders(1))), { ackTimeoutMs: 200 });
  expect(acks).toMatchObject([unknown('ack-timeout')]);
  leaf.resume();
  await expect.poll(() => messagesIn(streams), patiently).toBe(1);
  expect(await messagesIn(deadLetters, 'DEAD')).toBe(0);
});

test('a row whose leaf node acks too late is sent again while retries allow', async () => {
  const { hub, leaf, linked } = await hubAndLeaf();
  const streams = await addStream(leaf.tcpUrl);
  await linked();
  const sent = await subscriberOn(hub.tcpUrl, 'orders.new');
  leaf.pause();
  const run = runOf(feedOf(hub.tcpUrl, orders(1)), { ackTimeoutMs: 200, retries: 9 });
  await expect.poll(() => sent.getReceived(), patiently).toBeGreaterThan(1);
  leaf.resume();
  const { acks } = await resultOf(run);
  expect(acks).toMatchObject([{ outcome: expect.stringMatching(/stored|duplicate/), seq: 1 }]);
  expect(await messagesIn(streams)).toBe(1);
});

test.each([
  ['a silent subscriber', undefined],
  ['a plain responder', 'ok'],
  ['a service that reports an error of its own', '{"error":{"code":500,"description":"no"}}'],
])('a service import to a slow leaf node is waited for, beside %s', async (_, reply) => {
  const { hub, leaf, link, linked } = await hubAndLeaf({ hub: { config: serviceImport }, login: accountB });
  await addStream(leaf.tcpUrl);
  await linked();
  await subscriberOn(hub.tcpUrl, 'orders.>', reply);
  link.delay(900);
  expect((await publish(feedOf(hub.tcpUrl, orders(1)), neverTimingOut)).acks).toMatchObject([
    { outcome: 'stored', seq: 1 },
  ]);
});

test.each(['current', 'older'] as const)(
  'a responder that answers before a mapped stream fails no row on the %s server',
  async (release) => {
    const config = 'mappings { "in.*": "orders.{{wildcard(1)}}" }';
    const { hub, leaf, link, linked } = await hubAndLeaf({ hub: { release, config }, leaf: { release } });
    await addStream(leaf.tcpUrl);
    await linked();
    await subscriberOn(hub.tcpUrl, 'orders.>', '{"ok":true}');
    link.delay(100);
    const rows = orders(50, (row) => ({ subject: `in.${row}` }));
    const { totals } = await publish(feedOf(hub.tcpUrl, rows), { ...neverTimingOut, window: 50 });
    expect(totals.stored).toBe(50);
  },
);

test('a stream behind a link that breaks is waited for, although only a subscriber is left in sight', async () => {
  const { hub, leaf, link, linked } = await hubAndLeaf();
  await addStream(leaf.tcpUrl);
  await linked();
  await subscriberOn(hub.tcpUrl, 'orders.>');
  const rows = orders(400, (row) => ({ subject: `orders.${row}` }));
  const run = runOf(feedOf(hub.tcpUrl, rows), { ackTimeoutMs: 1000, retries: 9, window: 8, rate: 400 });
  await untilStored(run, 20);
  link.cut();
  const { acks, totals } = await resultOf(run);
  expect(totals.stored + totals.duplicate).toBe(400);
  expectTruthful(acks, await storedRows(leaf.tcpUrl), 400);
});

test('a denial of the subject that a mapping leads to fails the row at once', async () => {
  const user = '{ user: ann, password: p, permissions: { publish: { deny: ["secret"] } } }';
  const config = `mappings { "orders.new": "secret" }\nauthorization { users = [${user}] }\nno_auth_user: ann`;
  const { tcpUrl } = await serverForTest({ release, config });
  const streams = await addStream(tcpUrl, { subjects: ['secret'] });
  expect((await publish(feedOf(tcpUrl, orders(1)), neverTimingOut)).acks).toMatchObject([
    { outcome: 'failed', error: { code: 'publish-denied' } },
  ]);
  expect(await messagesIn(streams)).toBe(0);
});

test('an import that nothing answers fails at once, with the route', async () => {
  const exports = 'exports: [{ service: "orders.>", allow_trace: true }]';
  const config = twoAccounts('imports: [{ service: { account: B, subject: "orders.>" } }]', exports);
  const { tcpUrl } = await serverForTest({ release, config });
  const { acks } = await publish(feedOf(tcpUrl, orders(1)), neverTimingOut);
  expect(acks).toMatchObject([{ outcome: 'failed', error: { code: 'no-stream' } }]);
  expect(acks[0].error.message).toContain('account B');
});

test('a replicated stream behind a partition mapping stores every row although its leader freezes', async () => {
  const config = 'mappings { "in.*": "orders.{{partition(4,1)}}.{{wildcard(1)}}" }';
  const { leader, followers } = await replicatedOrders({ release, config });
  const rows = orders(2000, (row) => ({ subject: `in.${row}` }));
  const run = runOf(feedOf(followers[0].tcpUrl, rows), {
    window: 64,
    retries: 8,
    ackTimeoutMs: 2000,
    rate: 2000,
  });
  await untilStored(run, 300);
  leader.pause();
  // The freeze is the fault under test, so its length is fixed.
  setTimeout(() => leader.resume(), 3500);
  const { acks, totals } = await resultOf(run);
  expect(totals.stored + totals.duplicate).toBe(2000);
  const stored = await storedRows(followers[0].tcpUrl);
  expect(stored).toHaveLength(2000);
  expectTruthful(acks, stored, 2000);
});

const inBatch = (size: number, commits = true) =>
  orders(size, (row) => ({
    id: null,
    headers: [
      ['Nats-Batch-Id', 'b1'],
      ['Nats-Batch-Sequence', `${row}`],
      ...(commits && row === size ? [['Nats-Batch-Commit', '1']] : []),
    ],
  }));

async function atomicOrders() {
  const { tcpUrl } = await serverForTest({ release });
  return { tcpUrl, streams: await addStream(tcpUrl, { allow_atomic: true }) };
}

test('each row of an atomic batch gets its own sequence from the commit, also at a window of 1', async () => {
  const { tcpUrl } = await atomicOrders();
  const { acks, totals } = await publish(feedOf(tcpUrl, inBatch(3)), neverTimingOut);
  expect(totals.stored).toBe(3);
  expectTruthful(acks, await storedRows(tcpUrl), 3);
});

test('an atomic batch without a commit is named', async () => {
  const { tcpUrl, streams } = await atomicOrders();
  expect((await publish(feedOf(tcpUrl, inBatch(2, false)), impatient)).acks).toMatchObject([
    unknown('batch-uncommitted'),
    unknown('batch-uncommitted'),
  ]);
  expect(await messagesIn(streams)).toBe(0);
});

test('a refused commit fails every row of its batch', async () => {
  const { tcpUrl, streams } = await atomicOrders();
  const rows = inBatch(3);
  rows[0].message.headers.push(['Nats-Expected-Last-Sequence', '7']);
  expect((await publish(feedOf(tcpUrl, rows), neverTimingOut)).totals).toMatchObject({ failed: 3 });
  expect(await messagesIn(streams)).toBe(0);
});

test('a write that is still in flight is not called a wrong header, and is tried again', async () => {
  const { leader, followers } = await replicatedOrders({ release });
  const rows = orders(2, (row) => ({ headers: [['Nats-Expected-Last-Subject-Sequence', `${row - 1}`]] }));
  const client = await clientForTest(leader.tcpUrl);
  const replies = client.subscribe('_INBOX.>', {
    callback: (_, { data }) => {
      if (Buffer.from(data).includes('10164')) followers.forEach((node) => node.resume());
    },
  });
  await client.flush();
  followers.forEach((node) => node.pause());
  const { acks } = await publish(feedOf(leader.tcpUrl, rows), { ...neverTimingOut, window: 2, retries: 5 });
  replies.unsubscribe();
  expect(acks).toMatchObject([
    { outcome: 'stored', seq: 1 },
    { outcome: 'stored', seq: 2, attempts: expect.any(Number) },
  ]);
});
