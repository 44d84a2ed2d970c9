import { closeSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isRunning } from '../../electron/sandbox/process-identity';
import { builtCommand, inFolderWith, sinkbench, startProgram, startSinkbench } from '../support/command';
import { patiently, serverForTest } from '../support/engine';
import { generatedJob, jobText, ordersStream, routedJob } from '../support/jobs';
import { scratchFolder } from '../support/scratch-folder';
import { addStream } from '../support/streams';

const run = (text: string, ...flags: string[]) =>
  sinkbench(['run', 'job.conf', ...flags], inFolderWith({ 'job.conf': text }));

const unboundSecondRow = (bench = '') =>
  routedJob([['orders.a'], ['lost.b'], ['orders.c']], `${ordersStream}\n${bench}`);

describe('on a server of the user', () => {
  test("the job's own url gets the example's bytes, and a second run gets duplicates", async () => {
    const server = await serverForTest();
    const streams = await addStream(server.tcpUrl, { name: 'THEIRS' });
    const text = readFileSync('examples/native-mode.conf', 'utf8').replace(
      'nats://127.0.0.1:4222',
      server.tcpUrl,
    );
    const first = await run(text, '--json');
    expect(first.code).toBe(0);
    expect(first.lines('ack')[3]).toEqual({
      type: 'ack',
      row: 4,
      subject: 'orders.unrouted',
      id: 'evt-4',
      outcome: 'stored',
      stream: 'THEIRS',
      seq: 4,
      duplicate: false,
      latencyMs: expect.any(Number),
      job: 'job.conf',
      sink: 'NatsJetStream',
    });
    const stored = await streams.getMessage('THEIRS', { seq: 4 });
    expect([stored.string(), stored.header.get('shop')]).toEqual(['{"total":7.2}', 'till']);
    expect((await run(text, '--json')).lines('summary')).toMatchObject([
      { stored: 0, duplicate: 6, failed: 0, unknown: 0, unsent: 0 },
    ]);
    expect(await streams.names().next()).toEqual(['THEIRS']);
  });

  describe.each(['tcpUrl', 'wsUrl'])('--url with its %s', (transport) => {
    const logins = {
      token: [
        'token: "s3cret-word"',
        { token: 's3cret-word' },
        (text) => text.replace('format', 'token = ${SECRET}, format'),
      ],
      password: [
        'user: ada, password: "s3cret-word"',
        { user: 'ada', pass: 's3cret-word' },
        (text) => text.replace('format', 'username = ada, password = ${SECRET}, format'),
      ],
      'login in the url': [
        'user: ada, password: "s3cret-word"',
        { user: 'ada', pass: 's3cret-word' },
        (text) => text.replace('nats://', 'nats://ada:${SECRET}@'),
      ],
    };

    test.each(Object.keys(logins))("takes the job's %s, and never prints it", async (kind) => {
      const [authorization, login, withLogin] = logins[kind];
      const server = await serverForTest({ config: `authorization { ${authorization} }` });
      await addStream(server.tcpUrl, {}, login);
      const attempt = (secret) =>
        run(
          withLogin(routedJob([['orders.a']])),
          '--url',
          server[transport],
          '-i',
          `SECRET=${secret}`,
          '--json',
        );
      const [right, wrong] = [await attempt('s3cret-word'), await attempt('s3cret-typo')];
      expect([right.code, wrong.code]).toEqual([0, 3]);
      expect(wrong.lines('ack')).toEqual([]);
      expect(wrong.lines('summary')).toMatchObject([{ unsent: 1, error: { code: 'auth-failed' } }]);
      expect(JSON.stringify([right, wrong])).not.toContain('s3cret');
    });
  });

  test('a key that ends up out of order fails the run and its JUnit report, although no row failed', async () => {
    const { tcpUrl } = await serverForTest();
    await addStream(tcpUrl);
    const jobOf = (...ids) =>
      routedJob(
        ids.map((id) => ['orders.a', id]),
        'order_by = subject',
      );
    const place = inFolderWith({ 'later.conf': jobOf('m-2'), 'both.conf': jobOf('m-1', 'm-2') });
    const play = (job) => sinkbench(['run', job, '--url', tcpUrl, '--json', '--report', 'r.xml'], place);
    const report = () => readFileSync(join(place.cwd, 'r.xml'), 'utf8');
    expect((await play('later.conf')).code).toBe(0);
    expect(report()).toMatch(/<testcase name="order".*\/>/);

    const { code, lines, stderr } = await play('both.conf');
    expect([code, stderr]).toEqual([1, expect.stringContaining('[out-of-order]')]);
    expect(lines('summary')).toMatchObject([
      { stored: 1, duplicate: 1, failed: 0, passed: false, order: { keysOutOfOrder: 1 } },
    ]);
    expect(report()).toMatch(/name="order".*\n.*<failure .*out-of-order/);
  });

  test('a server that dies mid-run gives 1, and one that is not there gives 3', async () => {
    const server = await serverForTest();
    await addStream(server.tcpUrl);
    const args = ['run', 'job.conf', '--url', server.tcpUrl, '--json', '--rate', '50'];
    const place = inFolderWith({ 'job.conf': generatedJob(5000) });
    const { output, ended } = startSinkbench(args, place);
    await expect.poll(() => output.stdout, patiently).toContain('stored');
    await server.kill();
    const { code, lines, stderr } = await ended;
    expect([code, lines('ack').length]).toEqual([1, 5000]);
    expect(stderr).toContain('connection-lost');
    expect(await sinkbench(args, place)).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('connection-refused'),
    });
  });
});

describe('on the sandbox', () => {
  test('the first failure stops the run and is explained', async () => {
    const { code, lines, stderr } = await run(unboundSecondRow(), '--sandbox', '--json');
    expect(code).toBe(1);
    expect(lines('ack').map(({ outcome }) => outcome)).toEqual(['stored', 'failed', 'unsent']);
    expect(stderr).toMatch(/Row 2: .*lost\.b.*\[no-stream\]\n {2}\S/);
  });

  test('a flag wins over the file, and --quiet prints the summary only', async () => {
    const { stdout } = await run(
      unboundSecondRow('on_error = stop'),
      '--sandbox',
      '--json',
      '--quiet',
      '--on-error',
      'continue',
    );
    expect(JSON.parse(stdout)).toMatchObject({ type: 'summary', stored: 2, failed: 1, unsent: 0 });
  });

  test('people get a table, and misses with expected beside actual', async () => {
    const { code, stdout, stderr } = await run(
      unboundSecondRow('expect { stored = 3, failed = 1 }'),
      '--sandbox',
    );
    expect({ code, stderr }).toEqual({ code: 1, stderr: '' });
    expect(stdout).toMatch(/^ +2 {2}✗ failed +lost\.b .* no-stream$/m);
    expect(stdout).toMatch(/missed +expected +actual\n +stored rows +3 +2\n/);
    expect(stdout).toContain('✗ Failed  2 stored, 1 failed');
  });

  test('an automatic stream is owned up to', async () => {
    expect((await run(jobText(), '--sandbox')).stderr).toContain('auto-created: binding not tested');
  });

  test('a folder gives each job a clean sandbox, one report, and the highest exit code', async () => {
    const once = routedJob([['orders.a', 'm-1']], 'expect { stored = 1 }');
    const place = inFolderWith({
      'jobs/a.conf': 'sink {',
      'jobs/b.conf': once,
      'jobs/c.conf': unboundSecondRow(),
      'jobs/more/d.conf': once,
    });
    const { code, lines } = await sinkbench(
      ['run', 'jobs', '--sandbox', '--json', '--report', 'out/r.xml', '--report', 'r.csv'],
      place,
    );
    expect(code).toBe(2);
    expect(lines('total')).toMatchObject([
      {
        jobs: 4,
        passedJobs: 2,
        stored: 3,
        duplicate: 0,
        failedJobs: [join('jobs', 'a.conf'), join('jobs', 'c.conf')],
      },
    ]);
    expect(readFileSync(join(place.cwd, 'out/r.xml'), 'utf8')).toMatch(
      /<testsuites .*failures="1" errors="1"/,
    );
    expect(readFileSync(join(place.cwd, 'r.csv'), 'utf8').trim().split('\n')).toHaveLength(7);
  });

  test('a slow reader holds the run back, and gets every line', async () => {
    const place = inFolderWith({ 'job.conf': generatedJob(20_000) });
    const { child, ended } = startSinkbench(
      ['run', 'job.conf', '--sandbox', '--json', '--window', '256'],
      place,
    );
    child.stdout.on('data', () => setTimeout(() => child.stdout.resume(), 5) && child.stdout.pause());
    const { code, lines } = await ended;
    expect([code, lines('ack').length, lines('summary')[0].stored]).toEqual([0, 20_000, 20_000]);
  });
});

describe.runIf(process.platform === 'linux')('a run that is cut short', () => {
  async function startLongRun(temporary = scratchFolder()) {
    const args = ['run', 'job.conf', '--sandbox', '--json', '--rate', '100'];
    const running = startSinkbench(args, {
      ...inFolderWith({ 'job.conf': generatedJob(9000) }),
      env: { TMPDIR: temporary },
    });
    await expect.poll(() => running.output.stdout, patiently).toContain('stored');
    const sandbox = readdirSync(temporary).find((name) => name.includes('sandbox'));
    const { server } = JSON.parse(readFileSync(join(temporary, sandbox, 'owner.json'), 'utf8'));
    return {
      ...running,
      temporary,
      leftovers: () => [...readdirSync(temporary), ...(isRunning(server) ? ['server'] : [])],
    };
  }

  test.each(['SIGINT', 'SIGTERM'])(
    'by %s accounts for every row, gives 130 and leaves nothing',
    async (signal) => {
      const { child, ended, leftovers } = await startLongRun();
      child.kill(signal);
      const { code, lines } = await ended;
      const [{ stored, unknown, unsent, ending }] = lines('summary');
      expect([code, ending, stored + unknown + unsent]).toEqual([130, 'stopped', 9000]);
      expect(leftovers()).toEqual([]);
    },
  );

  test('by a closed pipe says so and leaves nothing', async () => {
    const { child, ended, leftovers } = await startLongRun();
    child.stdout.destroy();
    const { code, stderr } = await ended;
    expect(code).toBe(1);
    expect(stderr).toContain('[output-closed]');
    expect(stderr).not.toContain('EPIPE');
    expect(leftovers()).toEqual([]);
  });

  test('by a hard kill is cleared up by the next', async () => {
    const { child, ended, leftovers, temporary } = await startLongRun();
    child.kill('SIGKILL');
    await ended;
    expect(leftovers()).not.toEqual([]);
    await sinkbench(['run', 'examples/json-mode.conf', '--sandbox'], { env: { TMPDIR: temporary } });
    expect(leftovers()).toEqual([]);
  });

  test('by a full disk says so', async () => {
    const full = openSync('/dev/full', 'w');
    const { code, stderr } = await sinkbench(['run', 'examples/json-mode.conf', '--sandbox'], {
      stdio: ['ignore', full, 'pipe'],
    });
    closeSync(full);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: .*\[disk-full\]\n.*\n$/)]);
  });
});

test.runIf(process.platform === 'linux')('a terminal gets a progress bar, and a pipe gets none', async () => {
  const place = inFolderWith({ 'job.conf': generatedJob(300) });
  const env = { NODE: process.execPath, SINKBENCH: builtCommand, TERM: 'xterm' };
  // script(1) gives the command a terminal.
  const args = ['-qec', '"$NODE" "$SINKBENCH" run job.conf --sandbox', '/dev/null'];
  const terminal = await startProgram('script', args, { ...place, env }).ended;
  expect(terminal.stdout).toMatch(/░ \d+% {2}\d+\/300/);
  expect(terminal.stdout).toContain('300 stored');
  const { stdout, stderr } = await sinkbench(['run', 'job.conf', '--sandbox'], { ...place, env });
  expect(stdout + stderr).not.toMatch(/░|[^\P{Cc}\n]/u);
});
