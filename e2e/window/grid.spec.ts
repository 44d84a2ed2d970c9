import { expect, test } from '../support/app-window';
import { RowsGrid } from '../support/grid';

const jobOf = (...rows: string[]) =>
  `\uFEFFsource {
  FakeSource {
    schema { fields { name = string, count = bigint } }
    rows = [ # kept
${rows.map((row) => `      { kind = INSERT, fields = [${row}] }\n`).join('')}    ]
  }
}
sink { NatsJetStream { url = "nats://127.0.0.1:1", subject = "things" } }
`.replaceAll('\n', '\r\n');

const [a, b, c] = ['"a", 1', '"b", 2', '"c", 3'];
const job = jobOf(a, b, c);

test('the grid works as a spreadsheet, and each change is one small edit of the text', async ({
  launch,
  file,
}) => {
  test.slow();
  const ui = await launch(file('things.conf', job));
  const { page } = ui;
  const rows = new RowsGrid(ui);
  const undo = async (steps = 1) => {
    await rows.press(...Array(steps).fill('ControlOrMeta+Z'));
    await rows.expectText(job);
    await rows.expectColumn('name', ['a', 'b', 'c']);
  };

  await test.step('typing, with Tab, Enter, F2, Escape and Delete', async () => {
    await rows.click(1, 'name');
    await page.keyboard.type('x');
    await rows.press('Tab');
    await page.keyboard.type('9223372036854775807\n');
    await rows.press(
      'F2',
      '!',
      'ArrowLeft',
      '?',
      'Enter',
      'z',
      'Escape',
      'Backspace',
      'ArrowRight',
      'Delete',
    );
    await rows.expectText(jobOf('"x", 9223372036854775807', '"b?!", 2', '"", null'));
    await rows.expectColumn('name', ['x', 'b?!', 'empty']);
    await expect(ui.message).toContainText('row 3');
    await undo(5);
  });

  await test.step('a bad value is kept, and marked with the reason', async () => {
    await rows.type(2, 'count', '1.5');
    await rows.press('ArrowUp');
    await expect(await rows.cell(2, 'count')).toHaveAttribute('aria-invalid', 'true');
    await expect(rows.note).toContainText('"1.5" is not a whole number');
    await rows.expectText(jobOf(a, '"b", "1.5"', c));
    await ui.expectAccessible();
    await page.locator('.job-editor .view-line').getByText('"a"').click();
    await expect(await rows.cell(1, 'count')).toHaveAttribute('aria-selected', 'true');
    await undo();
  });

  await test.step('rows, by button, menu, key and drag', async () => {
    await ui.button('Duplicate Rows').click();
    await rows.press('Alt+ArrowDown');
    await ui.menu('addRowAbove');
    await rows.expectText(jobOf(a, b, 'null, null', a, c));
    await rows.click(3, 'name');
    await rows.press('Shift+ArrowDown');
    await rows.click(4, 'name', { button: 'right' });
    await rows.choose('Delete Rows');
    await rows.expectText(job);
    await rows.drag(rows.row(1).getByRole('rowheader'), rows.row(3).getByRole('rowheader'));
    await rows.expectText(jobOf(b, c, a));
    await (await rows.cell(3, 'Kind')).dblclick();
    await rows.choose('DELETE');
    await rows.expectInText('{ kind = DELETE, fields = ["a", 1] }');
    await undo(2);
  });

  await test.step('a pasted block adds rows in one step, and a formula stays text', async () => {
    await rows.click(3, 'name');
    await rows.paste('"two\nlines"\t-7\r\n=1+1\t\r\n""\t8\r\n');
    const pasted = jobOf(a, b, '"two\\nlines", -7', '"=1+1", null', '"", 8');
    await rows.expectText(pasted);
    await rows.press('ControlOrMeta+X');
    await expect.poll(() => rows.clipboard()).toBe('"two\nlines"\t-7\n\'=1+1\t\n""\t8');
    await rows.expectColumn('name', ['a', 'b', 'null', 'null', 'null']);
    await rows.press('Shift+F10');
    await rows.choose('Paste');
    await rows.expectText(pasted);
    await undo(3);

    await rows.drag(await rows.cell(1, 'name'), await rows.cell(2, 'count'));
    await rows.press('ControlOrMeta+C');
    await expect.poll(() => rows.clipboard()).toBe('a\t1\nb\t2');
    await rows.paste('1\t2\t3');
    await expect(page.getByRole('region', { name: 'Notices' })).toContainText(
      'holds 3 columns, but there is room for 2',
    );
    await ui.button('Dismiss').click();
  });

  await test.step('columns move and resize by drag', async () => {
    await rows.drag(rows.heading('name'), rows.heading('count'));
    await rows.expectInText('fields { count = bigint, name = string }');
    await rows.expectInText('[1, "a"]');
    const headings = rows.grid.getByRole('columnheader');
    await expect(headings).toContainText(['count', 'name']);
    await undo();
    await expect(headings).toContainText(['name', 'count']);
    const width = async () => (await rows.heading('name').boundingBox()).width;
    const before = await width();
    await rows.drag(rows.heading('name').locator('.grid-resizer'), rows.heading('Last ack'));
    await expect.poll(width).toBeGreaterThan(before + 50);
  });

  await test.step('while the text does not parse, the last good rows are read-only', async () => {
    await ui.typeAtEnd('}');
    await expect(page.getByRole('status').filter({ hasText: 'last good state' })).toContainText('Line 12');
    await expect(ui.button('Add Row')).toBeDisabled();
    await rows.type(1, 'name', 'no');
    await rows.press('Delete');
    await rows.expectColumn('name', ['a', 'b', 'c']);
    await undo();
    await expect(rows.grid).toHaveAttribute('aria-readonly', 'false');
  });

  await test.step('the selection, a step and a replay leave each row its own ack', async () => {
    await ui.chooseTarget(/Sandbox/);
    await rows.click(2, 'name');
    await rows.press('Shift+ArrowDown');
    await ui.button('Publish Selected Rows').click();
    await rows.expectColumn('Last ack', ['', 'stored #1', 'stored #2']);
    await expect(ui.button('Publish')).toBeEnabled();
    await rows.click(1, 'name', { button: 'right' });
    await rows.choose('Step');
    await rows.expectColumn('Last ack', ['stored #3', 'stored #1', 'stored #2']);
    await rows.press('ControlOrMeta+Delete', 'Alt+ArrowDown');
    await rows.expectText(jobOf(c, b));
    await rows.press('q');
    await ui.menu('save');
    await rows.expectText(jobOf(c, '"q", 2'));
    await rows.expectColumn('Last ack', ['stored #2', 'stored #1']);
    await expect(await rows.cell(2, 'Last ack')).toHaveAttribute('title', /changed since/);
    await ui.button('More for rows and columns').click();
    await rows.choose('Reset Sandbox and Replay');
    await rows.expectColumn('Last ack', ['stored #1', 'stored #2']);
  });
});

const sources = `greeting = hello
source {
  FakeSource {
    plugin_output = own
    schema { fields { note = string } }
    rows = [
      { kind = INSERT, fields = [\${greeting}] }
      { kind = INSERT, fields = [\${BENCH_TOKEN}] }
    ]
  }
  FakeSource {
    plugin_output = included
    schema { fields { note = string } }
    include "rows.conf"
  }
  FakeSource {
    plugin_output = random
    row.num = 1000000
    auto.increment.enabled = true
    schema {
      fields { id = int }
      primaryKey { name = id, columnNames = [id] }
    }
  }
}
sink { NatsJetStream { plugin_input = own, url = "nats://127.0.0.1:1", token = \${BENCH_TOKEN}, subject = notes } }
`;

test('values and rows that the text does not spell out are shown as such, and kept', async ({
  launch,
  file,
}) => {
  file('rows.conf', 'rows = [{ kind = INSERT, fields = [far] }]');
  const ui = await launch(file('sources.conf', sources), { BENCH_TOKEN: 'never-shown' });
  const { page } = ui;
  const rows = new RowsGrid(ui);
  const chooseSource = async (name: string) => {
    await page.getByRole('button', { name: /Source$/ }).click();
    await page.getByRole('option', { name }).click();
  };

  await rows.expectColumn('note', ['hello', '******']);
  await expect(rows.note).toContainText('From a substitution: ${greeting}');
  await rows.type(1, 'note', 'bye');
  await ui.button('Cancel').click();
  await rows.expectColumn('note', ['hello', '******']);
  expect(await ui.text()).toBe(sources);
  await rows.type(1, 'note', 'bye');
  await ui.button('Overwrite').click();
  await rows.expectText(sources.replace('${greeting}', '"bye"'));

  await chooseSource('included');
  await expect(rows.note).toContainText('From an included file');
  await rows.type(1, 'note', 'near');
  await expect(page.getByRole('region', { name: 'Notices' })).toContainText('comes from an included file');
  await rows.expectColumn('note', ['far']);

  await chooseSource('random');
  await expect(rows.grid).toHaveAttribute('aria-readonly', 'true');
  await rows.click(1, 'id');
  await rows.press('ControlOrMeta+End');
  await expect(await rows.cell(1_000_000, 'id')).toHaveText('1000000');
  await expect(await rows.cell(1_000_000, 'id')).toBeInViewport();
  await ui.button('Write My Own Rows').click();
  await page.keyboard.type('5\n');
  await rows.expectInText('{ kind = INSERT, fields = [5] }');
  await rows.expectColumn('id', ['5']);
});
