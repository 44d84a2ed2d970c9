import { example, expect, test, type AppWindow } from '../support/app-window';
import { RowsGrid } from '../support/grid';
import { jobText, ordersStream } from '../support/jobs';
import { nativeJob } from '../support/native-job';

const field = (ui: AppWindow, name: string) => ui.message.getByRole('textbox', { name, exact: true });
const sends = (ui: AppWindow) => ui.message.getByRole('list', { name: 'Sends' }).getByRole('listitem');
const payload = (ui: AppWindow) => ui.message.locator('.payload-editor');

async function typePayload(ui: AppWindow, text: string) {
  await payload(ui).click();
  await ui.page.keyboard.press('ControlOrMeta+A');
  await ui.page.keyboard.insertText(text);
}

async function send(ui: AppWindow, ack: string) {
  await ui.button('Send').click();
  await expect(sends(ui).first()).toContainText(ack);
}

async function paste(ui: AppWindow, text: string) {
  await ui.app.evaluate(({ clipboard }, copied) => clipboard.writeText(copied), text);
  await ui.page.keyboard.press('ControlOrMeta+V');
}

test('from a first launch a message is tweaked, sent again and restored, and the switch outlasts a restart', async ({
  launch,
}) => {
  const ui = await launch();
  await typePayload(ui, '{"mine":1}');
  await send(ui, 'stored ORDERS #1');
  expect(await ui.text()).toContain(btoa('{"mine":1}'));

  await field(ui, 'Headers').fill('shop: till\nTrace: a b');
  await typePayload(ui, '{"mine":2}');
  await send(ui, 'stored ORDERS #2');
  expect(await ui.text()).toMatch(/shop = "till", Trace = "a b"/);

  await ui.button('1 earlier').click();
  await sends(ui).last().getByRole('button', { name: 'Restore' }).click();
  await expect(payload(ui)).toHaveText('{"mine":1}');
  await expect(field(ui, 'Headers')).toHaveValue('shop: web');
  await ui.expectAccessible();
  await ui.menu('undo');
  await expect(payload(ui)).toHaveText('{"mine":2}');

  await ui.message.getByRole('checkbox', { name: 'New id each time' }).click();
  await send(ui, 'stored ORDERS #3');
  await send(ui, 'duplicate ORDERS #3');
  await ui.end();

  const again = await launch();
  await expect(payload(again)).toHaveText('{"mine":2}');
  await expect(again.message.getByRole('checkbox', { name: 'New id each time' })).not.toBeChecked();
});

test('a subject is completed from the streams, and its landing is shown as it is typed', async ({
  launch,
}) => {
  const ui = await launch(example('native-mode.conf'));
  await expect(ui.page.getByText('Connected', { exact: true })).toBeVisible();
  await field(ui, 'Subject').fill('or');
  await expect(ui.message).toContainText('No stream takes it');
  await expect(ui.message.getByRole('option')).toHaveText(['orders.']);
  await ui.expectAccessible();
  for (const key of ['ArrowDown', 'Enter', 'x']) await ui.page.keyboard.press(key);
  await expect(ui.message).toContainText('Lands in ORDERS');
  await ui.page.keyboard.press('F9');
  await ui.expectAcks('Subject', ['orders.x']);
});

test('typing that the job cannot take stays with its reason, and nothing is sent', async ({ launch }) => {
  const ui = await launch(example('native-mode.conf'));
  const before = await ui.text();
  await field(ui, 'Headers').fill('no colon');
  await ui.button('Send').click();
  await expect(ui.message).toContainText('as Name: value');
  await expect(ui.notices).toContainText('nothing was done');
  await field(ui, 'Headers').press('Escape');
  expect(await ui.text()).toBe(before);

  await typePayload(ui, '{"a":1,}');
  await expect(ui.message).toContainText('This is not valid JSON');
  await typePayload(ui, '{"a":9007199254740993}');
  await ui.button('Format the JSON').click();
  await ui.message.getByRole('radio', { name: 'Hex' }).click();
  await expect.poll(() => ui.text()).toContain(btoa('{\n  "a": 9007199254740993\n}'));
  await typePayload(ui, '00 ff');
  await send(ui, '2 bytes');
  expect(await ui.text()).toContain('"AP8="');
});

test('in JSON mode the payload edits the fields that changed, and a computed part leads to its source', async ({
  launch,
  file,
}) => {
  const job = jobText({ fields: 'n = bigint, note = string', rows: ['[1, "${who:me}"]'] });
  const ui = await launch(file('json.conf', job));
  await typePayload(ui, '{"m": 2, "note": "me"}');
  await field(ui, 'Subject').click();
  await expect(ui.message).toContainText('The schema has no field "m"');
  await typePayload(ui, '{"n": 9007199254740993, "note": "me"}');
  await field(ui, 'Subject').fill('c.d');
  await ui.page.keyboard.press('Enter');
  await expect.poll(() => ui.text()).toBe(job.replace('[1,', '[9007199254740993,').replace('a.b', 'c.d'));

  await ui.drop(
    file('native.conf', nativeJob([['a.b', 'x', 'y']], { bench: 'columns { id = "{{uuid}}" }' })),
  );
  await ui.button('computed by a template').click();
  await expect(field(ui, 'Id')).toBeHidden();
  await ui.page.keyboard.press('Delete');
  await expect.poll(() => ui.text()).toContain('columns { id =  }');
});

test('a pasted nats pub command starts a job that keeps its payload as text and is SeaTunnel-exact', async ({
  launch,
}) => {
  const ui = await launch();
  await ui.menu('newJob');
  await ui.button('Start with Messages').focus();
  await paste(ui, `nats pub orders.eu 'für ☕' -H Nats-Msg-Id:a-1 -H Shop:web`);
  await expect(field(ui, 'Id')).toHaveValue('a-1');
  await new RowsGrid(ui).click(1, 'id');
  await paste(ui, 'nats pub orders.us second');
  await expect(field(ui, 'Subject')).toHaveValue('orders.us');
  await typePayload(ui, 'third');
  await send(ui, 'stored SANDBOX #1');
  expect(await ui.text()).toMatch(/"für ☕"[^]*"third"/);
  await expect(ui.page.getByText('SeaTunnel-exact', { exact: true })).toBeVisible();
});

test('a typed payload shows a misfit at its field, and is followed beside the acks and opened again decoded', async ({
  launch,
  file,
}) => {
  file('order.proto', 'syntax = "proto3"; message Order { int64 id = 1; }');
  const bench = `payload { format = protobuf, schema = "order.proto" }, ${ordersStream}`;
  const ui = await launch(file('typed.conf', nativeJob([['orders.eu', 'a', '{}']], { bench })));
  await ui.chooseTarget(/Sandbox/);
  await ui.tab('Streams');
  await ui.button('Follow beside the acks').click();
  await typePayload(ui, '{"id": 1, "idd": 2}');
  await expect(ui.message).toContainText('does not fit Order at "idd": unknown field');
  await expect(payload(ui).locator('.squiggly-error')).toBeVisible();
  await typePayload(ui, '{"id": 9007199254740993}');
  await send(ui, 'stored ORDERS #1');
  await ui.expectAcks('Outcome', ['stored']);

  await ui.page
    .getByRole('region', { name: 'Following ORDERS' })
    .getByText('{"id":"9007199254740993"}')
    .click();
  const stored = ui.page.getByRole('region', { name: 'Stored message' });
  await expect(stored).toContainText('"id": "9007199254740993"');
  await ui.button('Open in Composer').click();
  await expect(ui.message).toContainText('row 2');
  await expect(payload(ui)).toHaveText('{"id":"9007199254740993"}');
  await ui.message.getByRole('radio', { name: 'Hex' }).click();
  await expect(ui.message).toContainText('08 81 80 80 80 80 80 80');
});

test('a renamed column is followed through the query that turns its text into bytes', async ({
  launch,
  file,
}) => {
  const ui = await launch(file('empty.conf', ''));
  const rows = new RowsGrid(ui);
  await ui.button('Start with Messages').click();
  for (const [column, to] of [
    ['payload', 'my body'],
    ['id', 'key'],
  ]) {
    await rows.heading(column).dblclick();
    await ui.page.getByRole('textbox', { name: 'Name', exact: true }).fill(to);
    await rows.press('Enter');
    await expect(rows.heading(to)).toBeVisible();
  }
  await expect(field(ui, 'Id')).toHaveValue('event-1');
  await send(ui, 'Hello');
});
