import { example, expect, test, type AppWindow } from '../support/app-window';
import { RowsGrid } from '../support/grid';
import { jobText } from '../support/jobs';

const stage = ({ page }: AppWindow, name: string) =>
  page.getByRole('radiogroup', { name: 'Stages' }).getByRole('radio', { name });
const lines = ({ page }: AppWindow) =>
  page.getByRole('grid', { name: 'Rows of the stage' }).locator('.grid-body').getByRole('row');

test('a row is followed from its source through each stage to its ack', async ({ launch }) => {
  const ui = await launch(example('cdc-to-native.conf'));
  await expect(stage(ui, 'changes, 6 rows')).toBeChecked();
  await expect(stage(ui, 'FilterRowKind, 4 rows')).toBeVisible();
  await ui.publish();
  await ui.expectAcks('Subject', ['orders.eu', 'orders.eu', 'orders.us']);
  await new RowsGrid(ui).click(4, 'note');
  await expect(ui.message).toContainText('Three crates of bolts');

  await stage(ui, 'Sql, 3 rows').click();
  await expect(lines(ui).nth(3)).toHaveAttribute('aria-selected', 'true');
  await expect(lines(ui).nth(3)).toContainText('stored #2');
  await expect(ui.page.getByRole('columnheader', { name: 'Changed: subject' })).toBeVisible();
  const note = ui.page.getByRole('group', { name: 'About the row' });
  await lines(ui).nth(1).click();
  await expect(note).toContainText(/Dropped by Sql.*status = 'paid'/);
  await ui.page.keyboard.press('ArrowDown');
  await expect(note).toContainText('Dropped by FilterRowKind');
  await ui.expectAccessible();

  await ui.acks.getByText('orders.us').click();
  await expect(lines(ui).nth(5)).toHaveAttribute('aria-selected', 'true');
  await ui.tab('Schema');
  await expect(ui.page.getByRole('list', { name: 'Columns' })).toContainText('databytes');
});

test('a large fixture is imported for one of two sources, and counted behind a query that multiplies rows', async ({
  launch,
  file,
}) => {
  const job = `env {}
source { Kafka { plugin_output = other, topic = o }, Jdbc { plugin_output = tagged } }
transform { Sql { plugin_input = tagged, plugin_output = tags, query = "select * from t lateral view explode(split(words, ' ')) as tag where n > 2" } }
sink {
  NatsJetStream { plugin_input = tags, url = "nats://127.0.0.1:1", subject = tags }
  NatsJetStream { plugin_input = other, url = "nats://127.0.0.1:1", subject = other }
}`;
  const ui = await launch(file('job.conf', job));
  await ui.drop(file('other.csv', 'x\n1\n'));
  await ui.page.getByRole('dialog').getByRole('button', { name: 'Source' }).click();
  await ui.page.getByRole('option', { name: 'other' }).click();
  await ui.button('Import 1 Row').click();
  await expect.poll(() => ui.text()).toMatch(/sources \{\s*other \{\s*file = "other.csv"/);
  await ui.drop(
    file(
      'tagged.csv',
      `n,words\n${Array.from({ length: 30_000 }, (_, n) => `${n + 1},a${n + 1} b${n + 1}\n`).join('')}`,
    ),
  );
  await ui.page.getByRole('dialog').getByRole('button', { name: 'Source' }).click();
  await ui.page.getByRole('option', { name: 'tagged' }).click();
  await ui.button('Import 30,000 Rows').click();

  await stage(ui, 'Sql, 59,996 rows').click();
  await lines(ui).nth(5).click();
  await expect(ui.message).toContainText('"b4"');
  await ui.page
    .getByRole('grid', { name: 'Rows of the stage' })
    .evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await expect(lines(ui).last()).toContainText('b30000');
});

test('Mapping writes the Sql that turns plain columns into a payload and headers', async ({
  launch,
  file,
}) => {
  const rows = ['["hello", "acme", 7]'];
  const ui = await launch(
    file(
      'job.conf',
      jobText({
        fields: 'body = string, customer = string, n = int',
        rows,
        sink: 'format = native, subject = "a.b"',
      }),
    ),
  );
  await ui.tab('Mapping');
  for (const [part, option, shown] of [
    ['Data', 'body, as UTF-8 bytes', 'hello'],
    ['Headers', 'Add customer as a header', 'customer: acme'],
    ['Headers', 'Add n as a header', 'n: 7'],
  ]) {
    await ui.page.getByRole('group', { name: part, exact: true }).getByRole('button').click();
    await ui.page.getByRole('option', { name: option }).click();
    await expect(ui.message).toContainText(shown);
  }
  expect(await ui.text()).toContain(
    `"select *, cast(body as binary) as data, map('customer', customer, 'n', n) as headers from dual"`,
  );
  await expect(ui.page.getByText('SeaTunnel-exact', { exact: true })).toBeVisible();
});
