import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { example, exampleText, expect, test } from '../support/app-window';
import { nativeJob } from '../support/native-job';

const job = nativeJob([['a.b', 'm-1', 'x']]);
const title = (ui) => ui.page.getByRole('heading', { level: 1 });

test('saving keeps the byte-order mark and every line end, and never writes over an example', async ({
  launch,
  file,
  home,
}) => {
  const mixed = `\uFEFF# one\r\n# two\n${job.replaceAll('\n', '\r\n')}`;
  const path = file('mixed.conf', mixed);
  const ui = await launch(path);
  await ui.typeAtEnd('# three');
  await expect(ui.page).toHaveTitle('• mixed.conf – Sinkbench');
  await ui.page.keyboard.press('ControlOrMeta+S');
  await expect(ui.page).toHaveTitle('mixed.conf – Sinkbench');
  expect(readFileSync(path, 'utf8')).toBe(`${mixed}# three`);
  expect(readdirSync(dirname(path))).toEqual(['mixed.conf']);

  const original = exampleText('json-mode.conf');
  await ui.button('JSON mode').click();
  await expect(title(ui)).toHaveText('json-mode.conf');
  await ui.typeAtEnd('# mine');
  await ui.pickInFileDialog(join(home, 'copy.conf'));
  await ui.button('Save').click();
  await expect(title(ui)).toHaveText('copy.conf');
  expect(readFileSync(join(home, 'copy.conf'), 'utf8')).toBe(`${original}# mine`);
  expect(readFileSync(example('json-mode.conf'), 'utf8')).toBe(original);
});

test('a job opens from a dialog, a drop, a folder or the recent list, and only closing it asks about unsaved work', async ({
  launch,
  file,
}) => {
  const [first, second, dropped] = ['suite/first.conf', 'suite/second.conf', 'dropped.conf'].map((name) =>
    file(name, job),
  );
  const ui = await launch();
  await ui.drop(dropped);
  await expect(title(ui)).toHaveText('dropped.conf');
  await ui.pickInFileDialog(first);
  await ui.menu('openJob');
  await expect(title(ui)).toHaveText('first.conf');
  await ui.pickInFileDialog(dirname(first));
  await ui.menu('openFolder');

  const secondLink = ui.page
    .getByRole('region', { name: 'suite' })
    .getByRole('button', { name: 'second.conf' });
  const saveInQuestion = ui.page.getByRole('alertdialog').getByRole('button', { name: 'Save', exact: true });
  await ui.typeAtEnd('# kept');
  await secondLink.click();
  await expect(title(ui)).toHaveText('second.conf');
  await ui.jobTab('first.conf').click({ button: 'middle' });
  await ui.button('Cancel').click();
  await expect(title(ui)).toHaveText('first.conf');
  await ui.menu('closeTab');
  await saveInQuestion.click();
  await expect(title(ui)).toHaveText('second.conf');
  expect(readFileSync(first, 'utf8')).toBe(`${job}# kept`);

  await ui.typeAtEnd('# thrown away');
  await ui.menu('closeTab');
  await ui.button('Don’t Save').click();
  await expect(title(ui)).toHaveText('dropped.conf');
  await secondLink.click();
  await expect(title(ui)).toHaveText('second.conf');
  expect(await ui.text()).toBe(readFileSync(second, 'utf8'));
  await ui.page.getByRole('region', { name: 'Recent' }).getByRole('button', { name: 'dropped.conf' }).click();
  await expect(title(ui)).toHaveText('dropped.conf');
});

test('a change on disk is taken up, or offered when it meets unsaved work', async ({ launch, file }) => {
  const path = file('watched.conf', job);
  const ui = await launch(path);
  writeFileSync(path, `${job}# outside\n`);
  await expect(ui.page.getByText('changed on disk and was reloaded')).toBeVisible();
  await expect.poll(() => ui.text()).toBe(`${job}# outside\n`);

  await ui.typeAtEnd('# mine');
  await expect(ui.button('Save')).toBeVisible();
  writeFileSync(path, `${job}# outside again\n`);
  await expect(ui.page.getByText('The file changed on disk.')).toBeVisible();
  await ui.button('Save').click();
  await expect(ui.page.getByRole('alertdialog')).toContainText('has changed on disk');
  await ui.button('Cancel').click();
  await ui.button('Reload').click();
  await expect.poll(() => ui.text()).toBe(`${job}# outside again\n`);

  rmSync(path);
  await expect(ui.page.getByText('The file was deleted on disk.')).toBeVisible();
  await ui.button('Keep Mine').click();
  await ui.button('Save').click();
  await expect.poll(() => existsSync(path)).toBe(true);
});

test('a draft, the theme, the zoom and the panes survive a kill', async ({ launch, file, home }) => {
  const path = file('drafted.conf', job);
  const first = await launch(path);
  await first.menu('theme-dark');
  await first.zoomIn();
  const splitter = (ui) => ui.page.getByRole('separator', { name: 'Resize the editor' });
  await splitter(first).press('ArrowRight');
  const stored = () => JSON.parse(readFileSync(join(home, 'profile/settings.json'), 'utf8'));
  await expect.poll(() => stored().layout.panes.editor).toBeDefined();
  const width = await splitter(first).getAttribute('aria-valuenow');
  await first.typeAtEnd('# unsaved');
  const drafts = join(home, 'profile/drafts');
  const draftFiles = () =>
    existsSync(drafts) ? readdirSync(drafts).filter((name) => name.endsWith('.json')) : [];
  await expect.poll(draftFiles).toHaveLength(1);
  expect(statSync(join(drafts, draftFiles()[0])).mode & 0o077).toBe(0);
  await first.kill();

  const second = await launch();
  expect(await second.text()).toBe(`${job}# unsaved`);
  expect(readFileSync(path, 'utf8')).toBe(job);
  await expect(second.page).toHaveTitle('• drafted.conf – Sinkbench');
  await expect(splitter(second)).toHaveAttribute('aria-valuenow', width);
  expect(await second.app.evaluate(({ nativeTheme }) => nativeTheme.themeSource)).toBe('dark');
  await expect.poll(() => second.zoomLevel()).toBeCloseTo(Math.log(1.1) / Math.log(1.2));
});

test('damaged settings are set aside, and the window comes back at the size it had', async ({
  launch,
  file,
  home,
}) => {
  file('../profile/settings.json', '{"formatVersion":1,"recent":');
  const first = await launch();
  await expect(first.page.getByRole('region', { name: 'Notices' })).toContainText(
    'settings.json could not be read',
  );
  const aside = readdirSync(join(home, 'profile')).find((name) => name.startsWith('settings.json.damaged'));
  expect(readFileSync(join(home, 'profile', aside), 'utf8')).toBe('{"formatVersion":1,"recent":');
  await first.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(1111, 666));
  await first.end();

  const second = await launch();
  expect(second.sizeAtLaunch).toEqual([1111, 666]);
});

test('the page has no Node, no network, no way out, and no file that the user did not choose', async ({
  launch,
  file,
  server,
}) => {
  const outside = file('../outside.conf', 'hidden = "not for the page"');
  const ui = await launch(file('confined.conf', job));
  const { page } = ui;
  const home = page.url();
  const listening = (await server()).wsUrl;

  const reach = await page.evaluate(
    async ({ outside, listening }) => {
      const script = Object.assign(document.createElement('script'), { text: 'window.injected = true' });
      document.body.append(script);
      const blocked = new Promise((resolve) =>
        addEventListener(
          'securitypolicyviolation',
          (event) => event.blockedURI.startsWith('ws') && resolve(true),
        ),
      );
      new WebSocket(listening);
      const { requests, openDropped } = window.sinkbench;
      return {
        node: [typeof require, typeof process],
        injected: 'injected' in window,
        socketBlocked: await blocked,
        fetched: await fetch(`file://${outside}`).then(
          () => true,
          () => false,
        ),
        popup: window.open('about:blank'),
        unlisted: (await requests.openListed(outside)).failure.code,
        forged: (await openDropped(new File([''], outside))).failure.code,
        misshapen: (await requests.publish({ kind: 'rows', rows: 'all' })).failure.code,
      };
    },
    { outside, listening },
  );
  expect(reach).toEqual({
    node: ['undefined', 'undefined'],
    injected: false,
    socketBlocked: true,
    fetched: false,
    popup: null,
    unlisted: 'bad-request',
    forged: 'bad-request',
    misshapen: 'bad-request',
  });

  await ui.typeAtEnd('include "../outside.conf"');
  await ui.tab('Problems');
  await expect(page.getByRole('tabpanel', { name: 'Problems' })).toContainText(
    'outside the files that were opened',
  );

  const prevented = ui.app.evaluate(
    ({ BrowserWindow }) =>
      new Promise((resolve) =>
        BrowserWindow.getAllWindows()[0].webContents.once('will-frame-navigate', (event) =>
          resolve(event.defaultPrevented),
        ),
      ),
  );
  await ui.app.evaluate(() => undefined);
  await page.evaluate(() => void (location.href = 'sinkbench://app/elsewhere.html'));
  expect(await prevented).toBe(true);
  expect(page.url()).toBe(home);
});

test('shortcuts work on Russian and German keyboards', async ({ launch, file }) => {
  const path = file('job.conf', exampleText('json-mode.conf'));
  const ui = await launch(path);
  const session = await ui.page.context().newCDPSession(ui.page);
  const [ctrl, shift] = [process.platform === 'darwin' ? 4 : 2, 8];
  const press = (modifiers: number, key: string, code: string) =>
    session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', modifiers, key, code });

  await ui.typeAtEnd('note = 1');
  await press(ctrl + shift, '/', 'Digit7');
  await expect.poll(() => ui.text()).toMatch(/# note = 1$/);
  await press(ctrl, 'ы', 'KeyS');
  await expect.poll(() => readFileSync(path, 'utf8')).toMatch(/# note = 1$/);
});
