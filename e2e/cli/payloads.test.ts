import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { inFolderWith, sinkbench } from '../support/command';
import { jobText, ordersStream } from '../support/jobs';
import { nativeJob } from '../support/native-job';
import { startNatsServer } from '../support/nats-server';
import { addStream } from '../support/streams';

const proto = 'syntax = "proto3";\npackage shop;\nmessage Order { int64 id = 1; string note = 2; }\n';
const payload = 'payload { format = protobuf, schema = "order.proto", message = "shop.Order" }';
const jsonJob = (bench = '', url = 'nats://127.0.0.1:1') =>
  jobText({
    fields: 'id = bigint, note = string',
    rows: ['[9007199254740993, "tea"]'],
    sink: `subject = "orders.eu", url = "${url}"`,
    rest: `bench { ${payload}, ${ordersStream}, ${bench} }`,
  });
const folderWith = (job: string) => inFolderWith({ 'job.conf': job, 'order.proto': proto });
const encoded = Buffer.from('0881808080808080101203746561', 'hex').toString('base64');
const decoded = '{"id":"9007199254740993","note":"tea"}';

test.each([
  ['JSON', jsonJob()],
  ['native', nativeJob([['orders.eu', 'a', '{"id": 9007199254740993, "note": "tea"}']], { bench: payload })],
])('a %s job plans its encoded bytes, and its export sends them without the schema', async (_mode, job) => {
  const folder = folderWith(job);
  const [planned] = (await sinkbench(['plan', 'job.conf', '--json'], folder)).lines('message');
  expect(planned).toMatchObject({ data: encoded, decoded });
  expect((await sinkbench(['check', 'job.conf'], folder)).stdout).toContain('bench.payload');

  const plain = inFolderWith({ 'job.conf': (await sinkbench(['export', 'job.conf'], folder)).stdout });
  const [exported] = (await sinkbench(['plan', 'job.conf', '--json'], plain)).lines('message');
  expect({ ...exported, decoded }).toEqual(planned);
});

test('a payload that does not fit fails its row with the path, in check and in a run', async () => {
  const rows = [
    ['orders.eu', 'a', '{"id": 1}'],
    ['orders.eu', 'b', '{"idd": 2}'],
  ];
  const folder = folderWith(nativeJob(rows, { bench: payload }));
  const message = 'Row 2: The payload does not fit shop.Order at "idd": unknown field';
  const checked = await sinkbench(['check', 'job.conf'], folder);
  expect(checked.stdout + checked.stderr).toContain(message);
  const acks = (await sinkbench(['run', 'job.conf', '--sandbox', '--json'], folder)).lines('ack');
  expect(acks).toMatchObject([
    { outcome: 'stored' },
    { outcome: 'failed', error: { code: 'payload-misfit' } },
  ]);
});

test('a golden file holds the decoded payload, and a difference is named by its field', async () => {
  const folder = folderWith(
    jsonJob('expect { streams { ORDERS { messages = "eu.jsonl", within = 300ms } } }'),
  );
  const golden = join(folder.cwd, 'eu.jsonl');
  const run = (...flags) => sinkbench(['run', 'job.conf', '--sandbox', '--verify', ...flags], folder);
  expect([(await run('--update')).code, (await run()).code]).toEqual([0, 0]);
  expect(readFileSync(golden, 'utf8')).toBe(`{"subject":"orders.eu","json":${decoded}}\n`);
  writeFileSync(golden, `{"json":${decoded.replace('993', '992')}}`);
  expect((await run()).stdout).toContain('json.id: expected "9007199254740992", got "9007199254740993"');
});

test('read decodes what it can, shows the rest as it is with the reason, and writes rows that encode again', async () => {
  const server = await startNatsServer();
  onTestFinished(() => server.stop());
  await addStream(server.tcpUrl);
  const folder = folderWith(jsonJob('', server.tcpUrl));
  writeFileSync(
    join(folder.cwd, 'text.conf'),
    nativeJob([['orders.eu', 'a', 'Hello']], { sink: `url = "${server.tcpUrl}"` }),
  );
  for (const job of ['job.conf', 'text.conf']) expect((await sinkbench(['run', job], folder)).code).toBe(0);

  const read = (...flags) =>
    sinkbench(
      [
        'read',
        'ORDERS',
        '--url',
        server.tcpUrl,
        '--payload',
        'protobuf',
        '--schema',
        'order.proto',
        ...flags,
      ],
      folder,
    );
  const { stdout } = await read();
  for (const text of [decoded, 'Hello', 'It cannot be read as shop.Order']) expect(stdout).toContain(text);
  const row = JSON.parse((await read('--fixture', '--limit', '1')).stdout);
  expect(Buffer.from(row.data, 'base64').toString()).toBe(decoded);
});

test.each([
  ['a mark and CRLF', `\ufeff${proto.replaceAll('\n', '\r\n')}`, undefined],
  ['UTF-16', Buffer.from(`\ufeff${proto}`, 'utf16le'), undefined],
  ['a slip', proto.replace('= 2;', '= ;'), /order.proto is not a valid .proto file.*line 3/],
  ['a missing import', `${proto}import "other.proto";`, /imports other.proto, which is neither/],
])('a schema with %s is read, or its fault is named', async (_name, schema, fault) => {
  const planned = await sinkbench(
    ['plan', 'job.conf', '--json'],
    inFolderWith({ 'job.conf': jsonJob(), 'order.proto': schema }),
  );
  if (fault) expect(planned.stderr).toMatch(fault);
  else expect(planned.lines('message')[0].data).toBe(encoded);
});
