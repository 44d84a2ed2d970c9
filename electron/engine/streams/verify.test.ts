import { expect, test } from 'vitest';
import { feedOf, orders, publish, runOf, serverForTest } from '../../../e2e/support/engine';
import { addStream } from '../../../e2e/support/streams';
import { verify } from './verify';

async function sent(url: string, rows) {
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
    findings: [],
  });
});

test('a removed message is gone and a mapped subject is rewritten, and neither fails', async () => {
  const { tcpUrl } = await serverForTest({ config: 'mappings { "old.x": "orders.x" }' });
  const streams = await addStream(tcpUrl, { max_msgs: 2 });
  const run = await sent(
    tcpUrl,
    orders(3, (row) => (row === 3 ? { subject: 'old.x' } : {})),
  );
  expect(await verify([run])).toMatchObject({
    passed: true,
    matched: 1,
    findings: [
      { row: 1, result: 'gone' },
      { row: 3, result: 'rewritten', message: 'The server stored "old.x" as "orders.x".' },
    ],
  });
  await streams.delete('ORDERS');
  expect(await verify([run])).toMatchObject({ passed: true, gone: 3 });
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
  const { passed, matched, findings } = await verify([run]);
  expect([passed, matched]).toEqual([false, 1]);
  expect(findings.map(({ message }) => message)).toEqual([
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
