import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '../support/app-window';
import { RowsGrid } from '../support/grid';
import { jobText } from '../support/jobs';
import { nativeJob } from '../support/native-job';

const job = nativeJob([
  ['orders.a', 'm-1', 'x'],
  ['orders.b', 'm-2', 'y'],
]);

test('a command first commits the field that is being typed in, or says that it cannot', async ({
  launch,
  file,
}) => {
  const path = file('job.conf', jobText());
  const ui = await launch(path);
  await ui.chooseTarget(/Sandbox/);
  await ui.tab('Mapping');
  await ui.page.getByRole('textbox', { name: 'Fixed subject' }).fill('typed.subject');
  await ui.page.keyboard.press('ControlOrMeta+Enter');
  await ui.expectAcks('Subject', ['typed.subject']);

  await ui.tab('Schema');
  const name = ui.page.getByRole('textbox', { name: 'Name of column 1' });
  await name.fill('');
  await ui.page.keyboard.press('ControlOrMeta+S');
  await expect(ui.notices).toContainText('nothing was done');
  await name.fill('total');
  await ui.page.keyboard.press('ControlOrMeta+S');
  await expect.poll(() => readFileSync(path, 'utf8')).toContain('total = int');

  await ui.menu('connections');
  await ui.page.getByRole('textbox', { name: 'URL' }).fill('nats://typed:4222');
  await ui.page.keyboard.press('Escape');
  await expect(ui.page.getByRole('dialog')).toBeHidden();
  await ui.menu('connections');
  await expect(ui.page.getByRole('textbox', { name: 'URL' })).toHaveValue('nats://typed:4222');
});

test('a cell in mid-edit outlasts a change on disk, and a value dialog the closing of the window', async ({
  launch,
  file,
}) => {
  const path = file('job.conf', job);
  const first = await launch(path);
  const rows = new RowsGrid(first);
  await rows.click(1, 'id');
  await first.page.keyboard.type('half');
  writeFileSync(path, `${job}# outside`);
  await expect(first.page.getByText('The file changed on disk.')).toBeVisible();
  await first.page.keyboard.type('-done\n');
  await rows.expectInText('"half-done"');

  await rows.click(2, 'data');
  await rows.press('F2');
  await first.page.getByRole('textbox', { name: 'data' }).fill('in a dialog');
  await first.endBy(() => first.menu('quit'));
  const second = await launch();
  await new RowsGrid(second).expectColumn('data', ['x', 'in a dialog']);
});

test('an outside change is asked about after a kill too, and Reload can be undone', async ({
  launch,
  file,
  home,
}) => {
  const path = file('job.conf', job);
  const first = await launch(path);
  await first.typeAtEnd('# mine');
  const drafts = join(home, 'profile/drafts');
  await expect
    .poll(() => existsSync(drafts) && readdirSync(drafts).some((name) => name.endsWith('.json')))
    .toBe(true);
  const outside = `\uFEFF${job}# outside`.replaceAll('\n', '\r\n');
  writeFileSync(path, outside);
  await first.kill();

  const ui = await launch();
  const rows = new RowsGrid(ui);
  file('neighbour.txt', '');
  await ui.menu('save');
  await expect(ui.page.getByRole('alertdialog')).toContainText('has changed on disk');
  await ui.button('Cancel').click();
  await ui.button('Reload').click();
  await rows.expectText(outside);
  await ui.menu('undo');
  await rows.expectText(`${job}# mine`);
  await ui.menu('redo');
  await rows.expectText(outside);
  await expect(ui.button('Save')).toBeHidden();
});

test('a folder that is removed and made again is noticed, and closing a deleted job asks', async ({
  launch,
  file,
}) => {
  const path = file('branch/job.conf', job);
  const ui = await launch(path);
  rmSync(dirname(path), { recursive: true });
  await expect(ui.page.getByText('The file was deleted on disk.')).toBeVisible();
  await ui.menu('closeTab');
  await expect(ui.page.getByRole('alertdialog')).toContainText('the only copy');
  await ui.button('Cancel').click();
  file('branch/job.conf', `${job}# other branch`);
  await new RowsGrid(ui).expectText(`${job}# other branch`);
});

test('undoing the deletion of a row brings back mixed line ends', async ({ launch, file }) => {
  const mixed = job.replace('"eA=="] }\n', '"eA=="] }\r\n').replace('rows = [\n', 'rows = [\r\n');
  const ui = await launch(file('job.conf', mixed));
  const rows = new RowsGrid(ui);
  await rows.click(1, 'id');
  await rows.press('Control+Delete');
  await rows.expectColumn('id', ['m-2']);
  await ui.menu('undo');
  await rows.expectText(mixed);
});

test('Save As to another folder keeps the fixture and the include', async ({ launch, file, home }) => {
  file('first/orders.csv', 'n\n7\n');
  file('first/common.conf', 'topic = "orders.csv"');
  const text = jobText({
    sink: 'subject = ${topic}',
    rest: 'include "common"\nbench { rows { file = "orders.csv" } }',
  });
  const ui = await launch(file('first/job.conf', text));
  const copy = join(home, 'elsewhere/job.conf');
  mkdirSync(dirname(copy));
  await ui.pickInFileDialog(copy);
  await ui.menu('saveAs');
  const moved = text
    .replace('"common"', '"../jobs/first/common"')
    .replace('"orders.csv"', '"../jobs/first/orders.csv"');
  await new RowsGrid(ui).expectText(moved);
  expect(readFileSync(copy, 'utf8')).toBe(moved);
  await ui.chooseTarget(/Sandbox/);
  await ui.publish();
  await ui.expectAcks('Subject', ['orders.csv']);
});

test('what is typed or copied in the grid is what is sent', async ({ launch, file }) => {
  const text = jobText({
    fields: 'subject = string, extra = "map<string,string>", note = string, spare = int, data = bytes',
    rows: ['["orders.a", null, "test", 1, ""]'],
    sink: 'format = native, native_format_fields { subject = subject, headers = extra, data = data }',
  }).replace('INSERT', 'DELETE');
  const ui = await launch(file('job.conf', text));
  const rows = new RowsGrid(ui);
  await rows.type(
    1,
    'extra',
    'zip: 007, note: order #1, from: x@example.org, see: https://example.org/a?b=c',
  );
  for (const header of [
    'zip: 007',
    'note: order #1',
    'from: x@example.org',
    'see: https://example.org/a?b=c',
  ])
    await expect(ui.message).toContainText(header);

  await rows.row(1).getByRole('rowheader').click();
  await rows.press('ControlOrMeta+C');
  await rows.click(2, 'subject');
  await rows.press('ControlOrMeta+V');
  await rows.expectColumn('Kind', ['DELETE', 'DELETE']);

  await ui.tab('Schema');
  await ui.page.getByRole('button', { name: /Type of note$/ }).click();
  await ui.page.getByRole('option', { name: /^bytes/ }).click();
  await rows.expectInText(`"${btoa('test')}"`);
  await ui.tab('Rows');
  await rows.expectColumn('note', ['test', 'test']);

  await rows.click(1, 'extra');
  await rows.click(1, 'note', { modifiers: ['Shift'] });
  await ui.menu('deleteColumn');
  await expect.poll(() => ui.text()).not.toMatch(/extra|note/);
  await expect(ui.page.getByRole('contentinfo')).not.toContainText('error');
});
