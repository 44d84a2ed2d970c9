import { parse } from 'csv-parse/sync';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { jsonLinesOf } from '../../../e2e/support/command';
import { ordersStream, routedJob } from '../../../e2e/support/jobs';
import { sandboxForTest } from '../../../e2e/support/played';
import { scratchFolder } from '../../../e2e/support/scratch-folder';
import { writeReport } from './report';

const refused = {
  job: 'bad <&> "job".conf',
  failure: { code: 'invalid-job', message: 'No \u0000 url \ud800.' },
};

async function reportOf(name: string, text: string) {
  const played = await (await sandboxForTest()).playText(text);
  const path = join(scratchFolder(), 'new folder', name);
  await writeReport(path, [played, refused]);
  return readFileSync(path, 'utf8');
}

/** The elements by name. The parser throws on whatever XML forbids. */
function elementsOf(xml: string) {
  const elements = {};
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => (elements[name] ??= []).push({ ...attributes }));
  parser.write(xml).close();
  return elements;
}

test('JUnit is well formed whatever the text, and its counts match its cases', async () => {
  const routes = [['orders.a'], ['lost.<a>&"\u001b]]>'], ['orders.b']];
  const { testsuites, testsuite, testcase, failure, error, skipped } = elementsOf(
    await reportOf('r.xml', routedJob(routes, `${ordersStream}, expect { stored = 3, duplicate = 0 }`)),
  );
  // These are all the attributes that Jenkins' junit-10.xsd allows here.
  expect(testsuites[0]).toEqual({
    name: 'sinkbench',
    tests: '7',
    failures: '2',
    errors: '1',
    time: expect.any(String),
  });
  expect([testcase, failure, error, skipped].map(({ length }) => length)).toEqual([7, 2, 1, 1]);
  expect(testsuite).toMatchObject([
    { name: 'job.conf', tests: '6', skipped: '1' },
    { name: refused.job, errors: '1' },
  ]);
  expect(failure).toMatchObject([
    { type: 'expectation-missed', message: 'stored rows: expected 3, actual 1' },
    { type: 'bad-subject', message: expect.stringContaining('lost.<a>&') },
  ]);
});

test('JUnit sums up the later rows of a large run, and counts every one', async () => {
  const routes = [...Array(1200).fill(['orders.a']), ...Array(1030).fill(['orders..a']), ['lost']];
  const { testsuite, testcase, failure } = elementsOf(
    await reportOf('r.xml', routedJob(routes, `${ordersStream}, on_error = continue`)),
  );
  expect(testsuite[0]).toMatchObject({ tests: '2232', failures: '1031' });
  expect(testcase.slice(2000, -1).map(({ name }) => name)).toEqual([
    'row 2200',
    '200 more rows: passed',
    '30 more rows: bad-subject',
    '1 more row: no-stream',
  ]);
  expect(failure.at(-2).message).toMatch(/^30 more rows, of which the first is row 2201: .*orders\.\.a/);
});

test('JUnit carries what the order check found', async () => {
  const xml = await reportOf('r.xml', routedJob([['orders.a']], `${ordersStream}, order_by = subject`));
  expect(xml).toMatch(/<system-out>Every key.+row order\.<\/system-out>/);
});

test('a row that could not be mapped is reported with the subject that it was meant for', async () => {
  const [ack] = jsonLinesOf(await reportOf('r.jsonl', routedJob([['orders..a']], ordersStream)));
  expect(ack).toMatchObject({ outcome: 'failed', subject: 'orders..a' });
});

test('JUnit passes a row that fails as expected', async () => {
  const text = routedJob([['lost']], `${ordersStream}, expect { rows = [{ row = 1, error = no-stream }] }`);
  expect(elementsOf(await reportOf('r.XML', text)).testsuite[0]).toMatchObject({
    tests: '2',
    failures: '0',
    errors: '0',
  });
});

test('CSV keeps text whole and lets no cell start a formula', async () => {
  const ids = ['=1+1', '+1', '-1', '@SUM(A1)', 'a;=2', 'say "hi", twice', 'm-1'];
  const csv = await reportOf(
    'r.csv',
    routedJob(
      ids.map((id) => ['orders.é', id]),
      ordersStream,
    ),
  );
  const records = parse(csv, { bom: true, columns: true });
  expect(records.map(({ id }) => id)).toEqual([
    "'=1+1",
    "'+1",
    "'-1",
    "'@SUM(A1)",
    "a;'=2",
    'say "hi", twice',
    'm-1',
    '',
  ]);
  expect(records[6]).toMatchObject({
    row: '7',
    subject: 'orders.é',
    outcome: 'stored',
    stream: 'ORDERS',
    seq: '7',
    duplicate: 'false',
  });
  expect(records[7]).toMatchObject({ job: refused.job, error: 'invalid-job' });
});

test('JSON Lines holds the lines that run --json prints', async () => {
  const text = routedJob(
    [
      ['orders.a', 'm'],
      ['orders.a', 'm'],
    ],
    `${ordersStream}, expect { stored = 2 }`,
  );
  expect(jsonLinesOf(await reportOf('r.jsonl', text))).toMatchObject([
    { type: 'ack', row: 1, outcome: 'stored', duplicate: false },
    { type: 'ack', row: 2, outcome: 'duplicate', duplicate: true, seq: 1 },
    { type: 'miss', key: 'stored', expected: 2, actual: 1 },
    { type: 'summary', stored: 1, duplicate: 1, passed: false },
    { type: 'error', job: refused.job },
  ]);
});

test.each([
  ['r.txt', 'unknown-report-format'],
  ['file/r.xml', 'report-unwritable'],
  ['folder.xml', 'report-unwritable'],
])('%s is refused as %s', async (name, code) => {
  const folder = scratchFolder({ file: '', 'folder.xml/keep': '' });
  await expect(writeReport(join(folder, name), [])).rejects.toMatchObject({ failure: { code } });
});
