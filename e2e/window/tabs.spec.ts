import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, type AppWindow } from '../support/app-window';
import { RowsGrid } from '../support/grid';
import { generatedJob } from '../support/jobs';
import { nativeJob } from '../support/native-job';

const jobOf = (name: string) => nativeJob([1, 2].map((row) => [`orders.${name}`, `${name}-${row}`, name]));
const names = (ui: AppWindow) => ui.jobTabs.allTextContents();
const expectTabs = (ui: AppWindow, wanted: string[]) => expect.poll(() => names(ui)).toEqual(wanted);

test('each tab has its own text, undo, variables, target, selection and last run', async ({
  launch,
  file,
}) => {
  const [a, b] = ['a', 'b'].map((name) => jobOf(name).replace(`"${name}-1"`, '"${id:none}"'));
  const ui = await launch(file('a.conf', a));
  const rows = new RowsGrid(ui);
  await ui.chooseTarget(/Sandbox/);
  await ui.button('Set Variables…').click();
  await ui.page.getByRole('dialog').getByRole('textbox').fill('given');
  await ui.button('Apply').click();
  await ui.publish();
  await rows.type(2, 'id', 'typed-a');
  await rows.click(2, 'id');

  await ui.drop(file('b.conf', b));
  await ui.expectShown('b.conf');
  await expect(ui.totals).toBeHidden();
  await expect(ui.page.getByRole('button', { name: /Target$/ })).toContainText('127.0.0.1:1');
  await rows.expectColumn('id', ['none', 'b-2']);
  await ui.typeAtEnd('# b');

  await ui.page.keyboard.press('Control+Tab');
  await ui.expectShown('a.conf');
  await ui.expectAcks('Id', ['given', 'a-2']);
  await expect(ui.message).toContainText('typed-a');
  await expect(ui.page.getByRole('button', { name: /Target$/ })).toContainText('Sandbox');
  await ui.expectAccessible();
  await ui.menu('undo');
  await rows.expectText(a);
  await ui.page.keyboard.press('Control+Shift+Tab');
  await rows.expectText(`${b}# b`);
});

test('tabs are reordered, closed and reopened as in an editor', async ({ launch, file }) => {
  const ui = await launch(file('a.conf', jobOf('a')));
  for (const name of ['b', 'c']) {
    await ui.drop(file(`${name}.conf`, jobOf(name)));
    await ui.expectShown(`${name}.conf`);
  }
  await new RowsGrid(ui).drag(ui.jobTab('c.conf'), ui.jobTab('a.conf'));
  await expectTabs(ui, ['c.conf', 'a.conf', 'b.conf']);
  await ui.page.keyboard.press('Control+Shift+PageDown');
  await expectTabs(ui, ['a.conf', 'c.conf', 'b.conf']);

  await ui.page.keyboard.press('ControlOrMeta+W');
  await ui.expectShown('b.conf');
  await ui.jobTab('a.conf').click({ button: 'middle' });
  await expectTabs(ui, ['b.conf']);
  await ui.page.keyboard.press('ControlOrMeta+W');
  await expectTabs(ui, ['Untitled']);
  for (const name of ['b.conf', 'a.conf', 'c.conf']) {
    await ui.page.keyboard.press('ControlOrMeta+Shift+T');
    await ui.expectShown(name);
  }
  await expectTabs(ui, ['a.conf', 'c.conf', 'b.conf', 'Untitled']);
  await ui.drop(file('other/a.conf', jobOf('a')));
  await expectTabs(ui, ['a.confjobs', 'c.conf', 'b.conf', 'Untitled', 'a.confother']);
});

for (const ending of ['quit', 'kill']) {
  test(`every tab comes back after a ${ending}, unsaved and untitled ones too`, async ({
    launch,
    file,
    home,
  }) => {
    const path = file('a.conf', jobOf('a'));
    const first = await launch(path);
    await first.chooseTarget(/Sandbox/);
    await first.typeAtEnd('# unsaved');
    for (const name of ['Untitled', 'Untitled 2']) {
      await first.menu('newJob');
      await first.expectShown(name);
      await first.typeAtEnd(`# ${name}`);
    }
    await first.showJob('Untitled');
    const drafts = join(home, 'profile/drafts');
    if (ending === 'quit') await first.endBy(() => first.menu('quit'));
    else {
      await expect
        .poll(() => existsSync(drafts) && readdirSync(drafts).filter((name) => name.endsWith('.json')).length)
        .toBe(3);
      await first.kill();
    }

    const second = await launch();
    await expectTabs(second, ['a.conf', 'Untitled', 'Untitled 2']);
    expect(await second.text()).toBe('# Untitled');
    await second.showJob('Untitled 2');
    expect(await second.text()).toBe('# Untitled 2');
    await second.showJob('a.conf');
    expect(await second.text()).toBe(`${jobOf('a')}# unsaved`);
    await expect(second.page.getByRole('button', { name: /Target$/ })).toContainText('Sandbox');
    expect(readFileSync(path, 'utf8')).toBe(jobOf('a'));
  });
}

test('a run goes on while another tab is edited and published, and its tab shows that', async ({
  launch,
  file,
}) => {
  const ui = await launch(file('slow.conf', `${generatedJob(100_000)}\nbench { rate = 50 }`));
  await ui.chooseTarget(/Sandbox/);
  await ui.button('Publish').click();
  await expect(ui.button('Pause')).toBeVisible();
  await ui.drop(file('b.conf', jobOf('b')));
  await ui.expectShown('b.conf');
  await ui.chooseTarget(/Sandbox/);
  await ui.typeAtEnd('# meanwhile');
  await ui.publish();
  await ui.expectAcks('Sequence', ['1', '2']);
  await expect(ui.jobTab('slow.conf').getByRole('img', { name: 'publishing' })).toBeVisible();

  await ui.jobTab('slow.conf').click({ button: 'middle' });
  await ui.button('Stop the Run').click();
  await expectTabs(ui, ['b.conf']);
});

test('idle tabs give up their servers, and keep their messages and ids', async ({ launch, file }) => {
  test.skip(process.platform === 'win32', 'It counts processes with pgrep.');
  const ui = await launch(file('a.conf', jobOf('a')));
  await ui.chooseTarget(/Sandbox/);
  await ui.publish();
  for (const name of ['Untitled', 'Untitled 2', 'Untitled 3']) {
    await ui.menu('newJob');
    await ui.expectShown(name);
    await expect(ui.page.getByRole('group', { name: 'Connection' })).toContainText('Connected');
  }
  const pid = await ui.app.evaluate(() => process.pid);
  const servers = () =>
    String(execFileSync('pgrep', ['-P', String(pid), 'nats-server']))
      .trim()
      .split('\n');
  await expect.poll(servers).toHaveLength(2);

  await ui.showJob('a.conf');
  await ui.publish();
  await ui.expectAcks('Outcome', ['duplicate', 'duplicate']);
  await ui.tab('Streams');
  await expect(ui.page.getByRole('table', { name: 'Stored messages' })).toContainText('a-2');
});

test('a request that crosses the closing of its tab is dropped, and is no error', async ({
  launch,
  file,
}) => {
  const ui = await launch(file('a.conf', jobOf('a')));
  const reply = await ui.page.evaluate(async () => {
    const { requests } = window.sinkbench;
    const { document } = (await requests.documentText()).value;
    await requests.newJob();
    await requests.closeTab(document);
    return requests.folds(undefined, document);
  });
  expect(reply).toEqual({ isJobClosed: true });
});
