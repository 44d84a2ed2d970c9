import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sinkbench } from '../support/command';
import { serverForTest } from '../support/engine';
import { jobText } from '../support/jobs';
import { scratchFolder } from '../support/scratch-folder';
import { addStream, messagesIn } from '../support/streams';

const payloads = (messages) => messages.map(({ data }) => Buffer.from(data, 'base64').toString());

const production = (url: string) => `source { Jdbc { query = "select 1" } }
transform { Sql { query = "select 2" } }
sink { NatsJetStream { url = "${url}", format = native } }`;

test('--rows feeds a production job, and the inferred schema is shown', async () => {
  const cwd = scratchFolder({
    'jobs/job.conf': production('nats://127.0.0.1:4222'),
    'rows.csv': 'subject;id;data\na.b;1;one two\na.b;1;one two\n',
  });
  const args = ['jobs/job.conf', '--rows', 'rows.csv', '--json'];
  const run = await sinkbench(['run', ...args, '--sandbox'], { cwd });
  expect(run.lines('summary')).toMatchObject([{ stored: 1, duplicate: 1 }]);
  expect(run.stderr).toContain('Schema inferred from rows.csv: subject string, id string, data bytes');
  const check = await sinkbench(['check', ...args], { cwd });
  expect(check.lines('schema')[0].fields[2]).toEqual({ name: 'data', type: 'bytes' });
  expect(check.lines('summary')).toMatchObject([{ passed: true, exact: false }]);
});

test('an unclear date stops the job before any row, until a flag settles it', async () => {
  const cwd = scratchFolder({
    'job.conf': jobText({ fields: 'day = date' }),
    'rows.csv': 'day\n2031-01-01\n03/04/2031\n',
  });
  const args = ['plan', 'job.conf', '--rows', 'rows.csv', '--json'];
  const refused = await sinkbench(args, { cwd });
  expect([refused.code, refused.lines('message')]).toEqual([2, []]);
  expect(refused.stderr).toContain('--date-order');
  const settled = await sinkbench([...args, '--date-order', 'mdy'], { cwd });
  expect(payloads(settled.lines('message'))[1]).toBe('{"day":"2031-03-04"}');
});

test('a fault in the file of --rows is placed there, and one in the file of bench.rows at that setting', async () => {
  const cwd = scratchFolder({
    'job.conf': jobText({ fields: 'day = date', rest: 'file = mine, bench { rows { file = "own.csv" } }' }),
    'own.csv': 'day\n03/04/2031\n',
    'data/rows.csv': 'day\n03/04/2031\n',
  });
  const file = join('data', 'rows.csv');
  const command = (name, ...flags) => sinkbench([name, 'job.conf', ...flags], { cwd });
  const planned = await command('plan', '--rows', file, '--json');
  expect(planned.stderr.split(': error: ')[0]).toBe(file);
  expect(planned.stderr + planned.lines('error')[0].error.message).not.toContain('job.conf:');
  expect((await command('check', '--rows', file, '--json')).lines('diagnostic')).toMatchObject([
    { code: 'ambiguous-fixture', fixture: join(cwd, file), line: null, column: null },
  ]);
  expect((await command('check')).stderr).toMatch(/^job\.conf:1:36: error: /);
});

test("another file does not inherit the delimiter of the job's own", async () => {
  const rest = 'bench { rows { file = "own.csv", delimiter = ";", date_order = dmy } }';
  const cwd = scratchFolder({ 'job.conf': jobText({ fields: 'n = int, day = date', rest }) });
  writeFileSync(join(cwd, 'other.csv'), 'n,day\n1,03/04/2031\n');
  const { lines } = await sinkbench(['plan', 'job.conf', '--rows', 'other.csv', '--json'], { cwd });
  expect(payloads(lines('message'))).toEqual(['{"n":1,"day":"2031-04-03"}']);
});

test("--rows needs --yes for the job's own server, unless that is named as loopback", async () => {
  const server = await serverForTest();
  const streams = await addStream(server.tcpUrl);
  const url = server.farUrl;
  const cwd = scratchFolder({ 'job.conf': production(url), 'rows.csv': 'subject,data\norders.new,x y\n' });
  const run = (...more) =>
    sinkbench(['run', 'job.conf', '--rows', 'rows.csv', ...more], { cwd, env: { XDG_STATE_HOME: cwd } });
  expect(await run()).toMatchObject({ code: 2, stderr: expect.stringMatching(/0\.0\.0\.0[^]*--yes/) });
  expect(await messagesIn(streams)).toBe(0);
  expect((await run('--yes')).code).toBe(0);
  expect(await messagesIn(streams)).toBe(1);
});

test('a run is not resumed once its fixture has changed', async () => {
  const server = await serverForTest();
  await addStream(server.tcpUrl);
  const rows = 'subject,data\norders.new,x y\nnowhere,x y\norders.new,x y\n';
  const cwd = scratchFolder({ 'job.conf': production(server.tcpUrl), 'rows.csv': rows });
  const run = (...more) =>
    sinkbench(['run', 'job.conf', '--rows', 'rows.csv', '--json', ...more], {
      cwd,
      env: { XDG_STATE_HOME: cwd },
    });
  expect((await run()).lines('summary')).toMatchObject([{ stored: 1, failed: 1, unsent: 1 }]);
  writeFileSync(join(cwd, 'rows.csv'), rows.replace('x y', 'x z'));
  expect((await run('--resume')).lines('error')).toMatchObject([{ error: { code: 'job-changed' } }]);
});

test.each([
  ['--rows', '', ['--rows', 'rows.csv']],
  ['bench.rows', 'bench { rows { file = "rows.csv" } }', []],
])('a report does not overwrite the fixture of %s', async (_, rest, flags) => {
  const rows = 'day\n03/04/2031\n';
  const cwd = scratchFolder({ 'job.conf': jobText({ fields: 'day = date', rest }), 'rows.csv': rows });
  const run = await sinkbench(['run', 'job.conf', '--sandbox', '--report', './rows.csv', ...flags], { cwd });
  expect([run.code, readFileSync(join(cwd, 'rows.csv'), 'utf8')]).toEqual([2, rows]);
  expect(run.stderr).toContain('would overwrite');
});
