import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { headers } from 'nats';
import { expect, test } from 'vitest';
import { inFolderWith, jsonLinesOf, sinkbench } from '../support/command';
import { clientForTest, patiently, serverForTest } from '../support/engine';
import { accountB, serviceImport } from '../support/layouts';
import { nativeJob } from '../support/native-job';
import { addStream, messagesIn } from '../support/streams';

test('a verify that could see nothing says that first, and fails', async () => {
  const { tcpUrl } = await serverForTest({ release: 'current', config: serviceImport });
  await addStream(tcpUrl, {}, accountB);
  const options = inFolderWith({ 'job.conf': nativeJob([['orders.new', null, 'x']]) });
  const run = (...more) => sinkbench(['run', 'job.conf', '--url', tcpUrl, '--verify', ...more], options);
  const { code, stdout } = await run();
  expect(code).toBe(1);
  expect(stdout).toContain('Nothing was compared. Read back: 0 matched, 1 unseen.');
  expect((await run('--json')).lines('summary')).toMatchObject([
    { stored: 1, passed: false, verify: { gone: 0, unseen: 1, error: { code: 'verify-unseen' } } },
  ]);
});

test('batched, expiring and sourced messages are replayed into a plain stream', async () => {
  const [{ tcpUrl }, plain] = [
    await serverForTest({ release: 'current' }),
    await serverForTest({ release: 'current' }),
  ];
  const streams = await addStream(tcpUrl, { allow_atomic: true, allow_msg_ttl: true });
  await streams.add({ name: 'COPY', sources: [{ name: 'ORDERS' }] });
  const client = await clientForTest(tcpUrl);
  for (const own of [
    { 'Nats-TTL': '1h' },
    { 'Nats-Batch-Id': 'b', 'Nats-Batch-Sequence': '1' },
    { 'Nats-Batch-Id': 'b', 'Nats-Batch-Sequence': '2', 'Nats-Batch-Commit': '1' },
  ]) {
    const sent = headers();
    for (const [key, value] of Object.entries({ tenant: 'eu', ...own })) sent.set(key, value);
    await client.request('orders.new', 'x', { headers: sent, timeout: patiently.timeout });
  }
  await expect.poll(() => messagesIn(streams, 'COPY'), patiently).toBe(3);
  await addStream(plain.tcpUrl);
  const options = inFolderWith({
    'job.conf': `source { FakeSource { schema { fields { subject = string, headers = "map<string,string>", data = bytes } } } }
sink { NatsJetStream { url = "${plain.tcpUrl}", format = native } }`,
  });
  for (const stream of ['ORDERS', 'COPY']) {
    const { stdout } = await sinkbench(['read', stream, '--url', tcpUrl, '--fixture']);
    expect(jsonLinesOf(stdout).map((row) => row.headers)).toEqual(Array(3).fill({ tenant: 'eu' }));
    writeFileSync(join(options.cwd, 'rows.jsonl'), stdout);
    const replay = ['run', 'job.conf', '--rows', 'rows.jsonl', '--bytes', 'base64', '--verify', '--json'];
    expect((await sinkbench(replay, options)).lines('summary')).toMatchObject([
      { passed: true, verify: { matched: 3 } },
    ]);
  }
});
