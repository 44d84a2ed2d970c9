import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { connect } from 'nats';
import { exampleText, expect, test, type Bench } from './support/bench';
import { RowsGrid } from './support/grid';

const field = (bench: Bench, name: string) =>
  bench.page.getByLabel(name, { exact: true }).and(bench.page.locator('input'));

/** The bars and views that hold more than they show. */
const overflowing = (bench: Bench) =>
  bench.page
    .locator('.bar, .tab-list, .mapping, .table, .status-bar')
    .evaluateAll((parts) =>
      parts
        .filter(
          (part) => part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1,
        )
        .map((part) => part.className),
    );

test('on a server with a password, a subject that no stream takes is explained, corrected and verified', async ({
  launch,
  file,
  server,
}) => {
  const { tcpUrl } = await server({ config: 'authorization { user: shop, password: s3cret }' });
  const client = await connect({ servers: tcpUrl, user: 'shop', pass: 's3cret', reconnect: false });
  const manager = await client.jetstreamManager();
  await manager.streams.add({ name: 'SHOP', subjects: ['orders.>'] });
  const job = exampleText('native-mode.conf')
    .replace('nats://127.0.0.1:4222', tcpUrl)
    .replace('orders.eu.created', 'order.created');
  const bench = await launch(file('orders.conf', job));
  const { page } = bench;

  await bench.button('Publish').click();
  await expect(bench.button('No connection')).toBeVisible();
  await bench.button('Log In…').click();
  await expect(field(bench, 'URL')).toHaveValue(tcpUrl);
  await field(bench, 'User').fill('shop');
  await field(bench, 'Password').fill('s3cret');
  await bench.button('Test').click();
  await expect(page.getByRole('dialog')).toContainText('JetStream answers');
  await bench.button('Save and Use').click();

  await bench.publish();
  await expect(bench.totals).toContainText('1 failed');
  await bench.button('Show Why').first().click();
  await expect(page.getByRole('region', { name: 'Why' }).locator('mark')).toHaveText(['order', 'orders']);

  const rows = new RowsGrid(bench);
  await rows.type(1, 'route', 'orders.created');
  await rows.expectInText('"orders.created"');
  await bench.publish();
  await expect(bench.totals).toContainText('5 stored');
  await bench.button('Verify').click();
  await expect(page.getByRole('dialog')).toContainText('No mismatch: 6 matched');
  expect((await manager.streams.getMessage('SHOP', { seq: 1 })).subject).toBe('orders.created');
  await client.close();
});

test('a large semicolon CSV is replayed, and its saved expectations give a JUnit report on the command line', async ({
  launch,
  file,
  home,
}) => {
  const lines = Array.from({ length: 50_000 }, (_, at) => `${at + 1};Café ${at % 97};${at},50;24.03.2031\n`);
  const csv = file('sales.csv', `order;customer;total;placed\n${lines.join('')}`);
  const job = join(home, 'jobs/sales.conf');
  const bench = await launch();
  await bench.button('New job').click();
  await expect(bench.button('Start with Messages')).toBeVisible();
  await bench.pickInFileDialog(csv);
  await bench.button('Import').click();
  await expect(bench.page.getByRole('dialog')).toContainText('Semicolon (detected)');
  await bench.button('Import 50,000 Rows').click();
  await expect(bench.page.getByText('50,000 rows from sales.csv')).toBeVisible();

  await bench.button('Send 256 at a Time').click();
  await bench.publish();
  await expect(bench.totals).toContainText('50,000 stored');
  await bench.tab('Expectations');
  await bench.button('Save Run as Expectations').click();
  await expect.poll(() => bench.text()).toContain('stored = 50000');
  await bench.tab('Acks');
  await expect(bench.acks.getByRole('cell', { name: 'stored' }).first()).toBeVisible();
  await bench.pickInFileDialog(job);
  await bench.button('Save').click();
  await expect(bench.page.getByRole('heading', { level: 1 })).toHaveText('sales.conf');
  await expect.poll(() => readFileSync(job, 'utf8')).toContain('file = "sales.csv"');

  const report = join(home, 'report.xml');
  const command = join(import.meta.dirname, '../out/cli/sinkbench.js');
  await promisify(execFile)(process.execPath, [
    command,
    'run',
    job,
    '--sandbox',
    '--quiet',
    '--report',
    report,
  ]);
  const junit = readFileSync(report, 'utf8');
  expect(junit).toMatch(/<testsuite [^>]*failures="0"/);
  expect(junit).toContain('<testcase name="expect stored rows"');
});

test('a native mapping is built from an empty job, and stepped through a fallback and a duplicate on a projector', async ({
  launch,
}) => {
  const bench = await launch();
  const { page } = bench;
  const rows = new RowsGrid(bench);
  await bench.button('New job').click();
  await bench.tab('Mapping');
  await bench.button('Start a Native Mapping').click();
  await field(bench, 'Fallback subject').fill('events.unrouted');
  await page.keyboard.press('Enter');
  await rows.expectInText('events.unrouted');

  await bench.tab('Rows');
  await rows.type(2, 'id', 'event-2');
  await rows.type(2, 'data', 'no subject');
  await rows.type(3, 'subject', 'events.created');
  await rows.type(3, 'id', 'event-1');
  await rows.type(3, 'data', 'again');
  await rows.click(1, 'subject');
  await bench.tab('Mapping');
  for (let times = 0; times < 4; times++) await bench.zoomIn();

  await bench.step();
  await bench.expectAcks('Outcome', ['stored']);
  await bench.step();
  await bench.expectAcks('Subject', ['events.created', 'events.unrouted']);
  await expect(page.getByRole('group', { name: 'Subject', exact: true })).toContainText('the fallback wins');
  await bench.step();
  await bench.expectAcks('Outcome', ['stored', 'stored', 'duplicate']);
  await expect(bench.message).toContainText('Duplicate: row 1 stored this id');
  await expect.poll(() => overflowing(bench)).toEqual([]);
});
