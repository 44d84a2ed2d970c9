import { connect, headers } from 'nats';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, type AppWindow } from '../support/app-window';
import { RowsGrid } from '../support/grid';
import { generatedJob, jobText, ordersStream } from '../support/jobs';
import { nativeJob } from '../support/native-job';
import { addStream, messagesIn } from '../support/streams';

const two = [
  ['orders.a', 'm-1', 'x'],
  ['orders.b', 'm-2', 'y'],
];
const target = (ui: AppWindow) => ui.page.getByRole('button', { name: /Target$/ });

async function act(ui: AppWindow, name: string) {
  await ui.button('Actions').click();
  await ui.page.getByRole('menuitem', { name }).click();
}

test('a resend and a resume are attempts of one run, with one set of totals', async ({
  launch,
  file,
  server,
}) => {
  const { tcpUrl } = await server();
  const streams = await addStream(tcpUrl);
  const rows = ['orders.a', 'lost.b', 'orders.c', 'orders.d'].map((subject) => [subject, null, 'x']);
  const ui = await launch(file('job.conf', nativeJob(rows, { sink: `url = "${tcpUrl}"` })));
  await ui.publish();
  await ui.expectAcks('Outcome', ['stored', 'failed', 'unsent', 'unsent']);
  await expect(ui.page.getByRole('group', { name: 'Acking server' })).toHaveText(`From ${tcpUrl}`);

  const grid = new RowsGrid(ui);
  await grid.type(1, 'data', 'changed');
  await act(ui, 'Resend Failed Rows');
  await expect(ui.notices).toContainText('Row 1 has changed since it was stored');
  await ui.menu('undo');
  await grid.type(2, 'subject', 'orders.b');
  await act(ui, 'Resend Failed Rows');
  await ui.expectAcks('Outcome', ['stored', 'stored', 'unsent', 'unsent']);
  await expect(ui.page.getByText('Stopped with 2 rows unsent.')).toBeVisible();
  await ui.button('Resume Run').click();
  await ui.expectAcks('Sequence', ['1', '2', '3', '4']);
  expect(await messagesIn(streams)).toBe(4);
  await expect(ui.page.getByRole('region', { name: 'Runs' }).getByRole('listitem')).toHaveCount(1);
});

test('Resend Selected sends the row of that ack again, under the same run id', async ({ launch, file }) => {
  const ui = await launch(
    file('job.conf', nativeJob(two, { bench: 'repeat = 2, columns { id = "{{run}}-{{row}}" }' })),
  );
  await ui.chooseTarget(/Sandbox/);
  await ui.publish();
  await ui.acks.getByRole('row').nth(3).click();
  await act(ui, 'Resend Selected Rows');
  await ui.expectAcks('Outcome', ['stored', 'stored', 'duplicate', 'stored']);
});

test('a verdict on expectations, bindings or a stream does not outlive what it was about', async ({
  launch,
  file,
  server,
}) => {
  const { tcpUrl } = await server();
  const ui = await launch(
    file('job.conf', nativeJob(two, { sink: `url = "${tcpUrl}"`, bench: 'expect { stored = 2 }' })),
  );
  await ui.button('Check Bindings').click();
  await ui.showBindingTable();
  await expect(ui.page.getByText('2 of 2 subjects unbound')).toBeVisible();
  const streams = await addStream(tcpUrl);
  await ui.publish();
  await ui.tab('Bindings');
  await expect(ui.page.getByText('2 subjects bound')).toBeVisible();

  const expectations = ui.page.getByRole('tab', { name: 'Expectations' });
  await expect(expectations).toContainText('met');
  await ui.typeAtEnd('bench { expect { stored = 3 } }');
  await expect(expectations).not.toContainText('met');

  await ui.tab('Streams');
  const listed = ui.page.getByRole('table', { name: 'Stored messages' });
  await ui.page.getByRole('checkbox', { name: 'Follow' }).check();
  await expect(listed).toContainText('orders.b');
  await streams.purge('ORDERS', { filter: 'orders.b' });
  await expect(listed).not.toContainText('orders.b');
  await expect(listed).toContainText('orders.a');
  await ui.publish();
  await ui.tab('Streams');
  await expect(ui.page.getByRole('checkbox', { name: 'Follow' })).toBeChecked();
});

test('an all-duplicate run explains the window and offers fresh ids, and a double click publishes once', async ({
  launch,
  file,
  server,
}) => {
  const { tcpUrl } = await server();
  const streams = await addStream(tcpUrl, { duplicate_window: 600e9 });
  const ui = await launch(file('job.conf', nativeJob(two, { sink: `url = "${tcpUrl}"` })));
  const publish = await ui.button('Publish').boundingBox();
  await ui.publish();
  // The second click of a double click comes when this small run has already ended.
  await ui.page.mouse.move(publish.x + 20, publish.y + 10);
  await ui.page.mouse.down({ clickCount: 2 });
  await ui.page.mouse.up({ clickCount: 2 });
  await ui.publish();
  await expect(ui.page.getByText('within its duplicate window of 10m')).toBeVisible();
  await ui.button('Publish with Fresh Ids').click();
  await ui.expectAcks('Sequence', ['3', '4']);
  expect(await messagesIn(streams)).toBe(4);
  await expect(ui.page.getByRole('region', { name: 'Runs' }).getByRole('listitem')).toHaveCount(3);
  await ui.button('Verify').click();
  await expect(ui.page.getByRole('dialog')).toContainText('2 matched');
});

test('a guarded server is asked about by the job’s own url, and Reset Sandbox leaves its run alone', async ({
  launch,
  file,
  server,
}) => {
  const { tcpUrl } = await server();
  await addStream(tcpUrl);
  const job = `${generatedJob(100_000).replace('nats://127.0.0.1:4222', tcpUrl)}bench { rate = 50 }`;
  const ui = await launch(file('job.conf', job));
  await ui.menu('connections');
  await ui.page.getByRole('textbox', { name: 'Name' }).fill('Production');
  await ui.page.getByRole('textbox', { name: 'URL' }).fill(tcpUrl.replace('127.0.0.1', 'localhost'));
  await ui.page.getByRole('checkbox', { name: 'Confirm before publishing' }).check();
  await ui.button('Save').click();
  await ui.button('Close').click();

  await ui.button('Publish').click();
  const question = ui.page.getByRole('alertdialog');
  await expect(question).toContainText('Publish to Production');
  await question.getByRole('button', { name: 'Publish' }).click();
  await expect(ui.button('Pause')).toBeVisible();
  await ui.menu('resetSandbox');
  await expect(ui.notices).toContainText('The sandbox was reset');
  await ui.menu('replay');
  await expect(ui.notices).toContainText('under way');
  await expect(ui.page.getByRole('group', { name: 'Run status' })).toContainText('Publishing');
  await expect(target(ui)).toContainText(tcpUrl);
});

test('Run All gives causes, tells stopped from failed, outlasts a restart, and opens runs on the sandbox', async ({
  launch,
  file,
  home,
}) => {
  const folder = dirname(file('a.conf', nativeJob(two)));
  file('b.conf', nativeJob([['lost.a', null, 'x']], { bench: `on_error = continue, ${ordersStream}` }));
  file('c.conf', `${generatedJob(100_000)}bench { rate = 50 }`);
  file('d.conf', nativeJob(two));
  const first = await launch(folder);
  await first.menu('runAll');
  await first.button('Run on Sandbox').click();
  await expect(first.page.getByRole('list', { name: 'Jobs' }).getByRole('listitem').nth(2)).toContainText(
    'running',
  );
  await first.page.getByRole('dialog').getByRole('button', { name: 'Stop' }).click();
  await expect(first.button('Run on Sandbox')).toBeEnabled();
  await first.end();

  const ui = await launch();
  await ui.menu('runAll');
  await expect(ui.page.getByRole('list', { name: 'Jobs' }).getByRole('listitem')).toHaveText([
    /passed.*2 stored/,
    /failed.*Row 1: No stream is bound to the subject "lost.a"/,
    /^stopped/,
    /^skipped/,
  ]);
  await ui.pickInFileDialog(join(home, 'all.csv'));
  await ui.button('Export').click();
  await ui.page.getByRole('menuitem', { name: 'CSV' }).click();
  await expect(ui.notices).toContainText('Exported');
  expect(readFileSync(join(home, 'all.csv'), 'utf8')).toMatch(
    /verdict,cause\r\na.conf.*,passed,\r[^]*b.conf.*,failed,"Row 1: No stream[^]*d.conf.*,stopped,/,
  );
  await ui.page.getByRole('dialog').getByRole('button', { name: 'b.conf' }).click();
  await ui.expectShown('b.conf');
  await ui.expectAcks('Outcome', ['failed']);
  await expect(target(ui)).toContainText('Sandbox');
});

test('Add to Job writes real bytes and never stars, and says what it cannot take', async ({
  launch,
  file,
  server,
}) => {
  const { tcpUrl } = await server({ config: 'authorization { user: u, password: admin }' });
  const login = { user: 'u', pass: 'admin' };
  await addStream(tcpUrl, {}, login);
  const client = await connect({ servers: tcpUrl, reconnect: false, ...login });
  const payload = Buffer.concat([Buffer.from([0xff, 0xfe]), Buffer.from('{"role":"admin"}')]);
  const badHeader = headers();
  badHeader.set('City', 'Zürich');
  await client.jetstream().publish('orders.good', payload);
  await client.jetstream().publish('orders.bad', 'x', { headers: badHeader });
  const text = jobText({
    fields: 'subject = string, headers = "map<string,string>", data = bytes',
    rows: ['["orders.a", null, ""]'],
    sink: 'format = native, username = u, password = ${LOGIN}',
  }).replace('nats://127.0.0.1:4222', tcpUrl);
  const ui = await launch(file('job.conf', text), { LOGIN: 'admin' });
  await ui.tab('Streams');
  await ui.button('Connect and List Streams').click();
  await ui.button('Add to Job').click();
  await expect(ui.notices).toContainText('The header City of message #2');
  await ui.page.getByRole('searchbox', { name: 'Subject filter' }).fill('orders.good');
  await ui.button('Add to Job').click();
  await expect(ui.notices).toContainText('hold a secret of this job');
  await new RowsGrid(ui).expectInText(payload.toString('base64'));

  await ui.menu('newJob');
  await ui.expectShown('Untitled');
  await expect(ui.notices).not.toContainText('City');
});

test('a fixture’s bad rows are all listed, drawn, filtered and found', async ({ launch, file }) => {
  const lines = Array.from(
    { length: 50_000 },
    (_, index) => `${[5, 37_412].includes(index + 1) ? 'oops' : index + 1},name ${index + 1}`,
  );
  file('rows.csv', `n,name\n${lines.join('\n')}\n`);
  const ui = await launch(
    file(
      'job.conf',
      jobText({ fields: 'n = int, name = string', rows: [], rest: 'bench { rows { file = "rows.csv" } }' }),
    ),
  );
  const rows = new RowsGrid(ui);
  await ui.tab('Problems');
  const problems = ui.page.getByRole('list', { name: 'Problems' }).getByRole('button', { name: /bad row/ });
  await expect(problems).toHaveText([/Row 5: .*oops/, /Row 37412: .*oops/]);
  await problems.last().click();
  await expect(rows.row(37_412)).toContainText('oopsname 37412');
  await expect(ui.message).toContainText('row 37,412');

  await ui.page.getByRole('checkbox', { name: 'Only bad rows (2)' }).check();
  await rows.expectColumn('name', ['name 5', 'name 37412']);
  await ui.expectAccessible();
  await rows.click(5, 'name');
  await rows.press('ArrowDown');
  await expect(ui.message).toContainText('row 37,412');

  await rows.press('ControlOrMeta+F');
  await ui.page.getByRole('textbox', { name: 'Find in rows' }).fill('NAME 2024');
  await rows.press('Enter');
  await expect(ui.message).toContainText('row 2,024');
  await rows.press('Enter');
  await expect(ui.message).toContainText('row 20,240');
  await rows.press('ControlOrMeta+G');
  await expect(ui.page.getByRole('textbox', { name: 'Go to row' })).toBeFocused();
  await ui.page.keyboard.type('49999\n');
  await expect(rows.row(49_999)).toBeVisible();

  await rows.paste('1\tx');
  await ui.notices.getByRole('button', { name: 'Copy Rows into the Job…' }).click();
  await expect(ui.page.getByRole('dialog')).toContainText('stays on disk');
});
