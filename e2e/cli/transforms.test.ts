import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { inFolderWith, sinkbench, startSinkbench } from '../support/command';
import { scratchFolder } from '../support/scratch-folder';

const sinkUrl = 'url = "nats://127.0.0.1:1"';
const cdcJob = (bench = '') => `env { job.mode = STREAMING }
source { MySQL-CDC { plugin_output = src, table-names = ["shop.orders"] } }
transform {
  FilterRowKind { plugin_input = src, plugin_output = a, exclude_kinds = ["UPDATE_BEFORE"] }
  Sql { plugin_input = a, plugin_output = b, query = "select id, upper(region) as region, 10 / amount as share, uuid() as token from a where status = 'paid'" }
}
sink { NatsJetStream { plugin_input = b, ${sinkUrl}, subject = "cdc.\${database_name}.\${table_name}" } }
bench { ${bench} }`;
const changes =
  'op,id,region,amount,status\n+I,1,eu,2,paid\n+I,2,us,5,test\n-U,1,eu,2,paid\n+U,1,eu,5,paid\n';
const withChanges = (bench = '', more = '') =>
  inFolderWith({ 'job.conf': cdcJob(bench), 'orders.csv': changes + more });
const run = ['run', 'job.conf', '--sandbox', '--json'];
const payloadsOf = ({ lines }) => lines('message').map(({ data }) => Buffer.from(data, 'base64').toString());

test('a fixture stands in for a CDC source, and the run is verified through the transforms', async () => {
  const { code, stderr, lines } = await sinkbench(
    [...run, '--source', 'orders.csv', '--verify'],
    withChanges('expect { stored = 2 }'),
  );
  expect(code, stderr).toBe(0);
  expect(lines('ack')).toMatchObject(
    [1, 4].map((sourceRow, at) => ({ row: at + 1, sourceRow, subject: 'cdc.shop.orders' })),
  );
});

test('bench.sources can name the table, and bindings sees the subject that it gives', async () => {
  const folder = withChanges('sources { src { file = orders.csv, table = "crm.deals" } }');
  const { code, stdout } = await sinkbench(['bindings', 'job.conf', '--sandbox', '--json'], folder);
  expect([code, stdout]).toEqual([0, expect.stringContaining('"cdc.crm.deals"')]);
});

test('--rows bypasses the transforms, and says so in a note that --strict allows', async () => {
  const job = cdcJob()
    .replace(/cdc\.[^"]*/, 'cdc')
    .replace('uuid() as token', "'x' as token");
  const { code, lines } = await sinkbench(
    ['check', 'job.conf', '--rows', 'orders.csv', '--strict', '--json'],
    inFolderWith({ 'job.conf': job, 'orders.csv': changes }),
  );
  expect([code, lines('diagnostic')]).toMatchObject([0, [{ severity: 'note', code: 'transform-bypassed' }]]);
});

test('a row that a transform fails becomes a dead letter, and the others go on', async () => {
  const folder = withChanges('on_error = continue, dlq = dead', '+I,3,eu,0,paid\n+I,4,eu,1,paid\n');
  const { lines } = await sinkbench([...run, '--source', 'src=orders.csv'], folder);
  expect(lines('ack').slice(2)).toMatchObject([
    { row: 3, sourceRow: 5, outcome: 'failed', error: { code: 'transform-failed' }, deadLetter: {} },
    { row: 4, sourceRow: 6, outcome: 'stored' },
  ]);
});

test('export writes a plain job that sends what the transforms gave', async () => {
  const job = cdcJob().replace('uuid() as token', "'x' as token");
  const folder = inFolderWith({ 'job.conf': job, 'orders.csv': changes });
  const exported = await sinkbench(['export', 'job.conf', '--source', 'orders.csv'], folder);
  const plan = await sinkbench(
    ['plan', 'plain.conf', '--json'],
    inFolderWith({ 'plain.conf': exported.stdout }),
  );
  expect(plan.lines('message').map(({ subject }) => subject)).toEqual(['cdc.shop.orders', 'cdc.shop.orders']);
  expect(payloadsOf(plan)).toEqual(
    [5, 2].map((share) => `{"id":1,"region":"EU","share":${share},"token":"x"}`),
  );
});

test('computed columns make a payload and headers', async () => {
  const job = `env {}\nsource { Kafka { topic = t } }\nsink { NatsJetStream { ${sinkUrl}, format = native, subject = a } }
    bench { columns { data = "{{json .}}", headers { tenant = "{{.region}}" } } }`;
  const plan = await sinkbench(
    ['plan', 'job.conf', '--source', 'r.csv', '--json'],
    inFolderWith({ 'job.conf': job, 'r.csv': 'n,region\n1,eu\n' }),
  );
  expect(payloadsOf(plan)).toEqual(['{"n":1,"region":"eu"}']);
  expect(plan.lines('message')[0].headers).toMatchObject({ tenant: ['eu'] });
});

test('a pattern that runs away fails its row, and the run can still be stopped', async () => {
  const job = `env {}\nsource { Kafka { topic = t } }
    transform { Sql { query = "select regexp_like(text, '^(a+)+$') as matches from t" } }
    sink { NatsJetStream { ${sinkUrl}, subject = a } }\nbench { on_error = continue }`;
  const rows = `text\naa\n${`${'a'.repeat(60)}!\n`.repeat(500)}`;
  const { child, output, ended } = startSinkbench(
    [...run, '--source', 'r.csv'],
    inFolderWith({ 'job.conf': job, 'r.csv': rows }),
  );
  await expect.poll(() => output.stdout, { timeout: 40_000 }).toContain('pattern-too-slow');
  child.kill('SIGINT');
  const acks = (await ended).lines('ack');
  expect(acks.slice(0, 2)).toMatchObject([{ outcome: 'stored' }, { outcome: 'failed' }]);
  expect(acks.at(-1)).toMatchObject({ row: 501, outcome: 'unsent' });
});

const localJob = (options: string) => `env {}
source { LocalFile { file_format_type = csv, schema { fields { n = int, name = string } }, ${options} } }
sink { NatsJetStream { ${sinkUrl}, subject = a } }`;

test.each([
  ['path = p.csv.gz, archive_compress_codec = gz', 'p.csv.gz', gzipSync('1,"a,b"\n')],
  [`path = p.csv, quote_char = "'"`, 'p.csv', "1,'a,b'\n"],
  ['path = p.csv, escape_char = "\\\\"', 'p.csv', '1,a\\,b\n'],
])('LocalFile reads %s', async (options, name, content) => {
  const plan = await sinkbench(
    ['plan', 'job.conf', '--json'],
    inFolderWith({ 'job.conf': localJob(options), [name]: content }),
  );
  expect(payloadsOf(plan), plan.stderr).toEqual(['{"n":1,"name":"a,b"}']);
});

test('LocalFile takes a file URL, and refuses by name an option that would change its rows', async () => {
  const path = join(scratchFolder({ 'p.csv': '1,a\n' }), 'p.csv');
  const planOf = (more: string) =>
    sinkbench(
      ['plan', 'job.conf', '--json'],
      inFolderWith({ 'job.conf': localJob(`path = "${pathToFileURL(path).href}"${more}`) }),
    );
  expect(payloadsOf(await planOf(''))).toEqual(['{"n":1,"name":"a"}']);
  expect(await planOf(', compress_codec = lzo')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('compress_codec'),
  });
});
