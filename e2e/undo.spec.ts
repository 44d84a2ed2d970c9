import { example, exampleText, expect, test, type Bench } from './support/bench';
import { jobText } from './support/jobs';

const box = (bench: Bench, name: string) => bench.page.getByRole('textbox', { name, exact: true });

/** One undo gives `before`, and one redo the text as it is now. It ends undone. */
async function expectOneStep(bench: Bench, before: string) {
  const after = await bench.text();
  for (const [command, text] of [
    ['undo', before],
    ['redo', after],
    ['undo', before],
  ]) {
    await bench.menu(command);
    await expect.poll(() => bench.text()).toBe(text);
  }
}

test('several settings of a stream, and a new mapped field, are each one step of undo', async ({
  launch,
}) => {
  const before = exampleText('native-mode.conf');
  const bench = await launch(example('native-mode.conf'));
  await bench.tab('Streams');
  await bench.button('Sandbox actions').click();
  await bench.page.getByRole('menuitem', { name: 'Edit Stream…' }).click();
  await box(bench, 'Subjects').fill('orders.> returns.>');
  await box(bench, 'Max messages').fill('4');
  await box(bench, 'Max age').fill('2h');
  await bench.button('Apply').click();
  await expect(bench.page.getByRole('dialog')).toBeHidden();
  await expect.poll(() => bench.text()).toContain('["orders.>", "returns.>"], max_age = 2h, max_msgs = 4');
  await expectOneStep(bench, before);

  await bench.tab('Mapping');
  await bench.page.getByRole('group', { name: 'Id', exact: true }).getByRole('button').click();
  await bench.page.getByRole('option', { name: 'New field' }).click();
  await expect(bench.page.locator('[data-wire="field:id id"]')).toHaveCount(1);
  await expectOneStep(bench, before);
});

test('a field that was committed undoes the job, and a change of nothing is no step', async ({
  launch,
  file,
}) => {
  const before = jobText();
  const bench = await launch(file('job.conf', before));
  await bench.tab('Run Options');
  await box(bench, 'window').fill('8');
  await box(bench, 'window').press('Enter');
  await expect.poll(() => bench.text()).toContain('window = 8');
  await box(bench, 'repeat').fill('1');
  await box(bench, 'repeat').press('Enter');
  await expect(box(bench, 'repeat')).toHaveValue('');
  await expectOneStep(bench, before);
  await expect(box(bench, 'window')).toHaveValue('');
});

test('declining to write over a substitution is asked once, and changes nothing', async ({
  launch,
  file,
}) => {
  const before = jobText({
    rest: 'most = 9\nbench { window = ${most}, sandbox { streams { A { subjects = [a], max_msgs = ${most} } } } }',
  });
  const bench = await launch(file('job.conf', before));
  const question = bench.page.getByRole('alertdialog');
  await bench.tab('Run Options');
  await box(bench, 'window').fill('8');
  await box(bench, 'window').press('Enter');
  await question.getByRole('button', { name: 'Cancel' }).click();
  await expect(box(bench, 'window')).toHaveValue('9');

  await bench.chooseTarget(/Sandbox/);
  await bench.tab('Streams');
  await bench.button('Sandbox actions').click();
  await bench.page.getByRole('menuitem', { name: 'Edit Stream…' }).click();
  await box(bench, 'Subjects').fill('b');
  await box(bench, 'Max messages').fill('4');
  await bench.button('Apply').click();
  await question.getByRole('button', { name: 'Cancel' }).click();
  await expect(question).toBeHidden();
  await expect(box(bench, 'Subjects')).toHaveValue('b');
  expect(await bench.text()).toBe(before);

  await bench.button('Apply').click();
  await question.getByRole('button', { name: 'Overwrite' }).click();
  await expect.poll(() => bench.text()).toMatch(/subjects = \["?b"?\], max_msgs = 4/);
});
