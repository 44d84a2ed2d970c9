import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkout, inFolderWith, sinkbench, startSinkbench } from '../support/command';
import { generatedJob, jobText, routedJob } from '../support/jobs';
import { scratchFolder } from '../support/scratch-folder';

const onJob = (text: string, command: string, ...flags: string[]) =>
  sinkbench([command, 'job.conf', ...flags], inFolderWith({ 'job.conf': text }));

describe('config', () => {
  const login = jobText({ sink: 'subject = a, username = ada, password = "hunter2-pw"' });

  test('masks secrets unless asked', async () => {
    expect((await onJob(login, 'config')).stdout).not.toContain('hunter2');
    expect(JSON.parse((await onJob(login, 'config', '--show-secrets')).stdout).sink[0].password).toBe(
      'hunter2-pw',
    );
  });

  test('keeps key order and every digit, indented or on one line', async () => {
    const text = '10 = 9007199254740993, 2 = "a,{b}: [\\"]", e = [], o { k = [1] }';
    expect((await onJob(text, 'config', '--json')).stdout).toBe(
      '{"10":9007199254740993,"2":"a,{b}: [\\"]","e":[],"o":{"k":[1]}}\n',
    );
    expect((await onJob(text, 'config')).stdout).toBe(
      '{\n  "10": 9007199254740993,\n  "2": "a,{b}: [\\"]",\n  "e": [],\n  "o": {\n    "k": [\n      1\n    ]\n  }\n}\n',
    );
  });

  test('shows variables, and the defaults that a run would use', async () => {
    const text = 'a = "${who:nobody}"\nenv { job.name = "${who:nobody}" }';
    expect(JSON.parse((await onJob(text, 'config')).stdout)).toEqual({
      a: '${who:nobody}',
      env: { 'job.name': 'nobody' },
    });
    expect(JSON.parse((await onJob(text, 'config', '-i', 'who=x')).stdout)).toEqual({
      a: 'x',
      env: { 'job.name': 'x' },
    });
  });
});

describe('check', () => {
  test('places an error, with a frame that hides the secret on its line', async () => {
    const { code, stderr } = await onJob(
      'a = 1\r\nsink { NatsJetStream {\r\n\tpassword = "hunter2-pw", url = nats://x\r\n} }',
      'check',
    );
    const [head, source, marks] = stderr.split('\n');
    expect(code).toBe(2);
    expect(head).toMatch(/^job\.conf:3:\d+: error: /);
    expect(source).toMatch(/^ {2}3 \| {3}password = \*+, url = nats:\/\/x$/);
    expect(marks.indexOf('^')).toBeGreaterThanOrEqual(source.indexOf('nats'));
    expect(stderr).not.toContain('hunter2');
  });

  test('shows only the part of a very long line that matters', async () => {
    const { stderr } = await onJob(`a = [${'1, '.repeat(50_000)}, ${'2, '.repeat(50_000)}]`, 'check');
    expect(stderr).toContain('1, , 2');
    expect(stderr.length).toBeLessThan(600);
  });

  test('passes a warning, unless --strict', async () => {
    const text = jobText({ fields: 'ok = boolean', rows: ['[yes]'] });
    expect((await onJob(text, 'check')).code).toBe(0);
    const strict = await onJob(text, 'check', '--strict', '--json');
    expect(strict.code).toBe(2);
    expect(strict.lines('diagnostic')).toMatchObject([{ severity: 'warning', line: 6, job: 'job.conf' }]);
  });

  test('fails a bad row with 1, unless the job expects it', async () => {
    expect((await onJob(routedJob([['a b']]), 'check')).code).toBe(1);
    expect((await onJob(routedJob([['a b']], 'expect { failed = 1 }'), 'check')).code).toBe(0);
  });
});

describe('plan', () => {
  const badSecondRow = routedJob([['a'], ['b c'], ['d']]);

  test('stops at a bad row as a run would, and goes on when a run would', async () => {
    const [stopped, continued] = [
      await onJob(badSecondRow, 'plan', '--json'),
      await onJob(badSecondRow, 'plan', '--json', '--on-error', 'continue'),
    ];
    expect(
      [stopped, continued].map(({ code, lines }) => [code, lines('message').map(({ row }) => row)]),
    ).toEqual([
      [1, [1]],
      [1, [1, 3]],
    ]);
    expect(stopped.lines('error')).toMatchObject([{ row: 2, error: { code: 'bad-subject' } }]);
  });

  test('takes bench flags over the file', async () => {
    const { lines } = await onJob(routedJob([['a']], 'repeat = 5'), 'plan', '--json', '--repeat', '2');
    expect(lines('message')).toMatchObject([{ row: 1, sink: 'NatsJetStream', job: 'job.conf' }, { row: 2 }]);
  });

  test('ends quietly when its reader has seen enough', async () => {
    const { child, ended } = startSinkbench(
      ['plan', 'job.conf', '--json'],
      inFolderWith({ 'job.conf': generatedJob(10_000_000) }),
    );
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await ended).toMatchObject({ code: 0, stderr: '' });
  });
});

test.each([['config'], ['check'], ['plan'], ['plan', '--json'], ['run', '--sandbox']])(
  '%s %s passes no control character from a job to the terminal',
  async (...args) => {
    const hostile = 'x\u001b[2J\u009b\u202e\u0007';
    const text = `${routedJob([[`a.${hostile}`, '\u001b[31m'], [`b ${hostile}`]], `"${hostile.replace(/\p{Cc}/gu, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`)}" = 1 # ${hostile}`)}`;
    const { stdout, stderr } = await onJob(text, ...args);
    expect(stdout + stderr).toContain('\\u009b');
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  },
);

test.each([
  [[], 'Usage'],
  [['rnu'], 'Did you mean run?'],
  [['run'], 'missing required argument'],
  [['plan', 'absent.conf'], 'There is no file absent.conf'],
  [['open', 'absent.conf'], 'There is no file absent.conf'],
  [['run', 'empty', '--sandbox'], 'holds no job'],
  [['run', 'job.conf', '--sandbox', '--url', 'nats://127.0.0.1:1'], 'cannot be used with'],
  [['run', 'job.conf', '--url', 'http://ada:hunter2@127.0.0.1:1'], 'nats://'],
  [['run', 'job.conf', '--sandbox', '--window', '8193'], '8,192'],
  [['run', 'job.conf', '--sandbox', '--report', 'out.pdf'], '.xml'],
  [['run', 'job.conf', '--sandbox', '--password=hunter2'], "unknown option '--password'"],
  [['check', 'job.conf', '-i', 'hunter2'], 'name=value'],
])('sinkbench %j is a usage error that says %s', async (args, advice) => {
  const { code, stdout, stderr } = await sinkbench(
    args,
    inFolderWith({ 'job.conf': jobText(), 'empty/notes.txt': '' }),
  );
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr).toContain(advice);
  expect(stderr).not.toMatch(/hunter2|\n\s+at /);
});

test.runIf(process.platform === 'linux')('open without a display says what to do instead', async () => {
  const { code, stderr } = await sinkbench(['open'], { env: { DISPLAY: '', WAYLAND_DISPLAY: '' } });
  expect(code).toBe(2);
  expect(stderr).toContain('--sandbox');
});

test('examples writes every example, and keeps a file that was changed', async () => {
  const folder = join(scratchFolder(), 'new', 'jobs');
  expect((await sinkbench(['examples', folder])).code).toBe(0);
  expect(readdirSync(folder, { recursive: true })).toEqual(
    readdirSync(join(checkout, 'examples'), { recursive: true }),
  );
  writeFileSync(join(folder, 'json-mode.conf'), 'mine');
  expect((await sinkbench(['examples', folder])).stderr).toContain('json-mode.conf is kept');
  expect(readFileSync(join(folder, 'json-mode.conf'), 'utf8')).toBe('mine');
});

test('export gives a SeaTunnel-exact job that sends the same messages', async () => {
  const computed = readFileSync('examples/ordering-by-key.conf', 'utf8');
  const plain = (await onJob(computed, 'export')).stdout;
  expect((await onJob(plain, 'check', '--strict', '--json')).lines('summary')).toMatchObject([
    { passed: true, exact: true },
  ]);
  const messages = (await onJob(plain, 'plan', '--json')).lines('message');
  expect(messages).toHaveLength(10);
  expect(messages).toEqual((await onJob(computed, 'plan', '--json')).lines('message'));
});
