import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { example, expect, test } from './support/bench';
import { generatedJob, jobText } from './support/jobs';

test('a past run that loads slowly does not replace one that was asked for later', async ({
  launch,
  file,
  home,
}) => {
  const bench = await launch(file('job.conf', `${generatedJob(30_000)}\nbench { window = 256 }`));
  const runs = bench.page.getByRole('region', { name: 'Runs' });
  await bench.chooseTarget(/Sandbox/);
  await bench.publish();
  await bench.menu('publishSelection');
  await expect(runs.getByRole('button', { name: /\b1 stored/ })).toBeVisible();
  await expect(bench.button('Publish')).toBeEnabled();

  const folder = join(home, 'profile', 'runs');
  const isWhole = (key) =>
    JSON.parse(readFileSync(join(folder, key, 'about.json'), 'utf8')).extent === 'whole';
  const largeThenSmall = readdirSync(folder).sort((a, b) => Number(isWhole(b)) - Number(isWhole(a)));
  // Unlike two clicks, these tell when both have been answered.
  await bench.page.evaluate(
    (keys) => Promise.all(keys.map((key) => window.sinkbench.requests.showRun(key))),
    largeThenSmall,
  );
  await bench.expectAcks('Row', ['1']);
  await expect(runs.locator('[aria-current]')).toContainText('1 stored');
});

test('the sandbox goes back to the declared streams after a run with others', async ({ launch, file }) => {
  const declaring = (subject: string) => `bench { sandbox { streams { A { subjects = ["${subject}"] } } } }`;
  const before = jobText({ rest: declaring('a.>') });
  const bench = await launch(file('job.conf', before));
  const stream = bench.page.getByRole('region', { name: 'Stream A' });
  await bench.chooseTarget(/Sandbox/);
  await bench.tab('Streams');
  await expect(stream).toContainText('a.>');
  await bench.tab('Acks');
  for (const text of [jobText({ rest: declaring('a.*') }), before]) {
    file('job.conf', text);
    await expect.poll(() => bench.text()).toBe(text);
    if (text !== before) await bench.publish();
  }
  await bench.tab('Streams');
  await expect(stream).toContainText('a.>');
});

test("a job's ack filter and stream dialog do not outlive it", async ({ launch, file }) => {
  const bench = await launch(example('native-mode.conf'));
  await bench.publish();
  await bench.totals.getByRole('button', { name: '1 duplicate' }).click();
  await bench.expectAcks('Outcome', ['duplicate']);
  await bench.menu('newStream');
  await expect(bench.page.getByRole('dialog')).toBeVisible();
  const path = file('other.conf', jobText());
  await bench.app.evaluate(
    ({ app }, named) => app.emit('second-instance', {}, [], '', { path: named }),
    path,
  );
  await expect(bench.page.getByRole('dialog')).toBeHidden();
  await expect(bench.page.getByRole('heading', { level: 1 })).toHaveText('other.conf');
  // The run goes a moment after its job, and until then a click on it has nothing to open.
  await expect(bench.totals).toBeHidden();
  await bench.page.getByRole('region', { name: 'Runs' }).getByRole('button', { name: '5 stored' }).click();
  await bench.expectAcks('Row', ['1', '2', '3', '4', '5', '6']);
});
