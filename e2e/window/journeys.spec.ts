import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { connect } from 'nats';
import { exampleText, expect, test, type AppWindow } from '../support/app-window';
import { RowsGrid } from '../support/grid';

const field = (ui: AppWindow, name: string) =>
  ui.page.getByLabel(name, { exact: true }).and(ui.page.locator('input'));

/** The bars and views that hold more than they show. */
const overflowing = (ui: AppWindow) =>
  ui.page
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
  const ui = await launch(file('orders.conf', job));
  const { page } = ui;

  await ui.button('Publish').click();
  await expect(ui.button('No connection')).toBeVisible();
  await ui.button('Log In…').click();
  await expect(field(ui, 'URL')).toHaveValue(tcpUrl);
  await field(ui, 'User').fill('shop');
  await field(ui, 'Password').fill('s3cret');
  await ui.button('Test').click();
  await expect(page.getByRole('dialog')).toContainText('JetStream answers');
  await ui.button('Save and Use').click();

  await ui.publish();
  await expect(ui.totals).toContainText('1 failed');
  await ui.button('Show Why').first().click();
  await expect(page.getByRole('region', { name: 'Why' }).locator('mark')).toHaveText(['order', 'orders']);

  const rows = new RowsGrid(ui);
  await rows.type(1, 'route', 'orders.created');
  await rows.expectInText('"orders.created"');
  await ui.publish();
  await expect(ui.totals).toContainText('5 stored');
  await ui.button('Verify').click();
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
  const ui = await launch();
  await ui.button('New job').click();
  await expect(ui.button('Start with Messages')).toBeVisible();
  await ui.pickInFileDialog(csv);
  await ui.button('Import').click();
  await expect(ui.page.getByRole('dialog')).toContainText('Semicolon (detected)');
  await ui.button('Import 50,000 Rows').click();
  await expect(ui.page.getByText('50,000 rows from sales.csv')).toBeVisible();

  await ui.button('Send 256 at a Time').click();
  await ui.publish();
  await expect(ui.totals).toContainText('50,000 stored');
  await ui.tab('Expectations');
  await ui.button('Save Run as Expectations').click();
  await expect.poll(() => ui.text()).toContain('stored = 50000');
  await ui.tab('Acks');
  await expect(ui.acks.getByRole('cell', { name: 'stored' }).first()).toBeVisible();
  await ui.pickInFileDialog(job);
  await ui.button('Save').click();
  await expect(ui.page.getByRole('heading', { level: 1 })).toHaveText('sales.conf');
  await expect.poll(() => readFileSync(job, 'utf8')).toContain('file = "sales.csv"');

  const report = join(home, 'report.xml');
  const command = join(import.meta.dirname, '../../out/cli/sinkbench.js');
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
  const ui = await launch();
  const { page } = ui;
  const rows = new RowsGrid(ui);
  await ui.button('New job').click();
  await ui.tab('Mapping');
  await ui.button('Start a Native Mapping').click();
  await field(ui, 'Fallback subject').fill('events.unrouted');
  await page.keyboard.press('Enter');
  await rows.expectInText('events.unrouted');

  await ui.tab('Rows');
  await rows.type(2, 'id', 'event-2');
  await rows.type(2, 'payload', 'no subject');
  await rows.type(3, 'subject', 'events.created');
  await rows.type(3, 'id', 'event-1');
  await rows.type(3, 'payload', 'again');
  await rows.click(1, 'subject');
  await ui.tab('Mapping');
  for (let times = 0; times < 3; times++) await ui.zoomIn();

  await ui.step();
  await ui.expectAcks('Outcome', ['stored']);
  await ui.step();
  await ui.expectAcks('Subject', ['events.created', 'events.unrouted']);
  await expect(page.getByRole('group', { name: 'Subject', exact: true })).toContainText('the fallback wins');
  await ui.step();
  await ui.expectAcks('Outcome', ['stored', 'stored', 'duplicate']);
  await expect(ui.message).toContainText('Duplicate: row 1 stored this id');
  await expect.poll(() => overflowing(ui)).toEqual([]);
});
