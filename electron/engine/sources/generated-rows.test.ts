import { expect, it } from 'vitest';
import { errorsOf, loadText, outgoingOf, payloadsOf } from '../../../e2e/support/jobs';
import { generatedRows } from './generated-rows';

const job = (source, rest = '') => `source { FakeSource { ${source} } }
  sink { NatsJetStream { url = "nats://127.0.0.1:4222", subject = "t.\${table_name}" } }\n${rest}`;
const rowsOf = async (source, rest) =>
  (await payloadsOf(job(source, rest))).map((payload) => JSON.parse(payload));
const distinct = (rows, name) => [...new Set(rows.map((row) => row[name]))].sort();

it('generates five rows for each unit of parallelism, the same for the same seed', async () => {
  const source = 'schema { fields { s = string } }';
  const rows = await rowsOf(source, 'env { parallelism = 2 }');
  expect(distinct(rows, 's')).toEqual(Array(10).fill(expect.stringMatching(/^[A-Za-z]{5}$/)));
  expect(await rowsOf(source, 'env { parallelism = 2 }')).toEqual(rows);
  expect(await rowsOf(source, 'env { parallelism = 2 }, bench { seed = 2 }')).not.toEqual(rows);
});

it('keeps to ranges, templates and sizes', async () => {
  const rows =
    await rowsOf(`row.num = 300, int.min = 3, int.max = 6, bigint { min = 1, max = 3 }, double.max = 2
    string.template = [x, y], array.size = 2, bytes.length = 3, date.month.template = [2], time.hour.template = [7]
    schema { fields { i = int, l = bigint, d = double, s = string, a = array<tinyint>, b = bytes, t = timestamp, c = "decimal(3,1)" } }`);
  expect([distinct(rows, 'i'), distinct(rows, 'l'), distinct(rows, 's')]).toEqual([
    [3, 4, 5],
    [1, 2],
    ['x', 'y'],
  ]);
  for (const row of rows) {
    expect(row.d >= 0 && row.d < 2 && row.a.length === 2).toBe(true);
    expect(`${atob(row.b)} ${row.t} ${row.c}`).toMatch(
      /^[A-Za-z]{3} 2031-02-\d\dT07:\d\d:\d\d \d\d?(\.\d)?$/,
    );
  }
});

it('counts up in the primary key, and uses a column’s default and length', async () => {
  const rows = await rowsOf(`row.num = 2, auto.increment.enabled = true, auto.increment.start = 100
    schema { primaryKey { name = k, columnNames = [id] }, columns = [{ name = id, type = bigint }
      { name = b, type = bytes, defaultValue = hi }, { name = n, type = int, defaultValue = 9 }, { name = s, type = string, columnLength = 2 }] }`);
  expect(rows).toEqual([100, 101].map((id) => ({ id, b: 'aGk=', n: 9, s: expect.stringMatching(/^..$/) })));
});

it('sends each table of tables_configs under its own name, without the outer options', async () => {
  const outgoing = await outgoingOf(
    loadText(
      job(`row.num = 1, tables_configs = [
    { row.num = 2, schema { table = "db.a", fields { n = int } } }, { schema { table = "db.b", fields { s = string } } }]`),
    ),
  );
  expect(outgoing.map(({ message }) => message.subject)).toEqual([
    ...Array(2).fill('t.a'),
    ...Array(5).fill('t.b'),
  ]);
});

it.each([
  ['int.min = -1', '0 or more'],
  ['int.min = 5, int.max = 2', 'above int.max'],
  ['tinyint.max = 300', '-128 to 127'],
  ['int.fake.mode = template', 'needs at least one value'],
  ['date.month.template = [13]', '1 to 12'],
  ['row.num = 10000001', '10 million'],
  ['string.length = 100000000', '64 MiB'],
  ['tables_configs = [{ schema { fields { n = int } } }]', 'never both'],
])('refuses %s', (options, message) => {
  expect(errorsOf(loadText(job(`schema { fields { s = string } }, ${options}`)).diagnostics)).toEqual([
    expect.stringContaining(message),
  ]);
});

it('goes on from a bookmark with the rows that a whole pass gives', () => {
  const [source] = loadText(
    job(`row.num = 10000, auto.increment.enabled = true
      schema { fields { id = bigint, s = string }, primaryKey { name = id, columnNames = [id] } }`),
  ).job.sources;
  const reader = generatedRows(source.rows, source, { seed: 1, clock: new Date() });
  const all = [...reader.batches()].flat();
  const [{ first, rows }] = reader.batchesNear(9000);
  expect(first).toBe(8192);
  expect(rows).toEqual(all.slice(first, first + 256));
});
