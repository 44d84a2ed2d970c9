import { expect, test } from 'vitest';
import {
  feedOf,
  orders,
  ordersServer,
  patiently,
  publish,
  resultOf,
  runOf,
  serverForTest,
  untilStored,
} from '../../../e2e/support/engine';
import { messagesIn } from '../../../e2e/support/streams';
import { FailureError } from '../../../shared/run/failure';
import { Ledger } from '../ledger/ledger';

const unmappable = { code: 'null-data', message: 'Row 2 of "café"\r\nhas no data.' };
const withBadSecondRow = (rows, more = {}) => rows.with(1, { row: 2, failure: unmappable, ...more });
const outcomesOf = ({ acks }) => acks.map((ack) => ack.outcome);

test.each([
  [{}, {}, 'bad-row', 'unsent'],
  [{ onError: 'continue' }, {}, 'finished', 'stored'],
  [{}, { isExpected: (ack) => ack.error.code === 'null-data' }, 'finished', 'stored'],
])('with %j and %o, a bad row ends the run as %s', async (options, plan, ending, last) => {
  const { url } = await ordersServer();
  const heard = [];
  const feeds = [
    feedOf(url, withBadSecondRow(orders(3)), 'a'),
    feedOf(
      url,
      orders(1, () => ({ id: null })),
      'b',
    ),
  ];
  const result = await publish(feeds, options, { ...plan, onAcks: (acks) => heard.push(...acks) });
  expect(result.ending).toBe(ending);
  expect(outcomesOf(result)).toEqual(['stored', 'failed', last, last]);
  expect(heard).toEqual(result.acks);
});

test("one feed's failed connection fails the run before any row of another", async () => {
  const [{ url, streams }, down] = await Promise.all([ordersServer(), serverForTest()]);
  await down.kill();
  const result = await publish([feedOf(url, orders(2), 'a'), feedOf(down.tcpUrl, orders(1), 'b')]);
  expect(result).toMatchObject({
    ending: 'unreachable',
    totals: { unsent: 3 },
    failure: { code: 'connection-refused' },
  });
  expect(await messagesIn(streams)).toBe(0);
});

test('a feed that throws ends the run after the rows it gave', async () => {
  const { url } = await ordersServer();
  async function* batches() {
    yield orders(2);
    throw new FailureError(unmappable);
  }
  const result = await publish({ sink: 'a', target: { url }, batches }, { window: 8 });
  expect(result).toMatchObject({ ending: 'bad-row', failure: unmappable, totals: { stored: 2 } });
});

test('a listener that throws ends the run with its failure', async () => {
  const { url } = await ordersServer();
  const onAcks = () => {
    throw new FailureError(unmappable);
  };
  expect(await publish(feedOf(url, orders(500)), { rate: 10 }, { onAcks })).toMatchObject({
    ending: 'broken',
    failure: unmappable,
  });
});

test('Stop does not wait for a stalled server, and only the window is left in doubt', async () => {
  const { server, url } = await ordersServer();
  let stall;
  const stalled = new Promise((resolve) => (stall = resolve));
  async function* batches() {
    server.pause();
    stall();
    yield orders(50);
  }
  const run = runOf({ sink: 'a', target: { url }, batches }, { window: 8, ackTimeoutMs: 600_000 });
  await stalled;
  await new Promise(setImmediate);
  run.stop();
  const { ending, totals } = await run.ended;
  expect(ending).toBe('stopped');
  expect(totals.unknown).toBeLessThanOrEqual(8);
  expect(totals.unknown).toBeGreaterThan(0);
  expect(totals.stored + totals.unknown + totals.unsent).toBe(50);
});

test('Stop counts the rest of a long feed without reading it', async () => {
  const { url } = await ordersServer();
  const [{ message }] = orders(1, () => ({ id: null }));
  let read = 0;
  async function* batches() {
    while (read < 2_000_000) yield Array.from({ length: 1000 }, () => ({ row: ++read, message }));
  }
  const feed = { sink: 'a', target: { url }, totalRows: 2_000_000, batches };
  const run = runOf(feed);
  await untilStored(run, 1);
  run.stop();
  expect(await run.ended).toMatchObject({ ending: 'stopped', totalRows: 2_000_000 });
  expect(read).toBeLessThan(2_000_000);
  expect(run.ledger.ackOf('a', 1_999_999)).toMatchObject({ row: 1_999_999, outcome: 'unsent' });

  for (const rest of ['unsent', 'unknown']) {
    read = 0;
    const resumed = await Ledger.open(run.ledger.directory, 'append');
    // A kill leaves a journal with no end.
    if (rest === 'unknown') resumed.setEnd(undefined);
    const again = runOf(feed, {}, { resumed });
    again.stop();
    expect(await again.ended).toMatchObject({ totalRows: 2_000_000 });
    expect(read).toBeLessThan(2_000_000);
    expect(resumed.ackOf('a', 1_999_999).outcome).toBe(rest);
  }
});

test('a rate spaces the rows', async () => {
  const { url } = await ordersServer();
  const { elapsedMs, totals } = await publish(feedOf(url, orders(21)), { rate: 100, window: 64 });
  expect(totals.stored).toBe(21);
  expect(elapsedMs).toBeGreaterThanOrEqual(200);
});

test('a paused run sends nothing until it is resumed', async () => {
  const { url, streams } = await ordersServer();
  const run = runOf(feedOf(url, orders(3)));
  run.pause();
  await expect.poll(() => run.progress().state, patiently).toBe('paused');
  expect(await messagesIn(streams)).toBe(0);
  run.resume();
  expect((await run.ended).totals.stored).toBe(3);
});

test('unmappable and refused rows go to the dead-letter subject, show as failed, and do not stop the run', async () => {
  const { url, streams } = await ordersServer();
  const deadLetter = { subject: 'orders.dlq', data: Buffer.from('raw') };
  const changes = { 1: { subject: 'lost.é' }, 3: { data: new Uint8Array(2 ** 20) } };
  const rows = withBadSecondRow(
    orders(4, (row) => changes[row]),
    { intendedSubject: 'a b' },
  );
  const result = await publish(
    feedOf(
      url,
      rows.map((row) => ({ ...row, deadLetter })),
    ),
  );
  const lettered = (code, seq) => ({
    outcome: 'failed',
    error: { code },
    deadLetter: { subject: 'orders.dlq', stream: 'ORDERS', seq },
  });
  expect(result.acks).toMatchObject([
    lettered('no-stream', 1),
    lettered('null-data', 2),
    lettered('max-payload', 3),
    { seq: 4 },
  ]);

  const letters = await Promise.all([1, 2, 3].map((seq) => streams.getMessage('ORDERS', { seq })));
  const facts = (letter) => ['Row', 'Error', 'Subject'].map((key) => letter.header.get(`Sinkbench-${key}`));
  expect(letters.map((letter) => [...facts(letter), letter.string()])).toEqual([
    ['1', 'no-stream', 'lost.\\u00e9', '1'],
    ['2', 'null-data', 'a b', 'raw'],
    ['3', 'max-payload', 'orders.new', ''],
  ]);
  expect(letters[1].header.get('Sinkbench-Reason')).toBe('Row 2 of "caf\\u00e9"\\u000d\\u000ahas no data.');
  expect(outcomesOf(await publish(feedOf(url, orders(1))))).toEqual(['stored']);
});

test('a dead letter that is not stored stops the run and says so', async () => {
  const { url } = await ordersServer();
  const result = await publish(
    feedOf(url, withBadSecondRow(orders(3), { deadLetter: { subject: 'nowhere' } })),
  );
  expect(outcomesOf(result)).toEqual(['stored', 'failed', 'unsent']);
  expect(result.failure).toMatchObject({ code: 'null-data', message: expect.stringContaining('"nowhere"') });
});

test('a lane has one row in flight, and a failure holds back the rest of it', async () => {
  const { url } = await ordersServer();
  const rows = orders(6, (row) => (row === 1 ? { subject: 'lost' } : {})).map((row) => ({
    ...row,
    lane: `${row.row % 2}`,
  }));
  const { acks } = await publish(feedOf(url, rows), { window: 64 });
  expect([0, 1, 2, 4].map((index) => acks[index].outcome)).toEqual(['failed', 'stored', 'unsent', 'unsent']);
});

test('a live feed hears its rows settle in lane order, and Stop does not wait for its next batch', async () => {
  const { url } = await ordersServer();
  const settled = [];
  let closing;
  const run = runOf(
    {
      sink: 'live',
      target: { url },
      live: true,
      onSettled: (outgoing, ack) => settled.push([outgoing.row, ack.seq]),
      async *batches(signal) {
        closing = signal;
        yield orders(3).map((row) => ({ ...row, lane: 'shard' }));
        await new Promise(() => undefined);
      },
    },
    { window: 8 },
  );
  await untilStored(run, 3);
  run.stop();
  expect(await resultOf(run)).toMatchObject({
    ending: 'stopped',
    totalRows: 3,
    order: { keysOutOfOrder: 0 },
  });
  expect(settled).toEqual([1, 2, 3].map((row) => [row, row]));
  expect(closing.aborted).toBe(true);
});

test('the lost-ack drill stores rows twice only when they have no id, the same rows for a seed', async () => {
  const { url, streams } = await ordersServer();
  const options = { dropAcks: 0.25, seed: 7 };
  const withIds = await publish(feedOf(url, orders(400)), { ...options, window: 32 });
  const without = await publish(
    feedOf(
      url,
      orders(400, () => ({ id: null })),
    ),
    options,
  );
  const { droppedAcks } = withIds.drill;
  expect(Math.abs(droppedAcks - 100)).toBeLessThan(30);
  expect(withIds).toMatchObject({ drill: { storedTwice: 0 }, totals: { duplicate: droppedAcks } });
  expect(without.drill).toMatchObject({ droppedAcks, storedTwice: droppedAcks });
  expect(without.acks.map((ack) => ack.attempts)).toEqual(withIds.acks.map((ack) => ack.attempts));
  expect(await messagesIn(streams)).toBe(800 + droppedAcks);
});

test('a key whose later row was stored first is reported, and a repeated id is not', async () => {
  const { url } = await ordersServer();
  const rows = orders(5, (row) => (row === 5 ? { id: 'm-1' } : {})).map((row) => ({
    ...row,
    lane: row.row % 2 ? 'odd' : 'even',
  }));
  await publish(feedOf(url, [rows[3]]));
  expect((await publish(feedOf(url, rows))).order).toEqual({
    keysOutOfOrder: 1,
    examples: [{ key: 'even', sink: 'sink', row: 4, stream: 'ORDERS', seq: 1, afterSeq: 3 }],
  });
});
