import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { example, expect, test, type AppWindow } from '../support/app-window';
import { RowsGrid } from '../support/grid';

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

const productionJob = `source {\n  Jdbc { query = "select 1" }\n}\ntransform {\n  Sql { query = "select * from t" }\n}\n${sink}`;

const dialogOf = (ui: AppWindow) => ui.page.getByRole('dialog', { name: /^Import/ });

async function choose(ui: AppWindow, setting: string, choice: string) {
  await dialogOf(ui)
    .getByRole('button', { name: new RegExp(`${setting}$`) })
    .click();
  await ui.page.getByRole('option', { name: choice, exact: true }).click();
}

async function confirm(ui: AppWindow, label: string) {
  await ui.button(label).click();
  await expect(dialogOf(ui)).toBeHidden();
}

test('a small file becomes inline rows once its doubt is settled, in one step of undo', async ({
  launch,
  file,
}) => {
  const ui = await launch(file('orders.conf', listedJob));
  await ui.pickInFileDialog(file('small.csv', 'Placed;ID;Total\n03/04/2031;9007199254740993;1.234,50\n'));
  await ui.button('Import').click();
  const dialog = dialogOf(ui);
  await expect(dialog.getByRole('alert')).toContainText('"03/04/2031" may have the day or the month first');
  await expect(dialog).toContainText('Semicolon (detected)');
  await expect(ui.button('Import 1 Row')).toBeDisabled();
  await ui.expectAccessible();

  await choose(ui, 'Date order', 'Day first');
  await expect(dialog.getByRole('cell')).toHaveText(['1', '9007199254740993', '1234.5', '2031-04-03']);
  expect(await ui.text()).toBe(listedJob);
  await confirm(ui, 'Import 1 Row');
  await expect
    .poll(() => ui.text())
    .toBe(listedJob.replace('1, "1.5", "2031-01-01"', '9007199254740993, "1234.5", "2031-04-03"'));
  await ui.menu('undo');
  await expect.poll(() => ui.text()).toBe(listedJob);
});

test('a dropped file with other columns brings its own schema, and cancelling changes nothing', async ({
  launch,
  file,
}) => {
  const ui = await launch(file('orders.conf', listedJob));
  const people = file('people.json', '[{"name": "A", "zip": 1234}, {"name": "B", "zip": 99501}]');
  await ui.drop(people);
  await expect(ui.button('Import 2 Rows')).toBeEnabled();
  await ui.button('Cancel').click();
  await expect(dialogOf(ui)).toBeHidden();
  expect(await ui.text()).toBe(listedJob);

  await ui.drop(people);
  await choose(ui, 'Type of zip', 'string');
  await expect(ui.button('Import 2 Rows')).toBeEnabled();
  await ui.expectAccessible();
  await confirm(ui, 'Import 2 Rows');
  await new RowsGrid(ui).expectColumn('zip', ['1234', '99501']);
  expect(await ui.text()).toContain('zip = string');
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
  const ui = await launch(job);
  await ui.pickInFileDialog(large);
  await ui.menu('importRows');
  await confirm(ui, 'Import 50,000 Rows');
  await expect(
    ui.page.getByText('50,000 rows from large.csv, read-only, with an inferred schema.'),
  ).toBeVisible();
  expect(await ui.text()).toContain(productionJob);
  expect(await ui.text()).toMatch(/delimiter = ";"\s+decimal_mark = comma/);

  const grid = new RowsGrid(ui);
  await grid.click(1, 'id');
  await ui.page.keyboard.press('ControlOrMeta+End');
  await expect(grid.row(50_000)).toContainText('49999.5');
  await ui.chooseTarget(/Sandbox/);
  await ui.publish();
  await expect(ui.totals).toContainText('50,000 stored');
  await ui.menu('save');
  await expect.poll(() => readFileSync(job, 'utf8')).toContain('large.csv');
  await ui.end();

  const again = await launch(job);
  await expect(again.page.getByText('50,000 rows from large.csv')).toBeVisible();
  writeFileSync(large, 'id;total\n1;2,5\n');
  await new RowsGrid(again).expectColumn('total', ['2.5']);
});

test('a job cannot read a file that the user never chose', async ({ launch, file, home }) => {
  writeFileSync(join(home, 'private.csv'), 'word\nhush\n');
  const ui = await launch(
    file('orders.conf', `${productionJob}bench { rows { file = "../private.csv" } }\n`),
  );
  await ui.tab('Problems');
  await expect(ui.page.getByText('lies outside the files that were opened')).toBeVisible();
  await expect(ui.page.getByText('hush')).toBeHidden();

  await ui.pickInFileDialog(join(home, 'private.csv'));
  await ui.button('File Settings…').click();
  await confirm(ui, 'Import 1 Row');
  await new RowsGrid(ui).expectColumn('word', ['hush']);
});

test('an empty job is written around the file, and a job with a fixture exports as a plain one', async ({
  launch,
  file,
  home,
}) => {
  const ui = await launch(file('new.conf', ''));
  await ui.drop(file('rows.tsv', 'zip\tpaid\n01234\tyes\n'));
  await dialogOf(ui).getByRole('radio', { name: 'Read from the file' }).click();
  await confirm(ui, 'Import 1 Row');
  await expect.poll(() => ui.text()).toContain('file = "rows.tsv"');
  await ui.publish();
  await expect(ui.totals).toContainText('1 stored');

  await ui.pickInFileDialog(join(home, 'plain.conf'));
  await ui.menu('exportPlain');
  await expect(ui.page.getByText('Exported to')).toBeVisible();
  const plain = readFileSync(join(home, 'plain.conf'), 'utf8');
  expect(plain).toContain('fields = ["01234", true]');
  expect(plain).not.toContain('bench');
});

test('the CSV example takes its fixture along when it is saved elsewhere', async ({ launch, home }) => {
  const ui = await launch(example('csv-replay.conf'));
  await expect(ui.page.getByText('5 rows from invoices.csv')).toBeVisible();
  await ui.pickInFileDialog(join(home, 'mine.conf'));
  await ui.menu('saveAs');
  await expect(ui.page.getByText('mine.conf').first()).toBeVisible();
  await ui.publish();
  await expect(ui.totals).toContainText('4 stored');
  expect(readFileSync(join(home, 'invoices.csv'))).toEqual(readFileSync(example('invoices.csv')));
});
