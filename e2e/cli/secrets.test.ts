import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inFolderWith, sinkbench } from '../support/command';
import { serverForTest } from '../support/engine';
import { jobText, routedJob } from '../support/jobs';
import { sandboxForTest } from '../support/played';
import { addStream } from '../support/streams';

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

test.each([
  'stream = ${KEY}',
  'rows = [{ row = 1, stream = ${KEY}, subject = ${KEY}, error = "e-"${KEY} }]',
  'rows = [{ row = 1, sink = ${KEY} }]',
  'rows = [{ row = 1, outcome = ${KEY} }]',
  'stored = ${KEY}',
])('a secret in the expectation %s is neither printed nor reported', async (stated) => {
  const { run, files } = await setUp(`expect { ${stated} }`, 'hunter2');
  const { stdout, stderr } = await run(...['xml', 'csv', 'jsonl'].map((kind) => `--report=r.${kind}`));
  expect(stdout).toMatch(/"type":"miss"|invalid-job/);
  expect([stdout, stderr, ...files()].join()).not.toContain('hunter2');
});

test.each([
  'nats://ann:tahini sesame@127.0.0.1:1',
  'nats://tahini sesame@127.0.0.1:1',
  'ann:tahini sesame@127.0.0.1:1',
  'nats://127.0.0.1:1, nats://ann:tahini\\t\\"sesame/#@127.0.0.1:2',
])('no command shows the login of %s', async (url) => {
  const text = jobText().replace('nats://127.0.0.1:4222', url);
  const place = inFolderWith({ 'job.conf': text, 'broken.conf': text.replace(/(url = .*)/, '$1 ]') });
  const shown = await Promise.all(
    ['config job.conf', 'export job.conf', 'check job.conf broken.conf'].map((line) =>
      sinkbench(line.split(' '), place),
    ),
  );
  expect(shown[0].stdout).toContain('******@127.0.0.1');
  expect(JSON.stringify(shown)).not.toMatch(/tahini|sesame/);
});

test.each([
  'run URL --report r.xml',
  'check job.conf URL',
  'config URL',
  'read URL --url nats://127.0.0.1:1',
  'examples URL',
  'plan job.conf --rows URL',
  'run job.conf --sandbox --report URL',
  'run job.conf --context URL',
  'plan job.conf -i URL',
  'export job.conf URL',
  'URL',
])('a URL in the wrong place is not echoed: %s', async (line) => {
  const place = inFolderWith({ 'job.conf': jobText() });
  const args = line.split(' ').map((word) => word.replace('URL', 'nats://ann:tahini sesame@127.0.0.1:1'));
  const { code, stdout, stderr } = await sinkbench(args, place);
  const files = readdirSync(place.cwd).map((name) => name + readFileSync(join(place.cwd, name), 'utf8'));
  expect([code, [stdout, stderr, ...files].join()]).toEqual([2, expect.not.stringContaining('sesame')]);
});

test.each([
  'include "URL"',
  'include required("URL")',
  'include url("URL")',
  'bench { rows { file = "URL" } }',
])('a URL in place of a path in a job is not echoed: %s', async (rest) => {
  const text = jobText({ rest: rest.replace('URL', 'https://ann:sesame@127.0.0.1:1/a.csv') });
  const { stdout, stderr } = await sinkbench(['check', 'job.conf'], inFolderWith({ 'job.conf': text }));
  expect(stdout + stderr).toContain('job.conf');
  expect(stdout + stderr).not.toContain('sesame');
});

test('no output holds a control character of a job, and an exported job sends the same bytes', async () => {
  const odd = 'a\x1b[2J\x07\x7f\x9b\u202eb';
  const text = routedJob([[`orders.${odd}`, odd]], `expect { stream = ${JSON.stringify(odd)} }`);
  const place = inFolderWith({ 'job.conf': text });
  const reports = ['r.xml', 'r.csv', 'r.jsonl'];
  const command = (line: string) => sinkbench(line.split(' '), place);
  const shown = await Promise.all(
    [
      ...['export job.conf', 'plan job.conf --json', 'plan job.conf', 'config job.conf', 'check job.conf'],
      'bindings job.conf --sandbox',
      `run job.conf --sandbox --report ${reports.join(' --report ')}`,
    ].map(command),
  );
  const written = reports.map((name) => readFileSync(join(place.cwd, name), 'utf8'));
  for (const output of [...shown.map(({ stdout, stderr }) => stdout + stderr), ...written])
    expect(output.replace(/\r?\n/g, '')).not.toMatch(/[\p{Cc}\u202e]/u);
  writeFileSync(join(place.cwd, 'job.conf'), shown[0].stdout);
  const planned = [shown[1], await command('plan job.conf --json')];
  expect(planned[0].stdout).toContain('\\u009b');
  expect(planned[1].stdout).toBe(planned[0].stdout);
});
