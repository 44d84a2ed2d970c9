import { connect } from 'nats';
import { example, exampleText, expect, test, type AppWindow } from '../support/app-window';
import { jobText } from '../support/jobs';

const table = (ui: AppWindow, name: string) => ui.page.getByRole('table', { name, exact: true });
const rows = (ui: AppWindow, name: string) => table(ui, name).getByRole('rowgroup').getByRole('row');
const why = (ui: AppWindow) => ui.page.getByRole('region', { name: 'Why' });
const field = (ui: AppWindow, name: string) => ui.page.getByLabel(name, { exact: true });
const dialog = (ui: AppWindow) => ui.page.getByRole('dialog');
const clipboard = (ui: AppWindow) => ui.app.evaluate(({ clipboard }) => clipboard.readText());

async function sandboxAction(ui: AppWindow, name: string) {
  await ui.button('Sandbox actions').click();
  await ui.page.getByRole('menuitem', { name }).click();
}

/** A server of the user's with a stream on `orders.>`, and the native example pointed at it. */
async function realServer(server, config = {}) {
  const { tcpUrl } = await server({ release: 'current' });
  const client = await connect({ servers: tcpUrl, reconnect: false });
  const manager = await client.jetstreamManager();
  await manager.streams.add({ name: 'REAL', subjects: ['orders.>'], ...config });
  return { client, manager, job: exampleText('native-mode.conf').replace('nats://127.0.0.1:4222', tcpUrl) };
}

test('a publish to order.created shows why it failed within a click', async ({ launch, server, file }) => {
  const { job, manager } = await realServer(server);
  const ui = await launch(file('job.conf', job.replace('orders.eu.created', 'order.created')));
  await ui.publish();
  await ui.button('Show Why').click();
  await expect(why(ui).locator('mark')).toHaveText(['order', 'orders']);
  await expect(why(ui)).toContainText('1 row repeats an earlier id');
  await expect(rows(ui, 'Bindings').nth(1)).toHaveText(/orders\.us\.created1REALorders\.>/);
  await ui.button('Copy the command').click();
  await expect
    .poll(() => clipboard(ui))
    .toContain("nats stream add ORDER --subjects='order.>' --defaults --server=");
  await expect(ui.button('Add This Stream to the Sandbox')).toBeHidden();
  await ui.expectAccessible();

  await field(ui, 'Test a subject').fill('orders.any');
  await expect(why(ui)).toContainText('By its pattern orders.>. Its duplicate window is 2m.');
  await field(ui, 'Test a subject').fill('a b');
  await expect(why(ui)).toContainText('holds a space');
  expect((await manager.streams.info('REAL')).state.messages).toBe(0);
});

test('an unbound subject of the example is given a stream on the sandbox', async ({ launch }) => {
  const ui = await launch(example('wrong-binding.conf'));
  await ui.button('Check Bindings').click();
  await ui.showBindingTable();
  await expect(ui.page.getByText('3 of 5 subjects unbound')).toBeVisible();
  await ui.button('Add This Stream to the Sandbox').click();
  await expect(ui.page.getByText('2 of 5 subjects unbound')).toBeVisible();
  expect(await ui.text()).toContain('subjects = ["order.>"]');
});

test('a real stream is browsed, followed and turned into rows, and stays as it was', async ({
  launch,
  server,
  file,
}) => {
  const { job, client, manager } = await realServer(server, { retention: 'workqueue' });
  await manager.consumers.add('REAL', { durable_name: 'worker', ack_policy: 'explicit' });
  const send = (subject: string, n: number) =>
    client.jetstream().publish(subject, `{"n":${n}}`, { msgID: `id-${n}` });
  for (let n = 1; n <= 300; n++) await send(n % 100 === 0 ? 'orders.rare' : 'orders.new', n);
  const ui = await launch(file('job.conf', job));
  await ui.tab('Bindings');
  await expect(ui.page.getByText('Bindings not checked')).toBeVisible();
  await ui.tab('Streams');
  await ui.button('Connect and List Streams').click();
  const stored = rows(ui, 'Stored messages');
  await expect(stored.first()).toContainText('id-1{"n":1}');
  await expect(ui.button('Sandbox actions')).toBeHidden();

  await field(ui, 'Follow').check();
  await expect(stored.last()).toContainText('id-300');
  await send('orders.rare', 301);
  await expect(stored.last()).toContainText('id-301');
  await field(ui, 'From').fill('150');
  await field(ui, 'Subject filter').fill('*.rare');
  await expect(stored).toHaveText([/id-200/, /id-300/, /id-301/]);
  await stored.first().click();
  await expect(ui.page.getByRole('region', { name: 'Stored message' })).toContainText('"n": 200');
  await ui.expectAccessible();
  await ui.button('Add to Job').click();
  await expect.poll(() => ui.text()).toContain(`["orders.rare", "id-301", null, "${btoa('{"n":301}')}"]`);

  await ui.page.getByRole('radio', { name: 'Details' }).click();
  await expect(table(ui, 'Consumers').getByRole('cell')).toHaveText(['worker', '', '301', '0']);
  await ui.expectAccessible();
  expect((await manager.streams.info('REAL')).state).toMatchObject({ messages: 301, consumer_count: 1 });
});

test('the first message of an empty stream stays open while more arrive', async ({
  launch,
  server,
  file,
}) => {
  const { job, client } = await realServer(server);
  const ui = await launch(file('job.conf', job));
  await ui.tab('Streams');
  await ui.button('Connect and List Streams').click();
  await field(ui, 'Follow').check();
  await client.jetstream().publish('orders.new', 'first');
  await rows(ui, 'Stored messages').first().click();
  await client.jetstream().publish('orders.new', 'second');
  await expect(rows(ui, 'Streams').first().getByRole('cell').last()).toHaveText('2');
  await expect(ui.page.getByRole('region', { name: 'Stored message' })).toContainText('first');
});

test('sandbox streams are created, edited, purged and deleted, and Verify tells what is gone', async ({
  launch,
}) => {
  const ui = await launch(example('native-mode.conf'));
  await ui.tab('Streams');
  await ui.button('New Stream').click();
  await field(ui, 'Name').fill('RETURNS');
  await field(ui, 'Subjects').fill('orders.returned');
  await ui.button('Create').click();
  await expect(dialog(ui)).toContainText('overlaps a subject of ORDERS');
  await ui.expectAccessible();
  await field(ui, 'Subjects').fill('returns.>');
  await ui.button('Create').click();
  await expect(rows(ui, 'Streams')).toHaveText(['ORDERS0', 'RETURNS0']);
  await sandboxAction(ui, 'Delete Stream');
  await expect(rows(ui, 'Streams')).toHaveText(['ORDERS0']);
  await sandboxAction(ui, 'Edit Stream…');
  await field(ui, 'Max messages').fill('4');
  await ui.button('Apply').click();
  await expect.poll(() => ui.text()).toContain('ORDERS { subjects = ["orders.>"], max_msgs = 4 }');

  await ui.publish();
  await ui.button('Verify').click();
  await expect(dialog(ui)).toContainText('No mismatch: 5 matched, 1 gone.');
  await ui.expectAccessible();
  await ui.button('Close').click();
  await ui.tab('Streams');
  await expect(rows(ui, 'Stored messages')).toHaveCount(4);
  await sandboxAction(ui, 'Purge Stream');
  await expect(ui.page.getByText('No messages')).toBeVisible();
  await ui.menu('verify');
  await expect(dialog(ui)).toContainText('0 matched, 6 gone.');
});

test("a server's streams are copied to the sandbox, which the copied command reaches", async ({
  launch,
  server,
  file,
}) => {
  const { job, manager } = await realServer(server, { max_age: 90e9, discard: 'new', max_bytes: 2 ** 28 });
  await manager.streams.add({ name: 'COPY', mirror: { name: 'REAL' } });
  const ui = await launch(file('job.conf', job));
  await ui.menu('copyStreams');
  await ui.button('Copy Streams').click();
  await expect(rows(ui, 'Streams')).toHaveText(['COPY0', 'REAL0']);
  await ui.publish();
  await ui.expectAcks('Stream', Array(6).fill('REAL'));
  expect((await manager.streams.info('REAL')).state.messages).toBe(0);

  await ui.menu('copySandboxCommand');
  await expect.poll(() => clipboard(ui)).toContain('NATS_URL');
  const [, token, servers] = /\/\/(\w+)@([\d.:]+)/.exec(await clipboard(ui));
  const sandbox = await (await connect({ servers, token, reconnect: false })).jetstreamManager();
  expect((await sandbox.streams.info('REAL')).config).toMatchObject({
    max_age: 90e9,
    discard: 'new',
    max_bytes: -1,
  });
});

test('a job that declares no stream has none until a run makes one', async ({ launch, file }) => {
  const ui = await launch(file('job.conf', jobText()));
  await ui.chooseTarget(/Sandbox/);
  await ui.tab('Streams');
  await expect(ui.page.getByText('No streams', { exact: true })).toBeVisible();
  await ui.publish();
  await ui.tab('Streams');
  await expect(rows(ui, 'Streams')).toHaveText(['SANDBOX1']);
  await ui.button('Add to Job').click();
  await expect.poll(async () => (await ui.text()).match(/fields = \[1\]/g)).toHaveLength(2);
  await ui.tab('Bindings');
  await ui.showBindingTable();
  await expect(why(ui)).toContainText('auto-created: binding not tested');
});
