import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inFolderWith, sinkbench } from './support/command';
import { serverForTest } from './support/engine';
import { jobText, routedJob } from './support/jobs';
import { sandboxForTest } from './support/played';
import { addStream } from './support/streams';

/** Row 1 is stored, row 2 repeats it, row 3 has no stream and row 4 has no legal subject. */
const leakyJob = (bench: string) =>
  jobText({
    fields: 'subject = string, id = string, data = bytes',
    rows: ['orders.', 'orders.', 'lost.', 'not legal.'].map(
      (start) => `["${start}"\${KEY}, "m-"\${KEY}, "AQ=="]`,
    ),
    sink: 'format = native, token = ${KEY}',
    rest: `bench { ${bench} }`,
  });

async function setUp(bench: string, key: string) {
  const { tcpUrl } = await serverForTest();
  const streams = await addStream(tcpUrl);
  const { cwd } = inFolderWith({ 'job.conf': leakyJob(bench) });
  const command = (...words: string[]) => sinkbench(words, { cwd, env: { KEY: key, XDG_STATE_HOME: cwd } });
  return {
    streams,
    command,
    run: (...flags: string[]) => command('run', 'job.conf', '--url', tcpUrl, '--json', ...flags),
    /** The reports and the journal. */
    files: () =>
      readdirSync(cwd, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1')),
  };
}

test.each([
  ['a plain', 'hunter2'],
  ['an escaped', 'hunter2"\\x'],
  ['a cut', `hunter2${'x'.repeat(100)}`],
])('%s secret in a subject or id is sent, verified and never shown', async (_, key) => {
  const { streams, command, run, files } = await setUp(
    'dlq = "orders.dlq."${KEY}, expect { failed = 2, rows = [{ row = 1, subject = "orders."${KEY} }] }',
    key,
  );
  const { code, lines, stdout, stderr } = await run('--verify', '--report', 'r.xml', '--report', 'r.csv');
  expect(lines('ack')).toMatchObject([
    { subject: 'orders.******', id: 'm-******', outcome: 'stored' },
    { outcome: 'duplicate' },
    {
      error: { message: expect.stringContaining('"lost.******"') },
      deadLetter: { subject: 'orders.dlq.******' },
    },
    { error: { message: expect.stringContaining('"not legal.******') } },
  ]);
  expect([code, lines('summary')[0].verify.matched]).toEqual([0, 4]);
  expect((await streams.getMessage('ORDERS', { seq: 1 })).header.get('Nats-Msg-Id')).toBe(`m-${key}`);
  const others = [
    await command('plan', 'job.conf', '--quiet'),
    await command('bindings', 'job.conf', '--sandbox'),
  ];
  expect(others).toMatchObject([
    { stderr: expect.stringContaining('[bad-subject]') },
    { stdout: expect.stringContaining('lost.******'), stderr: expect.stringContaining('[repeated-ids]') },
  ]);
  expect([stdout, stderr, JSON.stringify(others), ...files()].join()).not.toContain('hunter2');
});

test('a journal holds no secret, and its run is resumed and verified all the same', async () => {
  const { run, files } = await setUp('', 'hunter2');
  expect((await run()).lines('summary')).toMatchObject([{ stored: 1, failed: 1, unsent: 1 }]);
  expect(files().join()).toContain('m-******');
  expect(files().join()).not.toContain('hunter2');
  const resumed = await run('--resume', '--on-error', 'continue', '--verify');
  expect(resumed.lines('ack').map(({ row }) => row)).toEqual([3, 4]);
  expect(resumed.lines('summary')).toMatchObject([{ verify: { passed: true, matched: 2 } }]);
});

test('a job whose subject holds its secret is not exported', async () => {
  const place = inFolderWith({ 'job.conf': jobText({ sink: 'subject = "orders."${KEY}, token = ${KEY}' }) });
  const { code, stdout, stderr } = await sinkbench(['export', 'job.conf', '-i', 'KEY=hunter2'], place);
  expect([code, stdout, stderr]).toEqual([2, '', expect.stringMatching(/secrets\. \[not-exportable\]/)]);
});

test.each(['e', 'orders'])(
  'the password %j leaves alone a subject that only happens to hold it',
  async (word) => {
    const text = routedJob([['orders.new']], '', `username = ann, password = ${word}`);
    expect((await (await sandboxForTest()).playText(text)).acks).toMatchObject([{ subject: 'orders.new' }]);
  },
);
