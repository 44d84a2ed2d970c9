import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { example, expect, test } from '../support/app-window';
import { generatedJob, jobText } from '../support/jobs';

test('a past run that loads slowly does not replace one that was asked for later', async ({
  launch,
  file,
  home,
}) => {
  const ui = await launch(file('job.conf', `${generatedJob(30_000)}\nbench { window = 256 }`));
  const runs = ui.page.getByRole('region', { name: 'Runs' });
  await ui.chooseTarget(/Sandbox/);
  await ui.publish();
  await ui.menu('publishSelection');
  await expect(runs.getByRole('button', { name: /\b1 stored/ })).toBeVisible();
  await expect(ui.button('Publish')).toBeEnabled();

  const folder = join(home, 'profile', 'runs');
  const isWhole = (key) =>
    JSON.parse(readFileSync(join(folder, key, 'about.json'), 'utf8')).extent === 'whole';
  const largeThenSmall = readdirSync(folder).sort((a, b) => Number(isWhole(b)) - Number(isWhole(a)));
  // Unlike two clicks, these tell when both have been answered.
  await ui.page.evaluate(
    (keys) => Promise.all(keys.map((key) => window.sinkbench.requests.showRun(key))),
    largeThenSmall,
  );
  await ui.expectAcks('Row', ['1']);
  await expect(runs.locator('[aria-current]')).toContainText('1 stored');
});

test('the sandbox goes back to the declared streams after a run with others', async ({ launch, file }) => {
  const declaring = (subject: string) => `bench { sandbox { streams { A { subjects = ["${subject}"] } } } }`;
  const before = jobText({ rest: declaring('a.>') });
  const ui = await launch(file('job.conf', before));
  const stream = ui.page.getByRole('region', { name: 'Stream A' });
  await ui.chooseTarget(/Sandbox/);
  await ui.tab('Streams');
  await expect(stream).toContainText('a.>');
  await ui.tab('Acks');
  for (const text of [jobText({ rest: declaring('a.*') }), before]) {
    file('job.conf', text);
    await expect.poll(() => ui.text()).toBe(text);
    if (text !== before) await ui.publish();
  }
  await ui.tab('Streams');
  await expect(stream).toContainText('a.>');
});

test("a job's ack filter and stream dialog stay with its tab", async ({ launch, file }) => {
  const ui = await launch(example('native-mode.conf'));
  await ui.publish();
  await ui.totals.getByRole('button', { name: '1 duplicate' }).click();
  await ui.expectAcks('Outcome', ['duplicate']);
  await ui.menu('newStream');
  await expect(ui.page.getByRole('dialog')).toBeVisible();
  const path = file('other.conf', jobText());
  await ui.app.evaluate(({ app }, named) => app.emit('second-instance', {}, [], '', { path: named }), path);
  await expect(ui.page.getByRole('dialog')).toBeHidden();
  await expect(ui.page.getByRole('heading', { level: 1 })).toHaveText('other.conf');
  await expect(ui.totals).toBeHidden();
  await ui.page.getByRole('region', { name: 'Runs' }).getByRole('button', { name: '5 stored' }).click();
  await ui.button('Cancel').click();
  await ui.expectAcks('Outcome', ['duplicate']);
});
