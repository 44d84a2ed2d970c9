import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sinkbench } from '../support/command';
import { serverForTest } from '../support/engine';
import { scratchFolder } from '../support/scratch-folder';
import { addStream } from '../support/streams';

const example = 'examples/kinesis-bridge.yaml';
const records = ['--rows', 'examples/kinesis-bridge.records.json'];

function inFolder(files: Record<string, string | Uint8Array>) {
  const cwd = scratchFolder(files);
  return (...args: string[]) => sinkbench([...args, '--json'], { cwd, env: { XDG_CONFIG_HOME: cwd } });
}

const saved = JSON.stringify({
  Records: [
    { Data: '/wA=', PartitionKey: 'clé', SequenceNumber: '49', ApproximateArrivalTimestamp: 1936081815.25 },
  ],
});

test("saved records are stored with the bridge's subject, id, headers and payload, through its context", async () => {
  const server = await serverForTest();
  const streams = await addStream(server.tcpUrl);
  const command = inFolder({
    'nats/context/local.json': JSON.stringify({ url: server.tcpUrl }),
    'bridge.yml': 'nats: { context: local }\nkinesis:\n  orders:\n  other:\n',
    'saved.json': Buffer.from(`\ufeff${saved}`, 'utf16le'),
  });
  const args = ['bridge', 'bridge.yml', '--rows', 'saved.json', '--shard', 'shardId-000000000007'];
  expect(await command(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining('orders, other') });
  expect((await command(...args, '--stream', 'orders', '--verify')).code).toBe(0);

  const { subject, header, data } = await streams.getMessage('ORDERS', { seq: 1 });
  expect([subject, [...data]]).toEqual(['orders.shardId-000000000007.clé', [255, 0]]);
  expect(Object.fromEntries(header)).toEqual({
    'Nats-Msg-Id': [createHash('sha256').update('orders|shardId-000000000007|clé|49').digest('hex')],
    'Kinesis-Stream-Name': ['orders'],
    'Kinesis-Shard-Id': ['shardId-000000000007'],
    'Kinesis-Partition-Key': ['clé'],
    'Kinesis-Sequence-Number': ['49'],
    'Kinesis-Arrival-Timestamp': ['2031-05-09 08:30:15.25 +0000 UTC'],
  });
  expect(await streams.names().next()).toEqual(['ORDERS']);
});

test('the example sends two records to the dlq, says why, and drops the one that is read again', async () => {
  const { code, lines, stderr } = await sinkbench(['bridge', example, ...records, '--sandbox', '--json']);
  expect(lines('ack').map(({ subject, outcome }) => `${subject} ${outcome}`)).toEqual([
    'orders.eu.placed stored',
    'orders.us.placed stored',
    'orders.eu.paid stored',
    'orders.dlq.shardId-000000000000 stored',
    'orders.dlq.shardId-000000000000 stored',
    'orders.eu.placed duplicate',
  ]);
  expect(stderr).toMatch(/Row 4.*not JSON[^]*Row 5.*\.Data\.region is null or missing/);
  expect(code).toBe(0);
});

test('check, plan and bindings take a bridge config', async () => {
  const server = await serverForTest({ release: 'current' });
  await addStream(server.tcpUrl, { subjects: ['orders.eu.*', 'orders.us.*'] });
  const command = inFolder({
    'bad.yaml': 'kinesis:\n  orders:\n    encoding: xml\n',
    'good.yaml': 'kinesis: { orders: }',
  });
  expect((await command('check', 'bad.yaml')).lines('diagnostic')).toMatchObject([
    { code: 'bad-value', line: 3, column: 15 },
  ]);
  expect((await command('check', 'good.yaml', '--strict')).code).toBe(0);
  expect((await command('plan', 'good.yaml')).lines('error')).toMatchObject([
    { error: { code: 'no-records' } },
  ]);

  const path = join(process.cwd(), example);
  expect((await command('plan', path)).lines('message')[3]).toMatchObject({
    diverted: { code: 'record-not-json' },
  });
  const { code, stdout } = await command('bindings', path, '--url', server.tcpUrl);
  expect(stdout).toMatch(/"orders\.dlq\.shardId-000000000000".*"unbound"/);
  expect(code).toBe(1);
});

test('saved records go to the selected context only with --yes when it is remote, and it lends --url no login', async () => {
  const server = await serverForTest({ config: 'authorization { token: s3cret }' });
  const command = inFolder({
    'nats/context.txt': 'far\n',
    // The first URL answers, so the second is never dialled.
    'nats/context/far.json': JSON.stringify({ url: `${server.tcpUrl},nats.invalid`, token: 's3cret' }),
    'bridge.yaml': 'kinesis: { orders: }',
    'bridge.records.json': saved,
    'lost.yaml': 'nats: { context: gone }\nkinesis: { orders: }',
    'lost.records.json': saved,
  });
  expect((await command('run', '.')).lines('error')).toMatchObject([
    { error: { code: 'unconfirmed-target' } },
    { error: { code: 'unknown-context' } },
  ]);
  const elsewhere = await command('run', 'bridge.yaml', '--url', server.tcpUrl);
  expect(elsewhere.lines('summary')).toMatchObject([{ error: { code: 'auth-required' } }]);
});
