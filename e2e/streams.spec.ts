import { connect } from 'nats';
import { example, exampleText, expect, test, type Bench } from './support/bench';
import { jobText } from './support/jobs';

const table = (bench: Bench, name: string) => bench.page.getByRole('table', { name, exact: true });
const rows = (bench: Bench, name: string) => table(bench, name).getByRole('rowgroup').getByRole('row');
const why = (bench: Bench) => bench.page.getByRole('region', { name: 'Why' });
const field = (bench: Bench, name: string) => bench.page.getByLabel(name, { exact: true });
const dialog = (bench: Bench) => bench.page.getByRole('dialog');
const clipboard = (bench: Bench) => bench.app.evaluate(({ clipboard }) => clipboard.readText());

async function sandboxAction(bench: Bench, name: string) {
  await bench.button('Sandbox actions').click();
  await bench.page.getByRole('menuitem', { name }).click();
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
  const bench = await launch(file('job.conf', job.replace('orders.eu.created', 'order.created')));
  await bench.publish();
  await bench.button('Show Why').click();
  await expect(why(bench).locator('mark')).toHaveText(['order', 'orders']);
  await expect(why(bench)).toContainText('1 row repeats an earlier id');
  await expect(rows(bench, 'Bindings').nth(1)).toHaveText(/orders\.us\.created1REALorders\.>/);
  await bench.button('Copy the command').click();
  await expect
    .poll(() => clipboard(bench))
    .toContain("nats stream add ORDER --subjects='order.>' --defaults --server=");
  await expect(bench.button('Add This Stream to the Sandbox')).toBeHidden();
  await bench.expectAccessible();

  await field(bench, 'Test a subject').fill('orders.any');
  await expect(why(bench)).toContainText('By its pattern orders.>. Its duplicate window is 2m.');
  await field(bench, 'Test a subject').fill('a b');
  await expect(why(bench)).toContainText('holds a space');
  expect((await manager.streams.info('REAL')).state.messages).toBe(0);
});

test('an unbound subject of the example is given a stream on the sandbox', async ({ launch }) => {
  const bench = await launch(example('wrong-binding.conf'));
  await bench.button('Check Bindings').click();
  await expect(bench.page.getByText('3 of 5 subjects unbound')).toBeVisible();
  await bench.button('Add This Stream to the Sandbox').click();
  await expect(bench.page.getByText('2 of 5 subjects unbound')).toBeVisible();
  expect(await bench.text()).toContain('subjects = ["order.>"]');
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
  const bench = await launch(file('job.conf', job));
  await bench.tab('Bindings');
  await expect(bench.page.getByText('Bindings not checked')).toBeVisible();
  await bench.tab('Streams');
  await bench.button('Connect and List Streams').click();
  const stored = rows(bench, 'Stored messages');
  await expect(stored.first()).toContainText('id-1{"n":1}');
  await expect(bench.button('Sandbox actions')).toBeHidden();

  await field(bench, 'Follow').check();
  await expect(stored.last()).toContainText('id-300');
  await send('orders.rare', 301);
  await expect(stored.last()).toContainText('id-301');
  await field(bench, 'From').fill('150');
  await field(bench, 'Subject filter').fill('*.rare');
  await expect(stored).toHaveText([/id-200/, /id-300/, /id-301/]);
  await stored.first().click();
  await expect(bench.page.getByRole('region', { name: 'Stored message' })).toContainText('"n": 200');
  await bench.expectAccessible();
  await bench.button('Add to Job').click();
  await expect.poll(() => bench.text()).toContain(`["orders.rare", "id-301", null, "${btoa('{"n":301}')}"]`);

  await bench.page.getByRole('radio', { name: 'Details' }).click();
  await expect(table(bench, 'Consumers').getByRole('cell')).toHaveText(['worker', '', '301', '0']);
  await bench.expectAccessible();
  expect((await manager.streams.info('REAL')).state).toMatchObject({ messages: 301, consumer_count: 1 });
});

test('sandbox streams are created, edited, purged and deleted, and Verify tells what is gone', async ({
  launch,
}) => {
  const bench = await launch(example('native-mode.conf'));
  await bench.tab('Streams');
  await bench.button('New Stream').click();
  await field(bench, 'Name').fill('RETURNS');
  await field(bench, 'Subjects').fill('orders.returned');
  await bench.button('Create').click();
  await expect(dialog(bench)).toContainText('overlaps a subject of ORDERS');
  await bench.expectAccessible();
  await field(bench, 'Subjects').fill('returns.>');
  await bench.button('Create').click();
  await expect(rows(bench, 'Streams')).toHaveText(['ORDERS0', 'RETURNS0']);
  await sandboxAction(bench, 'Delete Stream');
  await expect(rows(bench, 'Streams')).toHaveText(['ORDERS0']);
  await sandboxAction(bench, 'Edit Stream…');
  await field(bench, 'Max messages').fill('4');
  await bench.button('Apply').click();
  await expect.poll(() => bench.text()).toContain('ORDERS { subjects = ["orders.>"], max_msgs = 4 }');

  await bench.publish();
  await bench.button('Verify').click();
  await expect(dialog(bench)).toContainText('No mismatch: 5 matched, 1 gone.');
  await bench.expectAccessible();
  await bench.button('Close').click();
  await bench.tab('Streams');
  await expect(rows(bench, 'Stored messages')).toHaveCount(4);
  await sandboxAction(bench, 'Purge Stream');
  await expect(bench.page.getByText('No messages')).toBeVisible();
  await bench.menu('verify');
  await expect(dialog(bench)).toContainText('0 matched, 6 gone.');
});

test("a server's streams are copied to the sandbox, which the copied command reaches", async ({
  launch,
  server,
  file,
}) => {
  const { job, manager } = await realServer(server, { max_age: 90e9, discard: 'new', max_bytes: 2 ** 28 });
  await manager.streams.add({ name: 'COPY', mirror: { name: 'REAL' } });
  const bench = await launch(file('job.conf', job));
  await bench.menu('copyStreams');
  await bench.button('Copy Streams').click();
  await expect(rows(bench, 'Streams')).toHaveText(['COPY0', 'REAL0']);
  await bench.publish();
  await bench.expectAcks('Stream', Array(6).fill('REAL'));
  expect((await manager.streams.info('REAL')).state.messages).toBe(0);

  await bench.menu('copySandboxCommand');
  await expect.poll(() => clipboard(bench)).toContain('NATS_URL');
  const [, token, servers] = /\/\/(\w+)@([\d.:]+)/.exec(await clipboard(bench));
  const sandbox = await (await connect({ servers, token, reconnect: false })).jetstreamManager();
  expect((await sandbox.streams.info('REAL')).config).toMatchObject({
    max_age: 90e9,
    discard: 'new',
    max_bytes: -1,
  });
});

test('a job that declares no stream has none until a run makes one', async ({ launch, file }) => {
  const bench = await launch(file('job.conf', jobText()));
  await bench.chooseTarget(/Sandbox/);
  await bench.tab('Streams');
  await expect(bench.page.getByText('No streams', { exact: true })).toBeVisible();
  await bench.publish();
  await bench.tab('Streams');
  await expect(rows(bench, 'Streams')).toHaveText(['SANDBOX1']);
  await bench.button('Add to Job').click();
  await expect.poll(async () => (await bench.text()).match(/fields = \[1\]/g)).toHaveLength(2);
  await bench.tab('Bindings');
  await expect(why(bench)).toContainText('auto-created: binding not tested');
});
