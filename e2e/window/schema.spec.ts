import { readFileSync } from 'node:fs';
import { expect, test } from '../support/app-window';
import { RowsGrid } from '../support/grid';

test('an empty job gets columns, values of each type and a sink without a word of HOCON', async ({
  launch,
  file,
}) => {
  test.slow();
  const path = file('empty.conf', '');
  const ui = await launch(path);
  const { page } = ui;
  const rows = new RowsGrid(ui);
  const box = (name: string) => page.getByRole('textbox', { name, exact: true });
  const chooseType = async (picker: string, kind: string) => {
    await page.getByRole('button', { name: new RegExp(`${picker}$`) }).click();
    await page.getByRole('option', { name: kind, exact: true }).click();
  };
  const addColumn = async (name: string, kind: string) => {
    await ui.button('Add Column').click();
    await box('Name').fill(name);
    await chooseType('Type', kind);
    await ui.button('Add').click();
  };
  const edit = async (column: string) => (await rows.cell(1, column)).dblclick();
  const apply = () => ui.button('Apply').click();

  await expect(page.getByRole('contentinfo')).toContainText('Empty job');
  await ui.button('Publish').click();
  await expect(page.getByRole('region', { name: 'Notices' })).toContainText('It is empty.');
  await ui.button('Dismiss').click();
  await ui.button('Start with Messages').click();

  await test.step('a map, as pairs', async () => {
    await edit('headers');
    for (const pair of [1, 2]) {
      await ui.button('Add Pair').click();
      await box(`headers key ${pair}`).fill('shop');
      await box(`headers value ${pair}`).fill(`v${pair}`);
    }
    await apply();
    await expect(page.getByRole('dialog')).toContainText('Another pair has this key.');
    await ui.expectAccessible();
    await ui.button('Remove Pair 1').click();
    await apply();
    await rows.expectInText('{ shop = "v2" }');
  });

  await test.step('bytes, as text, hex, base64, a file and null', async () => {
    await rows.heading('payload').dblclick();
    await chooseType('Type', 'bytes');
    await box('Name').press('Enter');
    await rows.expectInText(btoa('Hello'));
    await edit('payload');
    await expect(box('payload')).toHaveValue('Hello');
    const form = (name: string) => page.getByRole('dialog').getByRole('radio', { name }).click();
    await form('Hex');
    await expect(box('payload')).toHaveValue('48 65 6c 6c 6f');
    await box('payload').fill('01 23 f');
    await apply();
    await expect(page.getByRole('dialog')).toContainText('two hex digits');
    await box('payload').fill('01 23 ff');
    await form('Base64');
    await expect(box('payload')).toHaveValue('ASP/');
    await apply();
    await rows.expectColumn('payload', ['0x0123ff']);
    await expect(rows.grid).toBeFocused();
    await rows.press('F2');
    await page.getByRole('checkbox', { name: 'payload is null' }).check();
    await apply();
    await rows.expectInText('"v2" }, null]');
    await expect(rows.grid).toBeFocused();
    await rows.press('F2');
    await page.locator('[role=dialog] input[type=file]').setInputFiles(file('payload.txt', 'from a file'));
    await expect(box('payload')).toHaveValue('from a file');
    await apply();
    await rows.expectInText(btoa('from a file'));
  });

  await test.step('the mapping follows a rename, and the job publishes', async () => {
    await rows.heading('subject').dblclick();
    await box('Name').fill('route');
    await rows.press('Enter');
    await rows.expectInText('subject = route');
    await ui.publish();
    await ui.expectAcks('Subject', ['events.created']);
    await ui.expectAcks('Outcome', ['stored']);
  });

  await test.step('the Schema tab adds, renames, retypes, moves and deletes', async () => {
    await ui.tab('Schema');
    await addColumn('price', 'decimal');
    await addColumn('tags', 'array');
    await addColumn('place', 'row');
    await chooseType('Type of tags items', 'int');
    await box('Type of price precision').fill('38');
    await box('Name of field 1 in Type of place').fill('city');
    await box('Name of column 2').fill('route');
    await expect(page.getByRole('list', { name: 'Columns' })).toContainText('already a column "route"');
    await ui.expectAccessible();
    await box('Name of column 2').fill('key');
    await rows.press('Enter');
    await ui.button('Delete headers').click();
    await ui.button('Move tags up').click();
    const line = (name: string) => page.getByRole('listitem', { name, exact: true });
    await rows.drag(line('key').locator('.schema-grip'), line('payload'));
    await expect
      .poll(async () => (await ui.text()).replace(/\s+/g, ' '))
      .toContain(
        'route = string payload = bytes key = string tags = array<int> price = "decimal(38,2)" place = { city = string }',
      );
    await rows.expectInText('id = key');
  });

  await test.step('a decimal keeps every digit, and arrays and nested rows have editors', async () => {
    await ui.tab('Rows');
    await rows.type(1, 'price', '12345678901234567890.10');
    await edit('tags');
    await ui.button('Add Item').click();
    await expect(box('tags item 1')).toBeFocused();
    await page.keyboard.type('x');
    await expect(page.getByRole('dialog')).toContainText('"x" is not a whole number');
    await box('tags item 1').fill('7');
    await apply();
    await edit('place');
    await box('place.city').fill('Oslo');
    await apply();
    await rows.expectInText('"event-1", [7], "12345678901234567890.10", { city = "Oslo" }]');
    await rows.heading('place').click({ button: 'right' });
    await rows.choose('Delete Column');
    await rows.expectInText('"12345678901234567890.10"]');
  });

  await test.step('a source without columns or a sink is offered both', async () => {
    await ui.menu('save');
    await expect.poll(() => readFileSync(path, 'utf8')).toContain('price');
    await ui.drop(file('bare.conf', 'source { FakeSource { rows = [] } }\nsink { Console {} }\n'));
    await page.locator('.empty').getByRole('button', { name: 'Add Column' }).click();
    await expect(box('Name')).toBeFocused();
    await page.keyboard.type('word\n');
    await expect(rows.note).toContainText('Type here');
    await expect(rows.grid).toBeFocused();
    await page.keyboard.type('hi\n');
    await ui.button('Add Sink').click();
    await expect(page.getByRole('button', { name: /Target$/ })).toHaveText('Sandbox');
    await ui.publish();
    await rows.expectColumn('Last ack', ['stored #1']);
  });
});
