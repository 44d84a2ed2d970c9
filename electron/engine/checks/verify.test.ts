import { setTimeout as pause } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { feedOf, orders, publish, runOf, serverForTest } from '../../../e2e/support/engine';
import { accountB, hubAndLeaf, serviceImport, twoAccounts } from '../../../e2e/support/layouts';
import { addStream } from '../../../e2e/support/streams';
import { verify } from './verify';

async function sent(url, rows) {
  const feed = feedOf(url, rows);
  const run = runOf(feed);
  await run.ended;
  return { ledger: run.ledger, feeds: [feed] };
}

test('padded headers and any bytes match, and a duplicate is compared by its id alone', async () => {
  const { tcpUrl } = await serverForTest();
  await addStream(tcpUrl);
  const rows = orders(300, (row) => ({
    id: `m-${row % 250}`,
    headers: [
      ['k', ` ${row} `],
      ['k', ''],
    ],
    data: Uint8Array.of(0, 255, row),
  }));
  expect(await verify([await sent(tcpUrl, rows)])).toMatchObject({
    passed: true,
    matched: 300,
    discrepancies: [],
  });
});

test('a removed message is gone and a mapped subject is rewritten, and only a verify that compared nothing fails', async () => {
  const { tcpUrl } = await serverForTest({ config: 'mappings { "old.x": "orders.x" }' });
  const streams = await addStream(tcpUrl, { max_msgs: 2 });
  const run = await sent(
    tcpUrl,
    orders(3, (row) => (row === 3 ? { subject: 'old.x' } : {})),
  );
  expect(await verify([run])).toMatchObject({
    passed: true,
    matched: 1,
    discrepancies: [
      { row: 1, result: 'gone' },
      { row: 3, result: 'rewritten', message: 'The server stored "old.x" as "orders.x".' },
    ],
  });
  await streams.delete('ORDERS');
  expect(await verify([run])).toMatchObject({ passed: false, gone: 3, unseen: 0 });
});

test('another id, header or payload at an acked sequence is a mismatch', async () => {
  const { tcpUrl } = await serverForTest();
  const streams = await addStream(tcpUrl);
  const run = await sent(tcpUrl, orders(4));
  await streams.delete('ORDERS');
  await addStream(tcpUrl);
  const changes = [{ id: 'other' }, { headers: [['k', 'v']] }, { data: Buffer.from('x') }, {}];
  await publish(
    feedOf(
      tcpUrl,
      orders(4, (row) => changes[row - 1]),
    ),
  );
  const { passed, matched, discrepancies } = await verify([run]);
  expect([passed, matched]).toEqual([false, 1]);
  expect(discrepancies.map(({ message }) => message)).toEqual([
    'In the stream the id is "other", sent "m-1".',
    'In the stream a header is "k:v", sent none.',
    'In the stream the payload differs from byte 1.',
  ]);
});

test('rows that changed after the run are not blamed on the stream', async () => {
  const { tcpUrl } = await serverForTest();
  await addStream(tcpUrl);
  const { ledger } = await sent(
    tcpUrl,
    orders(2, () => ({ id: null })),
  );
  for (const rows of [
    orders(1, () => ({ id: null })),
    orders(2, () => ({ id: null, data: Buffer.from('x') })),
  ]) {
    expect(await verify([{ ledger, feeds: [feedOf(tcpUrl, rows)] }])).toMatchObject({
      passed: false,
      mismatched: 0,
      failure: { code: 'rows-changed' },
    });
  }
});

const current = (config = '') => serverForTest({ release: 'current', config });

test('a stream behind a leaf node is read in its own domain, also beside a local one of its name', async () => {
  const { hub, leaf, linked } = await hubAndLeaf();
  const streams = await addStream(hub.tcpUrl);
  await addStream(leaf.tcpUrl, { subjects: ['local.>'] });
  await linked();
  await sent(
    leaf.tcpUrl,
    orders(3, () => ({ subject: 'local.x' })),
  );
  const run = await sent(leaf.tcpUrl, orders(3));
  expect(await verify([run])).toMatchObject({ passed: true, matched: 3 });
  await streams.deleteMessage('ORDERS', 1);
  expect(await verify([run])).toMatchObject({
    matched: 2,
    discrepancies: [{ result: 'gone', domain: 'hub' }],
  });
  await hub.kill();
  expect(await verify([run])).toMatchObject({ passed: false, matched: 0, gone: 0, unseen: 3 });
});

test.each([
  ['no stream', undefined],
  ['an empty stream', 0],
  ['a stream with the same rows', 3],
])('a stream behind an import is unseen when this account has %s of its name', async (_, localRows) => {
  const { tcpUrl } = await current(serviceImport);
  await addStream(tcpUrl, {}, accountB);
  if (localRows !== undefined) {
    await addStream(tcpUrl, { subjects: ['local.>'] });
    await sent(
      tcpUrl,
      orders(localRows, () => ({ subject: 'local.x' })),
    );
    // Only their age tells these equal messages from the run's.
    await pause(20);
  }
  const found = await verify([await sent(tcpUrl, orders(3))]);
  expect(found).toMatchObject({ passed: false, matched: 0, rewritten: 0, gone: 0, mismatched: 0, unseen: 3 });
});

test('a local stream that lists the subject is not taken for the one that a mapping leads to', async () => {
  const { tcpUrl } = await current(
    twoAccounts(
      'mappings { "orders.new": "far.new" }\nimports: [{ service: { account: B, subject: "far.>" } }]',
      'exports: [{ service: "far.>" }]',
    ),
  );
  await addStream(tcpUrl, { subjects: ['far.>'] }, accountB);
  await addStream(tcpUrl);
  await sent(
    tcpUrl,
    orders(3, (row) => ({ subject: 'orders.old', id: `old-${row}` })),
  );
  expect(await verify([await sent(tcpUrl, orders(3))])).toMatchObject({ mismatched: 0, unseen: 3 });
});

test('a user who may not use the API publishes, and the rows are unseen', async () => {
  const { tcpUrl } = await current(`authorization { users: [
    { user: admin, password: a }, { user: etl, password: e, permissions: { publish: "orders.>" } } ] }`);
  await addStream(tcpUrl, {}, { user: 'admin', pass: 'a' });
  const run = await sent({ url: tcpUrl, username: 'etl', password: 'e' }, orders(3));
  expect(run.ledger.totals().stored).toBe(3);
  expect(await verify([run])).toMatchObject({ passed: false, gone: 0, unseen: 3 });
});

test.each([
  ["a counter's total", { allow_msg_counter: true }, { 'Nats-Incr': '+2' }],
  ['Nats-TTL', { allow_msg_ttl: true, subject_delete_marker_ttl: 600e9 }, { 'Nats-TTL': '90s' }],
  [
    'Nats-Rollup',
    { allow_msg_schedules: true },
    { 'Nats-Schedule': '@at 2999-01-01T00:00:00Z', 'Nats-Schedule-Target': 'orders.due' },
  ],
])('%s, which the server writes, is no mismatch', async (_, config, headers) => {
  const { tcpUrl } = await current();
  await addStream(tcpUrl, config);
  const rows = orders(2, (row) => ({
    subject: `orders.${row}`,
    headers: Object.entries(headers),
    data: Buffer.alloc(0),
  }));
  expect(await verify([await sent(tcpUrl, rows)])).toMatchObject({ passed: true, rewritten: 2 });
});
