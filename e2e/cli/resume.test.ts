import { readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { builtCommand, sinkbench, startProgram, startSinkbench } from '../support/command';
import { patiently, serverForTest } from '../support/engine';
import { freeze } from '../support/freeze';
import { scratchFolder } from '../support/scratch-folder';
import { addStream, messagesIn } from '../support/streams';

const count = 3000;

// The id depends on the run's id and on the seed, so a resumed run that changed either would store rows twice.
const jobText = `
source { FakeSource { row.num = ${count}, schema { fields { word = string, data = bytes } } } }
sink { NatsJetStream { url = "nats://127.0.0.1:4222", subject = "orders.new", format = native } }
bench { window = 16, columns { id = "{{run}}/{{.word}}/{{row}}" } }`;

async function setUp() {
  const server = await serverForTest();
  const streams = await addStream(server.tcpUrl);
  const folder = scratchFolder({ 'job.conf': jobText });
  const options = { cwd: folder, env: { XDG_STATE_HOME: folder } };
  const args = (...more) => ['run', 'job.conf', '--json', '--url', server.tcpUrl, ...more];
  const storedCount = () => messagesIn(streams);
  const startSlowly = async () => {
    const running = startSinkbench(args('--rate', '50', '--seed', '7'), options);
    await expect.poll(() => running.output.stdout, patiently).toContain('"row":20,');
    return running;
  };
  return {
    server,
    folder,
    options,
    args,
    streams,
    storedCount,
    startSlowly,
    resume: (...more) => sinkbench(args('--resume', ...more), options),
    async cutShort(signal) {
      const { child, ended } = await startSlowly();
      child.kill(signal);
      return ended;
    },
  };
}

const errorOf = ({ code, lines }) => [code, lines('error')[0]?.error.code];

test.each(['SIGINT', 'SIGKILL'])(
  'a run cut short by %s is resumed, and every row is stored once',
  async (signal) => {
    const { folder, cutShort, resume, storedCount } = await setUp();
    const [first] = (await cutShort(signal)).lines('ack');
    const resumed = await resume('--window', '256');
    const [summary] = resumed.lines('summary');
    expect(resumed.code).toBe(0);
    expect(summary.stored + summary.duplicate).toBe(count);
    expect(await storedCount()).toBe(count);
    expect(resumed.lines('ack').map(({ row }) => row)).not.toContain(1);

    const plan = await sinkbench(['plan', join(folder, 'job.conf'), '--json', '--seed', '7']);
    const [runId] = first.id.split('/');
    const lastId = plan
      .lines('message')
      .at(-1)
      .id.replace(/^[^/]*/, runId);
    expect(resumed.lines('ack').find(({ row }) => row === count).id).toBe(lastId);
    expect(readdirSync(join(folder, 'sinkbench/journals'))).toEqual([]);
    expect(errorOf(await resume())).toEqual([2, 'nothing-to-resume']);
  },
);

test("after a kill, rows past the journal's last verdict are unknown until they are sent again", async () => {
  const { server, cutShort, resume } = await setUp();
  await cutShort('SIGKILL');
  await server.kill();
  const [summary] = (await resume()).lines('summary');
  expect(summary).toMatchObject({ ending: 'unreachable', unsent: 0, unknown: count - summary.stored });
  await server.restart();
  expect((await resume()).code).toBe(0);
});

test('a changed job is refused, and a changed comment is not', async () => {
  const { folder, cutShort, resume } = await setUp();
  await cutShort('SIGINT');
  for (const [from, to] of [
    ['orders.new', 'orders.old'],
    [`${count}`, '5'],
    ['{{row}}', '{{row}}x'],
  ]) {
    writeFileSync(join(folder, 'job.conf'), jobText.replace(from, to));
    expect(errorOf(await resume())).toEqual([2, 'job-changed']);
  }
  writeFileSync(join(folder, 'job.conf'), `# Second try\n${jobText}`);
  expect((await resume()).code).toBe(0);
});

test('a server that lacks the rows stored so far is refused', async () => {
  const { streams, cutShort, resume } = await setUp();
  await cutShort('SIGINT');
  await streams.delete('ORDERS');
  expect(errorOf(await resume())).toEqual([2, 'target-changed']);
});

test.each(['SIGINT', 'SIGKILL'])('a journal that was cut short after %s is refused', async (signal) => {
  const { folder, cutShort, resume } = await setUp();
  await cutShort(signal);
  const journals = join(folder, 'sinkbench/journals');
  truncateSync(join(journals, readdirSync(journals)[0], 'acks.bin'), 300);
  expect(errorOf(await resume())).toEqual([2, 'bad-journal']);
});

test('after a kill, the rows without ids that may be stored twice are counted before and after', async () => {
  const { folder, options, args, storedCount } = await setUp();
  const withoutIds = jobText.replace(/, columns.*/, ' }').replace(`${count}`, '30000');
  writeFileSync(join(folder, 'job.conf'), withoutIds.replace('window = 16', 'window = 256'));
  const { child, ended } = startSinkbench(args('--quiet', '--rate', '10000'), options);
  await expect.poll(storedCount, patiently).toBeGreaterThan(1000);
  child.kill('SIGKILL');
  await ended;
  const plainly = args('--resume', '--quiet').filter((arg) => arg !== '--json');
  const { code, stdout, stderr } = await sinkbench(plainly, options);
  const [before, after] = [stderr, stdout].map((text) =>
    Number(/Up to ([\d,]+) rows? may be stored twice/.exec(text)[1].replace(',', '')),
  );
  expect([code, before]).toEqual([0, after]);
  expect(after).toBeGreaterThanOrEqual((await storedCount()) - 30000);
  expect(after).toBeLessThan(10000);
});

test.runIf(process.platform !== 'win32').each([0, 16])(
  'a disk with room for files of %i blocks ends a resume with disk-full, and the journal stays whole',
  async (blocks) => {
    const { options, args, cutShort, resume, storedCount } = await setUp();
    await cutShort('SIGINT');
    const limited = ['-c', `ulimit -f ${blocks} && exec "$@"`, 'sh', process.execPath, builtCommand];
    const { code, lines } = await startProgram('sh', [...limited, ...args('--resume')], options).ended;
    expect([code, [...lines('error'), ...lines('summary')][0].error.code]).toEqual([1, 'disk-full']);
    expect((await resume()).code).toBe(0);
    expect(await storedCount()).toBe(count);
  },
);

test('a run that is still going on is not resumed', async () => {
  const { startSlowly, resume } = await setUp();
  const { child, ended } = await startSlowly();
  freeze(child.pid);
  const refused = await resume().finally(() => child.kill('SIGKILL'));
  expect(errorOf(refused)).toEqual([2, 'still-running']);
  await ended;
});

test.runIf(process.platform !== 'win32')(
  'a disk that fills mid-run gives a clean error, and the run can be resumed',
  async () => {
    const { options, args, resume, storedCount } = await setUp();
    const limited = [
      '-c',
      'ulimit -f 16 && exec "$@"',
      'sh',
      process.execPath,
      builtCommand,
      ...args('--rate', '2000'),
    ];
    const { code, lines, stderr } = await startProgram('sh', limited, options).ended;
    expect(code).toBe(1);
    expect(lines('summary')).toMatchObject([
      { ending: 'broken', error: { code: 'disk-full' }, stored: await storedCount() },
    ]);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect((await resume()).code).toBe(0);
    expect(await storedCount()).toBe(count);
  },
);

test('a changed fixture is refused, even in a row that was not reached', async () => {
  const { folder, cutShort, resume } = await setUp();
  const csv = `word,data\n${'hello,AQID\n'.repeat(count)}`;
  writeFileSync(
    join(folder, 'job.conf'),
    jobText.replace('window = 16', 'rows { file = "rows.csv", bytes = base64 }'),
  );
  writeFileSync(join(folder, 'rows.csv'), csv);
  await cutShort('SIGINT');
  writeFileSync(join(folder, 'rows.csv'), csv.replace(/D\n$/, 'E\n'));
  expect(errorOf(await resume())).toEqual([2, 'job-changed']);
  writeFileSync(join(folder, 'rows.csv'), csv);
  expect((await resume()).code).toBe(0);
});
