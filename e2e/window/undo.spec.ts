import { example, exampleText, expect, test, type AppWindow } from '../support/app-window';
import { jobText } from '../support/jobs';

const box = (ui: AppWindow, name: string) => ui.page.getByRole('textbox', { name, exact: true });

/** One undo gives `before`, and one redo the text as it is now. It ends undone. */
async function expectOneStep(ui: AppWindow, before: string) {
  const after = await ui.text();
  for (const [command, text] of [
    ['undo', before],
    ['redo', after],
    ['undo', before],
  ]) {
    await ui.menu(command);
    await expect.poll(() => ui.text()).toBe(text);
  }
}

test('several settings of a stream, and a new mapped field, are each one step of undo', async ({
  launch,
}) => {
  const before = exampleText('native-mode.conf');
  const ui = await launch(example('native-mode.conf'));
  await ui.tab('Streams');
  await ui.button('Sandbox actions').click();
  await ui.page.getByRole('menuitem', { name: 'Edit Stream…' }).click();
  await box(ui, 'Subjects').fill('orders.> returns.>');
  await box(ui, 'Max messages').fill('4');
  await box(ui, 'Max age').fill('2h');
  await ui.button('Apply').click();
  await expect(ui.page.getByRole('dialog')).toBeHidden();
  await expect.poll(() => ui.text()).toContain('["orders.>", "returns.>"], max_age = 2h, max_msgs = 4');
  await expectOneStep(ui, before);

  await ui.tab('Mapping');
  await ui.page.getByRole('group', { name: 'Id', exact: true }).getByRole('button').click();
  await ui.page.getByRole('option', { name: 'New field' }).click();
  await expect(ui.page.locator('[data-wire="field:id id"]')).toHaveCount(1);
  await expectOneStep(ui, before);
});

test('a field that was committed undoes the job, and a change of nothing is no step', async ({
  launch,
  file,
}) => {
  const before = jobText();
  const ui = await launch(file('job.conf', before));
  await ui.tab('Run Options');
  await box(ui, 'window').fill('8');
  await box(ui, 'window').press('Enter');
  await expect.poll(() => ui.text()).toContain('window = 8');
  await box(ui, 'repeat').fill('1');
  await box(ui, 'repeat').press('Enter');
  await expect(box(ui, 'repeat')).toHaveValue('');
  await expectOneStep(ui, before);
  await expect(box(ui, 'window')).toHaveValue('');
});

test('declining to write over a substitution is asked once, and changes nothing', async ({
  launch,
  file,
}) => {
  const before = jobText({
    rest: 'most = 9\nbench { window = ${most}, sandbox { streams { A { subjects = [a], max_msgs = ${most} } } } }',
  });
  const ui = await launch(file('job.conf', before));
  const question = ui.page.getByRole('alertdialog');
  await ui.tab('Run Options');
  await box(ui, 'window').fill('8');
  await box(ui, 'window').press('Enter');
  await question.getByRole('button', { name: 'Cancel' }).click();
  await expect(box(ui, 'window')).toHaveValue('9');

  await ui.chooseTarget(/Sandbox/);
  await ui.tab('Streams');
  await ui.button('Sandbox actions').click();
  await ui.page.getByRole('menuitem', { name: 'Edit Stream…' }).click();
  await box(ui, 'Subjects').fill('b');
  await box(ui, 'Max messages').fill('4');
  await ui.button('Apply').click();
  await question.getByRole('button', { name: 'Cancel' }).click();
  await expect(question).toBeHidden();
  await expect(box(ui, 'Subjects')).toHaveValue('b');
  expect(await ui.text()).toBe(before);

  await ui.button('Apply').click();
  await question.getByRole('button', { name: 'Overwrite' }).click();
  await expect.poll(() => ui.text()).toMatch(/subjects = \["?b"?\], max_msgs = 4/);
});
