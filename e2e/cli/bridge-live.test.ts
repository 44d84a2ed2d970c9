import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { jsonLinesOf, startSinkbench } from '../support/command';
import { clientForTest, patiently, serverForTest } from '../support/engine';
import { kinesisForTest } from '../support/kinesis';
import { listen } from '../support/outages';
import { scratchFolder } from '../support/scratch-folder';
import { addStream, messagesIn } from '../support/streams';

const firstKey = 'orders.shardId-000000000000';

const numbered = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, at) => [
    `key-${(from + at) % 7}`,
    `{"n":${from + at},"kind":"new"}`,
  ]);

async function setUp(shards: number, start = 'oldest') {
  const [kinesis, server] = [await kinesisForTest('orders', shards), await serverForTest()];
  const streams = await addStream(server.tcpUrl);
  const offsets = await (await clientForTest(server.tcpUrl)).jetstream().views.kv('kinesis-bridge');
  const home = scratchFolder({
    'nats/context/local.json': JSON.stringify({ url: server.tcpUrl }),
    'bridge.yaml': `
nats: { context: local }
batch_size: 20
kinesis:
  orders: { encoding: json, start_position: ${start}, nats: { subject: "orders.{{.Data.kind}}" } }`,
  });
  const count = () => messagesIn(streams);
  return {
    kinesis,
    server,
    streams,
    offsets,
    count,
    offset: async (key = firstKey) => (await offsets.get(key))?.string(),
    untilStored: (least: number) => expect.poll(count, patiently).toBeGreaterThanOrEqual(least),
    start: (...flags: string[]) =>
      startSinkbench(['bridge', join(home, 'bridge.yaml'), '--json', ...flags], {
        env: { ...kinesis.env, XDG_CONFIG_HOME: home },
      }),
    /** Each record from 1 to `total` is stored once, and those of a key are in order. */
    async expectStoredInOrder(total: number) {
      const stored = [];
      for (let seq = 1, last = await count(); seq <= last; seq++)
        stored.push((await streams.getMessage('ORDERS', { seq })).json().n);
      const byKey = (a: number, b: number) => (a % 7) - (b % 7);
      expect(stored.sort(byKey)).toEqual(Array.from({ length: total }, (_, at) => at + 1).sort(byKey));
    },
  };
}

const untilSaid = ({ output }, words: string) => expect.poll(() => output.stderr, patiently).toContain(words);

function interrupt({ child, ended }) {
  child.kill('SIGINT');
  return ended;
}

test('a bridge that is killed mid-stream resumes at its offsets, and every record is stored once', async () => {
  const bench = await setUp(3);
  const put = await bench.kinesis.put(numbered(1, 400));
  const first = bench.start('--commit-offsets', '--rate', '60');
  await bench.untilStored(90);
  first.child.kill('SIGKILL');
  await first.ended;
  expect(await bench.count()).toBeLessThan(400);

  const second = bench.start('--commit-offsets');
  for (const [shard, last] of new Map(put.map((record) => [record.ShardId, record.SequenceNumber])))
    await expect.poll(() => bench.offset(`orders.${shard}`), patiently).toBe(last);
  const { code, lines } = await interrupt(second);
  expect(code).toBe(130);
  expect(lines('ack').length).toBeLessThan(400);
  expect(lines('summary')[0].duplicate).toBeLessThanOrEqual(3 * 20);
  await bench.expectStoredInOrder(400);
});

test('without --commit-offsets no offset moves, and a replay is all duplicates', async () => {
  const bench = await setUp(1);
  const put = await bench.kinesis.put(numbered(1, 5));
  await bench.offsets.put(firstKey, put[0].SequenceNumber);
  for (const outcome of ['stored', 'duplicate']) {
    const bridge = bench.start();
    await expect
      .poll(() => jsonLinesOf(bridge.output.stdout), patiently)
      .toMatchObject(put.map(() => ({ outcome })));
    await interrupt(bridge);
  }
  expect(await bench.offsets.get(firstKey)).toMatchObject({ revision: 1 });
});

test('with no dlq a bad record stops the run, is named, and holds the offset before it', async () => {
  const bench = await setUp(1);
  const put = await bench.kinesis.put([...numbered(1, 2), ['key', 'not JSON'], ...numbered(3, 4)]);
  const { code, stderr } = await bench.start('--commit-offsets').ended;
  expect(code).toBe(1);
  expect(stderr).toContain(`Record ${put[2].SequenceNumber} of orders shardId-000000000000`);
  expect(await bench.offset()).toBe(put[1].SequenceNumber);
  await bench.expectStoredInOrder(2);

  const bridge = bench.start('--commit-offsets', '--on-error', 'continue');
  await bench.untilStored(4);
  await interrupt(bridge);
  expect(await bench.offset()).toBe(put[1].SequenceNumber);
});

test('"new" skips what was there, and follows a shard into its children in order', async () => {
  const bench = await setUp(1, 'new');
  await bench.kinesis.put([['old', '{"n":0,"kind":"old"}']]);
  const bridge = bench.start('--commit-offsets', '--rate', '100');
  await untilSaid(bridge, 'for new records');
  await bench.kinesis.put(numbered(1, 60));
  await bench.kinesis.change('SplitShard', {
    ShardToSplit: 'shardId-000000000000',
    NewStartingHashKey: String(2n ** 127n),
  });
  await bench.kinesis.put(numbered(61, 120));
  await bench.untilStored(120);
  await interrupt(bridge);
  await bench.expectStoredInOrder(120);
});

test('it pages the listing, backs off when throttled, renews an expired iterator and keeps to the read limit', async () => {
  const bench = await setUp(2);
  await bench.kinesis.put(numbered(1, 60));
  const faults = {
    2: 'ProvisionedThroughputExceededException',
    5: 'ExpiredIteratorException',
    6: 'ExpiredIteratorException',
  };
  const reads = [];
  bench.kinesis.relay.meddle = async (action, body, pass) => {
    if (action === 'GetRecords') {
      const fault = faults[reads.push(performance.now())];
      return fault ? { __type: fault, message: 'No.' } : pass({ ...body, Limit: 8 });
    }
    if (action !== 'ListShards') return undefined;
    if (body.NextToken && body.StreamName) return { __type: 'InvalidArgumentException' };
    const { Shards } = await pass({ StreamName: 'orders' });
    return body.NextToken ? { Shards: Shards.slice(1) } : { Shards: Shards.slice(0, 1), NextToken: 'more' };
  };
  const bridge = bench.start();
  await bench.untilStored(60);
  const { lines, stderr } = await interrupt(bridge);
  expect(stderr).toContain('Kinesis throttles orders');
  expect(lines('summary')).toMatchObject([{ duplicate: 0, failed: 0 }]);
  expect(reads.length).toBeLessThanOrEqual(2 * (1 + (5 * (reads.at(-1) - reads[0])) / 1000));
  await bench.expectStoredInOrder(60);
});

test('an offset that another reader has moved is not written over', async () => {
  const bench = await setUp(1);
  const bridge = bench.start('--commit-offsets');
  await untilSaid(bridge, 'from its start');
  await bench.offsets.put(firstKey, '123');
  await bench.kinesis.put(numbered(1, 1));
  const { code, lines } = await bridge.ended;
  expect([code, lines('summary')[0].error.code, await bench.offset()]).toEqual([1, 'offset-moved', '123']);
});

test('a missing bucket or Kinesis stream is named before anything is sent, and the sandbox provides its own', async () => {
  const bench = await setUp(1);
  await bench.kinesis.put(numbered(1, 30));
  await bench.offsets.destroy();
  const noBucket = await bench.start('--commit-offsets').ended;
  expect(noBucket.lines('error')).toMatchObject([{ error: { code: 'bucket-missing' } }]);
  expect(await bench.streams.names().next()).toEqual(['ORDERS']);

  const onSandbox = bench.start('--commit-offsets', '--sandbox');
  await expect.poll(() => onSandbox.output.stdout, patiently).toContain('"seq":30');
  expect((await interrupt(onSandbox)).lines('summary')).toMatchObject([{ stored: 30, ending: 'stopped' }]);
  expect(await bench.count()).toBe(0);

  bench.kinesis.relay.meddle = (_action, _body, pass) => pass({ StreamName: 'other' });
  const noStream = await bench.start().ended;
  expect(noStream.lines('error')).toMatchObject([{ error: { code: 'kinesis-stream-missing' } }]);
});

/** Makes the command's clock wrong by this many minutes. */
function wrongClock(minutes: number) {
  const now = `Date.now = ((now) => () => now() + ${minutes * 60_000})(Date.now);`;
  return `--import=data:text/javascript,${encodeURIComponent(now)}`;
}

test.each([0, 20, -20])(
  'with "new" and a clock that is %i minutes off, a kill before the first offset loses nothing',
  async (minutes) => {
    const bench = await setUp(2, 'new');
    Object.assign(bench.kinesis.env, { NODE_OPTIONS: wrongClock(minutes) });
    // With a wrong clock the start is known only to the second, so a record from just before it may be sent.
    if (minutes === 0) await bench.kinesis.put([['old', '{"n":0,"kind":"old"}']]);
    const first = bench.start('--commit-offsets', '--rate', '2');
    await untilSaid(first, 'shardId-000000000000 for new records');
    await untilSaid(first, 'shardId-000000000001 for new records');
    await bench.kinesis.put(numbered(1, 80));
    await bench.untilStored(1);
    first.child.kill('SIGKILL');
    await first.ended;
    expect(await bench.offset()).toBeUndefined();

    // Records go on coming while no bridge runs, and a shard is closed meanwhile.
    await bench.kinesis.change('SplitShard', {
      ShardToSplit: 'shardId-000000000000',
      NewStartingHashKey: String(2n ** 126n),
    });
    await bench.kinesis.put(numbered(81, 95));
    const second = bench.start('--commit-offsets');
    await bench.untilStored(95);
    await interrupt(second);
    await bench.expectStoredInOrder(95);
  },
);

test('a shard that was idle through one run gives the next what came in between', async () => {
  const bench = await setUp(1, 'new');
  await bench.kinesis.put([['old', '{"n":0,"kind":"old"}']]);
  for (let run = 0; run < 2; run++) {
    const idle = bench.start('--commit-offsets');
    await untilSaid(idle, 'for new records');
    await interrupt(idle);
  }
  await bench.kinesis.put(numbered(1, 3));
  const bridge = bench.start('--commit-offsets');
  await bench.untilStored(3);
  await interrupt(bridge);
  await bench.expectStoredInOrder(3);
});

test('a restart jumps over a long history, and does not read through it', async () => {
  const bench = await setUp(1, 'new');
  await bench.kinesis.put(numbered(101, 200));
  const first = bench.start('--commit-offsets');
  await untilSaid(first, 'for new records');
  await interrupt(first);
  await bench.kinesis.put(numbered(1, 3));
  let recordsRead = 0;
  bench.kinesis.relay.meddle = async (action, body, pass) => {
    if (action !== 'GetRecords') return undefined;
    const page = await pass({ ...body, Limit: 10 });
    recordsRead += page.Records.length;
    return { ...page, MillisBehindLatest: page.Records.length === 10 ? 1000 : 0 };
  };
  const second = bench.start('--commit-offsets');
  await bench.untilStored(3);
  await interrupt(second);
  await bench.expectStoredInOrder(3);
  expect(recordsRead).toBe(13);
});

/** A proxy that cuts the connection of the first offset write, either before the server gets it or before its ack. */
async function cutAtFirstWrite(url: string, lost: 'write' | 'ack') {
  let hasCut = false;
  const proxy = createServer((client) => {
    const upstream = connect(Number(new URL(url).port), '127.0.0.1');
    let cutsAtAnswer = false;
    for (const socket of [client, upstream])
      socket.on('error', String).on('close', () => [client, upstream].forEach((end) => end.destroy()));
    upstream.on('data', (bytes) => (cutsAtAnswer ? client.destroy() : client.write(bytes)));
    client.on('data', (bytes) => {
      if (!hasCut && bytes.includes('PUB $KV.')) {
        hasCut = cutsAtAnswer = true;
        if (lost === 'write') return client.destroy();
      }
      upstream.write(bytes);
    });
  });
  onTestFinished(() => void proxy.close());
  return `nats://127.0.0.1:${await listen(proxy)}`;
}

test.each(['write', 'ack'] as const)(
  "a run with retries goes on when an offset's %s is lost",
  async (lost) => {
    const bench = await setUp(1);
    const put = await bench.kinesis.put(numbered(1, 50));
    const url = await cutAtFirstWrite(bench.server.tcpUrl, lost);
    const bridge = bench.start('--commit-offsets', '--url', url, '--retries', '3');
    await expect.poll(bench.offset, patiently).toBe(put.at(-1).SequenceNumber);
    const { code, stderr } = await interrupt(bridge);
    expect([code, stderr]).toEqual([130, expect.stringContaining('Trying again')]);
    await bench.expectStoredInOrder(50);
  },
);

test('without retries a cut during an offset write ends the run', async () => {
  const bench = await setUp(1);
  await bench.kinesis.put(numbered(1, 50));
  const url = await cutAtFirstWrite(bench.server.tcpUrl, 'write');
  const { lines } = await bench.start('--commit-offsets', '--url', url).ended;
  expect(lines('summary')).toMatchObject([{ stored: 20, error: { code: 'connection-lost' } }]);
});
