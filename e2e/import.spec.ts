import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { example, expect, test, type Bench } from './support/bench';
import { RowsGrid } from './support/grid';

const sink = 'sink {\n  NatsJetStream {\n    url = "nats://127.0.0.1:4222"\n    subject = "orders"\n  }\n}\n';

const listedJob = `source {
  FakeSource {
    schema {
      fields {
        id = bigint # the order's number
        total = "decimal(10,2)"
        placed = date
      }
    }
    rows = [
      { kind = INSERT, fields = [1, "1.5", "2031-01-01"] }
    ]
  }
}
${sink}`;

const productionJob = `source {\n  Jdbc { query = "select 1" }\n}\ntransform {\n  Sql { query = "select 2" }\n}\n${sink}`;

const dialogOf = (bench: Bench) => bench.page.getByRole('dialog', { name: /^Import/ });

async function choose(bench: Bench, setting: string, choice: string) {
  await dialogOf(bench)
    .getByRole('button', { name: new RegExp(`${setting}$`) })
    .click();
  await bench.page.getByRole('option', { name: choice, exact: true }).click();
}

async function confirm(bench: Bench, label: string) {
  await bench.button(label).click();
  await expect(dialogOf(bench)).toBeHidden();
}

test('a small file becomes inline rows once its doubt is settled, in one step of undo', async ({
  launch,
  file,
}) => {
  const bench = await launch(file('orders.conf', listedJob));
  await bench.pickInFileDialog(file('small.csv', 'Placed;ID;Total\n03/04/2031;9007199254740993;1.234,50\n'));
  await bench.button('Import').click();
  const dialog = dialogOf(bench);
  await expect(dialog.getByRole('alert')).toContainText('"03/04/2031" may have the day or the month first');
  await expect(dialog).toContainText('Semicolon (detected)');
  await expect(bench.button('Import 1 Row')).toBeDisabled();
  await bench.expectAccessible();

  await choose(bench, 'Date order', 'Day first');
  await expect(dialog.getByRole('cell')).toHaveText(['1', '9007199254740993', '1234.5', '2031-04-03']);
  expect(await bench.text()).toBe(listedJob);
  await confirm(bench, 'Import 1 Row');
  await expect
    .poll(() => bench.text())
    .toBe(listedJob.replace('1, "1.5", "2031-01-01"', '9007199254740993, "1234.5", "2031-04-03"'));
  await bench.menu('undo');
  await expect.poll(() => bench.text()).toBe(listedJob);
});

test('a dropped file with other columns brings its own schema, and cancelling changes nothing', async ({
  launch,
  file,
}) => {
  const bench = await launch(file('orders.conf', listedJob));
  const people = file('people.json', '[{"name": "A", "zip": 1234}, {"name": "B", "zip": 99501}]');
  await bench.drop(people);
  await expect(bench.button('Import 2 Rows')).toBeEnabled();
  await bench.button('Cancel').click();
  await expect(dialogOf(bench)).toBeHidden();
  expect(await bench.text()).toBe(listedJob);

  await bench.drop(people);
  await choose(bench, 'Type of zip', 'string');
  await expect(bench.button('Import 2 Rows')).toBeEnabled();
  await bench.expectAccessible();
  await confirm(bench, 'Import 2 Rows');
  await new RowsGrid(bench).expectColumn('zip', ['1234', '99501']);
  expect(await bench.text()).toContain('zip = string');
});

test('a large file from elsewhere stays on disk, is paged and replayed, and is read after a restart', async ({
  launch,
  file,
  home,
}) => {
  mkdirSync(join(home, 'elsewhere'));
  const large = join(home, 'elsewhere', 'large.csv');
  writeFileSync(
    large,
    `id;total\n${Array.from({ length: 50_000 }, (_, at) => `${at + 1};${at},5\n`).join('')}`,
  );
  const job = file('orders.conf', `${productionJob}bench {\n  window = 512\n}\n`);
  const bench = await launch(job);
  await bench.pickInFileDialog(large);
  await bench.menu('importRows');
  await confirm(bench, 'Import 50,000 Rows');
  await expect(
    bench.page.getByText('50,000 rows from large.csv, read-only, with an inferred schema.'),
  ).toBeVisible();
  expect(await bench.text()).toContain(productionJob);
  expect(await bench.text()).toMatch(/delimiter = ";"\s+decimal_mark = comma/);

  const grid = new RowsGrid(bench);
  await grid.click(1, 'id');
  await bench.page.keyboard.press('ControlOrMeta+End');
  await expect(grid.row(50_000)).toContainText('49999.5');
  await bench.chooseTarget(/Sandbox/);
  await bench.publish();
  await expect(bench.totals).toContainText('50,000 stored');
  await bench.menu('save');
  await expect.poll(() => readFileSync(job, 'utf8')).toContain('large.csv');
  await bench.end();

  const again = await launch(job);
  await expect(again.page.getByText('50,000 rows from large.csv')).toBeVisible();
  writeFileSync(large, 'id;total\n1;2,5\n');
  await new RowsGrid(again).expectColumn('total', ['2.5']);
});

test('a job cannot read a file that the user never chose', async ({ launch, file, home }) => {
  writeFileSync(join(home, 'private.csv'), 'word\nhush\n');
  const bench = await launch(
    file('orders.conf', `${productionJob}bench { rows { file = "../private.csv" } }\n`),
  );
  await bench.tab('Problems');
  await expect(bench.page.getByText('lies outside the files that were opened')).toBeVisible();
  await expect(bench.page.getByText('hush')).toBeHidden();

  await bench.pickInFileDialog(join(home, 'private.csv'));
  await bench.button('File Settings…').click();
  await confirm(bench, 'Import 1 Row');
  await new RowsGrid(bench).expectColumn('word', ['hush']);
});

test('an empty job is written around the file, and a job with a fixture exports as a plain one', async ({
  launch,
  file,
  home,
}) => {
  const bench = await launch(file('new.conf', ''));
  await bench.drop(file('rows.tsv', 'zip\tpaid\n01234\tyes\n'));
  await dialogOf(bench).getByRole('radio', { name: 'Read from the file' }).click();
  await confirm(bench, 'Import 1 Row');
  await expect.poll(() => bench.text()).toContain('file = "rows.tsv"');
  await bench.publish();
  await expect(bench.totals).toContainText('1 stored');

  await bench.pickInFileDialog(join(home, 'plain.conf'));
  await bench.menu('exportPlain');
  await expect(bench.page.getByText('Exported to')).toBeVisible();
  const plain = readFileSync(join(home, 'plain.conf'), 'utf8');
  expect(plain).toContain('fields = ["01234", true]');
  expect(plain).not.toContain('bench');
});

test('the CSV example takes its fixture along when it is saved elsewhere', async ({ launch, home }) => {
  const bench = await launch(example('csv-replay.conf'));
  await expect(bench.page.getByText('5 rows from invoices.csv')).toBeVisible();
  await bench.pickInFileDialog(join(home, 'mine.conf'));
  await bench.menu('saveAs');
  await expect(bench.page.getByText('mine.conf').first()).toBeVisible();
  await bench.publish();
  await expect(bench.totals).toContainText('4 stored');
  expect(readFileSync(join(home, 'invoices.csv'))).toEqual(readFileSync(example('invoices.csv')));
});
