import { readFileSync } from 'node:fs';
import { example, expect, test, type Bench } from './support/bench';
import { jobText } from './support/jobs';

const part = (bench: Bench, name: string) => bench.page.getByRole('group', { name, exact: true });
const wire = (bench: Bench, ends: string) => bench.page.locator(`[data-wire="${ends}"]`);
const radio = (bench: Bench, name: string, within = bench.page.getByRole('tabpanel', { name: 'Mapping' })) =>
  within.getByRole('radio', { name });

async function choose(bench: Bench, name: string, option: string) {
  await part(bench, name).getByRole('button').click();
  await bench.page.getByRole('option', { name: option }).click();
}

test('the mapping view follows the selected row and says which rule won', async ({ launch }) => {
  const bench = await launch(example('native-mode.conf'));
  await bench.tab('Mapping');
  await expect(part(bench, 'Subject')).toContainText('The field wins');
  await expect(bench.page.locator('[data-end="field:route"]')).toContainText('orders.eu.created');
  await expect(wire(bench, 'field:route subject')).toHaveAttribute('data-state', 'live');
  await expect(wire(bench, 'subject-option subject')).toHaveAttribute('data-state', 'idle');
  await bench.expectAccessible();

  for (let row = 2; row <= 4; row++) await bench.button('Next row').click();
  await expect(part(bench, 'Subject')).toContainText('the fallback wins');
  await expect(wire(bench, 'subject-option subject')).toHaveAttribute('data-state', 'live');
  await expect(bench.message).toContainText('orders.unrouted');

  const before = await bench.text();
  await bench.page.getByRole('textbox', { name: 'Fallback subject' }).fill('orders.other');
  await bench.page.keyboard.press('Enter');
  await expect(bench.message).toContainText('orders.other');
  expect(await bench.text()).toBe(before.replace('orders.unrouted', 'orders.other'));

  await bench.page.getByRole('checkbox', { name: 'Row-kind header' }).click();
  await expect(bench.message).not.toContainText('x-seatunnel-row-kind');
  await expect(wire(bench, 'row-kind headers')).toHaveCount(0);
  await bench.menu('undo');
  await expect(bench.message).toContainText('x-seatunnel-row-kind: INSERT');

  await bench.typeAtEnd('\n}}');
  await expect(bench.page.getByText('cannot be changed')).toBeVisible();
  await expect(radio(bench, 'JSON')).toBeDisabled();
});

test('a JSON job becomes a native one without typing in its text', async ({ launch, file }) => {
  const fields = 'route = string, ref = string, body = bytes';
  const rows = ['["shop.eu", "m-1", "aGk="]', '["shop.us", " ", "aGk="]', '["shop.eu", "m-1", "aGk="]'];
  const bench = await launch(file('shop.conf', jobText({ fields, rows })));
  await bench.tab('Mapping');
  await expect(part(bench, 'Data')).toContainText('The whole row');

  await radio(bench, 'Native').click();
  await expect(part(bench, 'Data')).toContainText('Choose a bytes field');
  await bench.page.locator('[data-end="field:body"] [draggable]').dragTo(part(bench, 'Data'));
  await expect(part(bench, 'Data')).toContainText('byte for byte');
  await choose(bench, 'Subject', 'route');
  // A card's height changes with its verdict, which moves the cards below it.
  await expect(part(bench, 'Subject')).toContainText('The field wins');
  await choose(bench, 'Id', 'ref');
  await expect(wire(bench, 'field:ref id')).toHaveAttribute('data-state', 'live');
  await choose(bench, 'Headers', 'New field');
  await expect(wire(bench, 'field:headers headers')).toHaveCount(1);
  await bench.button('Next row').click();
  await expect(part(bench, 'Id')).toContainText('Blank id dropped');

  await bench.chooseTarget(/Sandbox/);
  await bench.publish();
  await bench.expectAcks('Subject', ['shop.eu', 'shop.us', 'shop.eu']);
  await bench.expectAcks('Outcome', ['stored', 'stored', 'duplicate']);
});

test('an empty file gets a native job that runs as it is', async ({ launch, file }) => {
  const bench = await launch(file('empty.conf', ''));
  await bench.tab('Mapping');
  await bench.button('Start a Native Mapping').click();
  await expect(bench.message).toContainText('event-1');
  await bench.publish();
  await bench.expectAcks('Outcome', ['stored']);
});

test('a mapping that names no field shows as skipped, and null data as broken', async ({ launch, file }) => {
  const bench = await launch(
    file(
      'slip.conf',
      jobText({
        fields: 'data = bytes',
        rows: ['[null]'],
        sink: 'format = native, subject = s, native_format_fields { data = data, id = ref }',
      }),
    ),
  );
  await bench.tab('Mapping');
  await expect(part(bench, 'Id')).toContainText('Skipped: there is no field “ref”');
  await expect(wire(bench, 'field:data data')).toHaveAttribute('data-state', 'broken');
  await expect(bench.message).toContainText('is null');
  await bench.expectAccessible();
});

test('the message panel shows a payload in each way and copies it as a command', async ({ launch }) => {
  const bench = await launch(example('native-mode.conf'));
  const payload = bench.message.getByRole('figure');
  await expect(payload).toContainText('"total": 42.5');
  await expect(bench.message).toContainText('14 bytes + 70 of headers');
  await radio(bench, 'Text', bench.message).click();
  await expect(payload).toHaveText('{"total":42.5}');
  await radio(bench, 'Hex', bench.message).click();
  await expect(payload).toContainText('7b 22 74 6f');
  await radio(bench, 'Wire', bench.message).click();
  await expect(payload).toContainText('HPUB orders.eu.created <inbox> 70 84\\r\\n');

  await bench.button('Copy as nats pub').click();
  await expect
    .poll(() => bench.app.evaluate(({ clipboard }) => clipboard.readText()))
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
  const bench = await launch(file('secret.conf', text), { NATS_TOKEN: 'hunter2' });
  await bench.tab('Mapping');
  await expect(bench.page.locator('[data-end="field:note"]')).toContainText('******');
  await expect(bench.message).toContainText('holds a secret');
  expect(await bench.page.content()).not.toContain('hunter2');
});

test('a computed column flows like a field, and is written in by the export', async ({ launch, file }) => {
  const bench = await launch(
    file('computed.conf', jobText({ rest: 'bench { columns { tag = "n-{{.n}}" } }' })),
  );
  await bench.tab('Mapping');
  await expect(bench.page.locator('[data-end="field:tag"]')).toContainText('n-1');
  const plain = file('plain.conf', '');
  await bench.pickInFileDialog(plain);
  await bench.menu('exportPlain');
  await expect.poll(() => readFileSync(plain, 'utf8')).toContain('fields = [1, "n-1"]');
});
