import { chmodSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { inFolderWith, sinkbench, startSinkbench } from '../support/command';
import { patiently, serverForTest } from '../support/engine';
import { generatedJob, ordersStream, routedJob } from '../support/jobs';
import { addStream } from '../support/streams';

const reports = ['r.xml', 'r.csv', 'r.jsonl'];
const reportFlags = reports.flatMap((name) => ['--report', name]);
const read = ({ cwd }, name: string) => readFileSync(join(cwd, name), 'utf8');
const onSandbox = (place, ...args: string[]) => sinkbench(['run', '--sandbox', '--json', ...args], place);

test.each([
  ['orders.dead', 0, 'failures="0"'],
  ['lost.dead', 1, 'Its dead letter was not stored'],
])('an expected failure with the dead-letter subject %s exits with %i', async (dlq, code, reported) => {
  const bench = `${ordersStream}, dlq = "${dlq}", expect { failed = 1 }`;
  const place = inFolderWith({ 'job.conf': routedJob([['orders.a'], ['lost.b']], bench) });
  expect((await onSandbox(place, 'job.conf', ...reportFlags)).code).toBe(code);
  expect(read(place, 'r.xml')).toContain(reported);
});

test('a job with expectations that sends no row fails, unless it expects stored = 0', async () => {
  const empty = (stated: string) => `${generatedJob(0)} bench { ${ordersStream}, expect { ${stated} } }`;
  const place = inFolderWith({ 'a.conf': empty('failed = 0'), 'b.conf': empty('stored = 0') });
  const { code, lines } = await onSandbox(place, '.', ...reportFlags);
  expect([code, lines('total')[0].failedJobs]).toEqual([1, ['a.conf']]);
  expect(lines('miss')).toMatchObject([{ key: 'sent', expected: 'at least 1', actual: 0 }]);
  expect(read(place, 'r.xml')).toContain('sent rows: expected at least 1, actual 0');
});

// Permissions do not bind root.
test.runIf(process.getuid?.())('a folder with an unreadable subfolder is refused', async () => {
  const place = inFolderWith({ 'a.conf': generatedJob(1), 'closed/b.conf': generatedJob(1) });
  chmodSync(join(place.cwd, 'closed'), 0);
  onTestFinished(() => chmodSync(join(place.cwd, 'closed'), 0o700));
  expect(await sinkbench(['check', '.'], place)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/closed.*\[file-unreadable\]/),
  });
});

describe('over the reports of a run that passed', () => {
  let passed: Record<string, string> | undefined;

  async function afterPassing() {
    const files = { 'a.conf': generatedJob(1), 'long.conf': `${generatedJob(9000)} bench { rate = 50 }` };
    if (!passed) {
      const place = inFolderWith(files);
      expect((await onSandbox(place, 'a.conf', ...reportFlags)).code).toBe(0);
      passed = Object.fromEntries(reports.map((name) => [name, read(place, name)]));
    }
    const place = inFolderWith({ ...files, ...passed, 'broken.conf': 'source {', 'none/a.txt': '' });
    return { ...place, env: { XDG_STATE_HOME: place.cwd, TMPDIR: place.cwd } };
  }

  function expectReported(place, code: string) {
    expect(read(place, 'r.xml')).toContain(`type="${code}"`);
    expect(read(place, 'r.jsonl')).toContain(`"code":"${code}"`);
    expect(read(place, 'r.csv')).not.toBe(passed['r.csv']);
  }

  test.each([
    ['invalid-job', ['broken.conf']],
    ['file-missing', ['absent.conf']],
    ['no-jobs', ['none']],
    ['bad-url', ['a.conf', '--url', 'ftp://']],
    ['usage', []],
    ['usage', ['a.conf', '--sandbx']],
    ['bad-option', ['a.conf', '--window', 'many']],
    ['usage', ['a.conf', '--sandbox', '--resume']],
    ['unknown-report-format', ['a.conf', '--report', 'r.pdf']],
  ])('a run that ends with %s says so in each: %j', async (code, args) => {
    const place = await afterPassing();
    expect((await sinkbench(['run', ...args, ...reportFlags], place)).code).toBe(2);
    expectReported(place, code);
  });

  test('a run that cannot connect says so in each', async () => {
    const [place, server] = [
      await afterPassing(),
      await serverForTest({ config: 'authorization { token: t }' }),
    ];
    expect((await sinkbench(['run', 'a.conf', '--url', server.tcpUrl, ...reportFlags], place)).code).toBe(3);
    expectReported(place, 'auth-required');
  });

  test.each(['SIGINT', 'SIGKILL'] as const)('a run ended by %s fails in each', async (signal) => {
    const [place, { tcpUrl }] = [await afterPassing(), await serverForTest()];
    await addStream(tcpUrl);
    const args = ['run', 'long.conf', 'a.conf', '--url', tcpUrl, '--json', ...reportFlags];
    const { child, output, ended } = startSinkbench(args, place);
    await expect.poll(() => output.stdout, patiently).toContain('"stored"');
    child.kill(signal);
    await ended;
    expectReported(place, 'interrupted');
  });

  test.runIf(existsSync('/dev/full'))('a report on a full disk does not cost the others', async () => {
    const place = await afterPassing();
    symlinkSync('/dev/full', join(place.cwd, 'full.xml'));
    const { code, lines } = await onSandbox(place, 'a.conf', '--report', 'full.xml', '--report', 'new.xml');
    expect([code, lines('error')[0].error.code]).toEqual([1, 'disk-full']);
    expect(read(place, 'new.xml')).toContain('name="row 1"');
  });
});

test('wrong arguments do not replace a file that is no report', async () => {
  const place = inFolderWith({ 'rows.csv': 'n\n1\n' });
  expect((await sinkbench(['run', '--report', 'rows.csv'], place)).code).toBe(2);
  expect(read(place, 'rows.csv')).toBe('n\n1\n');
});
