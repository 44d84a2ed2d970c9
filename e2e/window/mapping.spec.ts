import { readFileSync } from 'node:fs';
import { example, expect, test, type AppWindow } from '../support/app-window';
import { jobText } from '../support/jobs';

const part = (ui: AppWindow, name: string) => ui.page.getByRole('group', { name, exact: true });
const wire = (ui: AppWindow, ends: string) => ui.page.locator(`[data-wire="${ends}"]`);
const radio = (ui: AppWindow, name: string, within = ui.page.getByRole('tabpanel', { name: 'Mapping' })) =>
  within.getByRole('radio', { name });

async function choose(ui: AppWindow, name: string, option: string) {
  await part(ui, name).getByRole('button').click();
  await ui.page.getByRole('option', { name: option }).click();
}

test('the mapping view follows the selected row and says which rule won', async ({ launch }) => {
  const ui = await launch(example('native-mode.conf'));
  await ui.tab('Mapping');
  await expect(part(ui, 'Subject')).toContainText('The field wins');
  await expect(ui.page.locator('[data-end="field:route"]')).toContainText('orders.eu.created');
  await expect(wire(ui, 'field:route subject')).toHaveAttribute('data-state', 'live');
  await expect(wire(ui, 'subject-option subject')).toHaveAttribute('data-state', 'idle');
  await ui.expectAccessible();

  for (let row = 2; row <= 4; row++) await ui.button('Next row').click();
  await expect(part(ui, 'Subject')).toContainText('the fallback wins');
  await expect(wire(ui, 'subject-option subject')).toHaveAttribute('data-state', 'live');
  await expect(ui.message).toContainText('orders.unrouted');

  const before = await ui.text();
  await ui.page.getByRole('textbox', { name: 'Fallback subject' }).fill('orders.other');
  await ui.page.keyboard.press('Enter');
  await expect(ui.message).toContainText('orders.other');
  expect(await ui.text()).toBe(before.replace('orders.unrouted', 'orders.other'));

  await ui.page.getByRole('checkbox', { name: 'Row-kind header' }).click();
  await expect(ui.message).not.toContainText('x-seatunnel-row-kind');
  await expect(wire(ui, 'row-kind headers')).toHaveCount(0);
  await ui.menu('undo');
  await expect(ui.message).toContainText('x-seatunnel-row-kind: INSERT');

  await ui.typeAtEnd('\n}}');
  await expect(ui.page.getByText('cannot be changed')).toBeVisible();
  await expect(radio(ui, 'JSON')).toBeDisabled();
});

test('a JSON job becomes a native one without typing in its text', async ({ launch, file }) => {
  const fields = 'route = string, ref = string, body = bytes';
  const rows = ['["shop.eu", "m-1", "aGk="]', '["shop.us", " ", "aGk="]', '["shop.eu", "m-1", "aGk="]'];
  const ui = await launch(file('shop.conf', jobText({ fields, rows })));
  await ui.tab('Mapping');
  await expect(part(ui, 'Data')).toContainText('The whole row');

  await radio(ui, 'Native').click();
  await expect(part(ui, 'Data')).toContainText('Choose a bytes field');
  await ui.page.locator('[data-end="field:body"] [draggable]').dragTo(part(ui, 'Data'));
  await expect(part(ui, 'Data')).toContainText('byte for byte');
  await choose(ui, 'Subject', 'route');
  // A card's height changes with its verdict, which moves the cards below it.
  await expect(part(ui, 'Subject')).toContainText('The field wins');
  await choose(ui, 'Id', 'ref');
  await expect(wire(ui, 'field:ref id')).toHaveAttribute('data-state', 'live');
  await choose(ui, 'Headers', 'New field');
  await expect(wire(ui, 'field:headers headers')).toHaveCount(1);
  await ui.button('Next row').click();
  await expect(part(ui, 'Id')).toContainText('Blank id dropped');

  await ui.chooseTarget(/Sandbox/);
  await ui.publish();
  await ui.expectAcks('Subject', ['shop.eu', 'shop.us', 'shop.eu']);
  await ui.expectAcks('Outcome', ['stored', 'stored', 'duplicate']);
});

test('an empty file gets a native job that runs as it is', async ({ launch, file }) => {
  const ui = await launch(file('empty.conf', ''));
  await ui.tab('Mapping');
  await ui.button('Start a Native Mapping').click();
  await expect(ui.message).toContainText('event-1');
  await ui.publish();
  await ui.expectAcks('Outcome', ['stored']);
});

test('a mapping that names no field shows as skipped, and null data as broken', async ({ launch, file }) => {
  const ui = await launch(
    file(
      'slip.conf',
      jobText({
        fields: 'data = bytes',
        rows: ['[null]'],
        sink: 'format = native, subject = s, native_format_fields { data = data, id = ref }',
      }),
    ),
  );
  await ui.tab('Mapping');
  await expect(part(ui, 'Id')).toContainText('Skipped: there is no field “ref”');
  await expect(wire(ui, 'field:data data')).toHaveAttribute('data-state', 'broken');
  await expect(ui.message).toContainText('is null');
  await ui.expectAccessible();
});

test('the message panel shows a payload in each way and copies it as a command', async ({ launch }) => {
  const ui = await launch(example('native-mode.conf'));
  const payload = ui.message.locator('.payload-editor, figure');
  await expect(payload).toHaveText('{"total":42.5}');
  await expect(ui.message).toContainText('14 bytes, headers 70');
  await radio(ui, 'Text', ui.message).click();
  await expect(payload).toHaveText('{"total":42.5}');
  await radio(ui, 'Hex', ui.message).click();
  await expect(payload).toContainText('7b 22 74 6f');
  await radio(ui, 'Wire', ui.message).click();
  await expect(payload).toContainText('HPUB orders.eu.created <inbox> 70 84\\r\\n');

  await ui.button('Copy as nats pub').click();
  await expect
    .poll(() => ui.app.evaluate(({ clipboard }) => clipboard.readText()))
    .toBe(
      `nats pub --header=Nats-Msg-Id:evt-1 --header=x-seatunnel-row-kind:INSERT --header=shop:web -- orders.eu.created '{"total":42.5}'`,
    );
});

test('a secret from the environment reaches neither the mapping view nor the message', async ({
  launch,
  file,
}) => {
  const text = jobText({
    fields: 'note = string',
    rows: ['[${NATS_TOKEN}]'],
    sink: 'subject = s, token = ${NATS_TOKEN}',
  });
  const ui = await launch(file('secret.conf', text), { NATS_TOKEN: 'hunter2' });
  await ui.tab('Mapping');
  await expect(ui.page.locator('[data-end="field:note"]')).toContainText('******');
  await expect(ui.message).toContainText('holds a secret');
  expect(await ui.page.content()).not.toContain('hunter2');
});

test('a computed column flows like a field, and is written in by the export', async ({ launch, file }) => {
  const ui = await launch(file('computed.conf', jobText({ rest: 'bench { columns { tag = "n-{{.n}}" } }' })));
  await ui.tab('Mapping');
  await expect(ui.page.locator('[data-end="field:tag"]')).toContainText('n-1');
  const plain = file('plain.conf', '');
  await ui.pickInFileDialog(plain);
  await ui.menu('exportPlain');
  await expect.poll(() => readFileSync(plain, 'utf8')).toContain('fields = [1, "n-1"]');
});
