import { expect, test } from '../support/app-window';

const job = (options: string, rows = '["k", "AQ=="]') => `source {
  FakeSource {
    schema { fields { key = string, body = bytes } }
    rows = [{ kind = INSERT, fields = ${rows} }]
  }
}
sink {
  NatsJetStream {
    ${options}
  }
}
env {}
`;

const plain = job('url = "nats://127.0.0.1:4222"\n    subject = "a.b"');

async function goToEndOfLine(ui, line: number) {
  const { page } = ui;
  await ui.focusEditor();
  await page.keyboard.press('ControlOrMeta+Home');
  // The arrows go by the lines on screen, and a long line takes several.
  const offset = (await ui.text()).split('\n').slice(0, line).join('\n').length;
  for (let step = 0; step < offset; step++) await page.keyboard.press('ArrowRight');
}

const suggestions = ({ page }) => page.locator('.suggest-widget.visible .monaco-list-row .label-name');
const problems = ({ page }) => page.getByRole('list', { name: 'Problems' }).getByRole('listitem');

test('completion leads from an option to its values, and to the fields that fit', async ({
  launch,
  file,
}) => {
  const ui = await launch(file('job.conf', plain));
  const { keyboard } = ui.page;
  const accept = async (label: string) => {
    await expect(suggestions(ui).first()).toHaveText(label);
    await keyboard.press('Tab');
  };
  await goToEndOfLine(ui, 10);
  await keyboard.type('\nform');
  await accept('format');
  await expect(suggestions(ui)).toHaveText(['json', 'native']);
  await keyboard.type('n');
  await accept('native');
  await keyboard.type('\nnative_');
  await accept('native_format_fields');
  await expect(suggestions(ui)).toHaveText(['data', 'subject', 'id', 'headers']);
  await ui.expectAccessible();
  await accept('data');
  await expect(suggestions(ui)).toHaveText(['body']);
  await accept('body');
  const typed = '"a.b"\n    format = native\n    native_format_fields {\n      data = body\n    }';
  await expect.poll(() => ui.text()).toBe(plain.replace('"a.b"', typed));
});

test("hover gives an option's meaning and default", async ({ launch, file }) => {
  const { page } = await launch(file('job.conf', job('format = native')));
  await page.locator('.view-line').getByText('format', { exact: true }).hover();
  await expect(page.locator('.monaco-hover:visible')).toContainText(/whole row as JSON.*Default: json/s);
});

test('each problem is fixed from the list, and one undo takes a fix back', async ({ launch, file }) => {
  const broken = job('url = nats://127.0.0.1:4222\n    subjet = "a.b"', '["k", [1]]');
  const ui = await launch(file('job.conf', broken));
  await ui.tab('Problems');
  await expect(ui.page.locator('.squiggly-error')).toHaveCount(1);
  await ui.expectAccessible();
  await ui.button('Put the URL in quotes').click();
  await ui.button('Change to "subject"').click();
  await expect(problems(ui)).toHaveCount(1);
  await ui.button('Write the bytes as base64').click();
  await expect(ui.page.getByText('No problems')).toBeVisible();
  expect(await ui.text()).toBe(plain);
  await ui.page.keyboard.press('ControlOrMeta+Z');
  await expect.poll(() => ui.text()).toBe(plain.replace('"AQ=="', '[1]'));
});

test('a problem leads to its text, where the keyboard applies its fix', async ({ launch, file }) => {
  const ui = await launch(
    file(
      'job.conf',
      `\ufeff${plain.replace('"nats://127.0.0.1:4222"', 'nats://127.0.0.1:4222')}`.replaceAll('\n', '\r\n'),
    ),
  );
  await ui.tab('Problems');
  await problems(ui)
    .getByRole('button', { name: /unquoted URL/ })
    .click();
  await ui.page.keyboard.press('Alt+Enter');
  await expect(ui.page.locator('.action-widget').first()).toContainText('Put the URL in quotes');
  await ui.page.keyboard.press('Enter');
  await expect.poll(() => ui.text()).toBe(`\ufeff${plain}`.replaceAll('\n', '\r\n'));
});

test('Format Document keeps comments, undoes in one step, and says when it cannot', async ({
  launch,
  file,
}) => {
  const untidy = 'env{ # mine\nparallelism=1}';
  const ui = await launch(file('job.conf', untidy));
  await ui.page.keyboard.press('Alt+Shift+F');
  await expect.poll(() => ui.text()).toBe('env { # mine\n  parallelism = 1\n}\n');
  await ui.menu('undo');
  await expect.poll(() => ui.text()).toBe(untidy);
  await ui.typeAtEnd('\n]');
  await ui.menu('formatDocument');
  await expect(ui.page.getByText('cannot be formatted')).toBeVisible();
});

test('lines are commented out, found and folded', async ({ launch, file }) => {
  const ui = await launch(file('job.conf', plain));
  const { page } = ui;
  await goToEndOfLine(ui, 10);
  await page.keyboard.press('ControlOrMeta+/');
  await expect.poll(() => ui.text()).toBe(plain.replace('subject', '# subject'));
  await page.keyboard.press('ControlOrMeta+F');
  await page.getByRole('textbox', { name: 'Find' }).fill('fields');
  await expect(page.locator('.find-widget .matchesCount')).toHaveText(/of 2/);
  await page.keyboard.press('Escape');
  await ui.menu('foldAll');
  await expect(page.locator('.job-editor .line-numbers:not(:empty)')).toHaveCount(6);
  await ui.menu('unfoldAll');
  await expect(page.locator('.job-editor .view-lines')).toContainText('schema');
});

test('variables get their values in the window, and the environment stays out of it', async ({
  launch,
  file,
}) => {
  const options =
    'url = "nats://127.0.0.1:4222", token = ${BENCH_TOKEN}\n    subject = ${area}".${kind:paid}"';
  const ui = await launch(file('job.conf', job(options)), { BENCH_TOKEN: 'hunter2-secret' });
  const { page } = ui;
  await expect(page.getByRole('group', { name: 'Variables' })).toContainText('No value for area');
  await ui.button('Set Variables…').click();
  await expect(page.getByLabel('kind', { exact: true })).toHaveAttribute('placeholder', 'paid');
  await ui.expectAccessible();
  expect(await page.content()).not.toContain('hunter2');
  await page.getByLabel('area', { exact: true }).fill('eu');
  await page.keyboard.press('Enter');
  await expect(ui.message).toContainText('eu.paid');
  await expect(page.getByRole('dialog')).toBeHidden();
  await ui.menu('editVariables');
  await expect(page.getByLabel('area', { exact: true })).toHaveValue('eu');
  await page.getByLabel('kind', { exact: true }).fill('lost');
  await ui.button('Apply').click();
  await ui.chooseTarget(/Sandbox/);
  await ui.publish();
  await ui.expectAcks('Subject', ['eu.lost']);
});
