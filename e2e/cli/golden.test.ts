import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { identityOf } from '../../electron/sandbox/process-identity';
import { checkout, inFolderWith, sinkbench, startSinkbench } from '../support/command';
import { jobText, ordersStream } from '../support/jobs';

const run = ['run', 'job.conf', '--sandbox'];
const job = (rows: string[], sink = 'subject = "orders.eu"') =>
  jobText({
    fields: 'total = "decimal(30,2)", note = string, at = timestamp',
    rows: rows.map((row) => `[${row}, CURRENT_TIMESTAMP]`),
    sink: `${sink}, username = etl, password = "hunter2hunter2"`,
    rest: `bench { ${ordersStream}, expect { streams { ORDERS { messages = "eu.jsonl", ignore = ["json.at"], within = 300ms } } } }`,
  });
const rows = ['"12345678901234567890.12", "key hunter2hunter2"', '"21", "b"'];

test('--update writes a golden file that a rerun passes and leaves as it is, and a change fails in every report', async () => {
  const folder = inFolderWith({ 'job.conf': job(rows) });
  const read = (name: string) => readFileSync(join(folder.cwd, name), 'utf8');
  expect(await sinkbench(run, folder)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('golden-missing'),
  });
  const golden = `{"subject":"orders.eu","json":{"total":12345678901234567890.12,"note":"key ******"}}
{"subject":"orders.eu","json":{"total":21,"note":"b"}}\n`;
  for (const flags of [['--update'], [], ['--update']])
    expect([(await sinkbench([...run, ...flags], folder)).code, read('eu.jsonl')]).toEqual([0, golden]);

  writeFileSync(join(folder.cwd, 'job.conf'), job([rows[0], '"19.9", "b"']));
  const { code, stdout } = await sinkbench([...run, '--report', 'r.xml', '--report', 'r.jsonl'], folder);
  expect(code).toBe(1);
  for (const text of [stdout, read('r.xml')])
    expect(text).toContain('ORDERS #2 json.total: expected 21, got 19.9');
  expect(read('r.jsonl')).toContain(
    '"key":"streams.ORDERS","stream":"ORDERS","seq":2,"kind":"changed","message":2,"path":"json.total","expected":21,"actual":19.9',
  );
});

test('a run that fails to publish writes no golden file', async () => {
  const folder = inFolderWith({ 'job.conf': job(rows, 'subject = unbound') });
  expect((await sinkbench([...run, '--update'], folder)).code).toBe(1);
  expect(existsSync(join(folder.cwd, 'eu.jsonl'))).toBe(false);
});

test('a malformed golden file names its line, and no row is sent', async () => {
  const folder = inFolderWith({
    'job.conf': job(rows),
    'eu.jsonl': '\ufeff{"json":1}\r\n\r\n{"payload":1}\r\n',
  });
  const { code, lines } = await sinkbench([...run, '--json'], folder);
  expect([code, lines('ack'), lines('error')[0].error.message]).toEqual([
    2,
    [],
    expect.stringContaining('eu.jsonl line 3 has the key "payload"'),
  ]);
});

const billing = ['run', 'examples/billing/orders-to-bills.job', '--sandbox', '--json', '--with'];
const worker = join(checkout, 'examples/billing/worker.mjs');
const script = (text: string) => `node "${join(inFolderWith({ 's.mjs': text }).cwd, 's.mjs')}"`;
const connects = `import { connect } from 'node:net';
  const { port, username } = new URL(process.env.NATS_URL);
  const socket = connect(port, '127.0.0.1');
  socket.write('CONNECT {"verbose":false,"auth_token":"' + username + '"}\\r\\nSUB orders.> 1\\r\\n');
  socket.setEncoding('utf8');`;

test('the example passes with its worker', async () => {
  const { code, stderr, lines } = await sinkbench([...billing, `node "${worker}"`]);
  expect([code, lines('summary')[0].service.output], stderr).toEqual([
    0,
    ['Billed order 1.', 'Billed order 2.'],
  ]);
});

test('a service that ends before it connects, or crashes later, fails the job with its output and without the login', async () => {
  const early = await sinkbench([...billing, script('console.log(process.env.NATS_URL); process.exit(3)')]);
  expect([early.code, early.lines('error')[0].error.message]).toEqual([
    1,
    expect.stringMatching(/code 3 before[^]*nats:\/\/\*+@/),
  ]);
  const late = await sinkbench([
    ...billing,
    script(
      `${connects} socket.on('data', (text) => { if (text.includes('MSG')) throw new Error('boom'); });`,
    ),
  ]);
  expect([late.code, late.lines('summary')[0].service.error.message]).toEqual([
    1,
    expect.stringMatching(/code 1 during the run[^]*boom/),
  ]);
});

test('Ctrl+C ends a service that hangs and ignores the request to end', async () => {
  const pidFile = join(inFolderWith({}).cwd, 'pid');
  const hangs = `${connects} process.on('SIGTERM', () => {}); setInterval(() => {}, 1000); socket.on('error', () => {});
    (await import('node:fs')).writeFileSync(${JSON.stringify(pidFile)}, String(process.pid));`;
  const { child, output, ended } = startSinkbench([...billing, script(hangs)]);
  await expect.poll(() => output.stdout, { timeout: 20_000 }).toContain('"row":2');
  child.kill('SIGINT');
  expect((await ended).code).toBe(130);
  const pid = Number(readFileSync(pidFile, 'utf8'));
  await expect.poll(() => identityOf(pid)).toBeUndefined();
});

test("the terminal shows a failed service's output line by line", async () => {
  const flags = billing.filter((flag) => flag !== '--json');
  const { stderr } = await sinkbench([...flags, script('console.log("one\\ntwo"); process.exit(1)')]);
  expect(stderr).toContain('[service-exited]\n    one\n    two\n');
});
