import { example, expect, test } from '../support/app-window';
import { nativeJob } from '../support/native-job';
import { addStream, messagesIn } from '../support/streams';

test('a first launch is one click from acks, and the sandbox remembers ids until it is reset', async ({
  launch,
}) => {
  const ui = await launch();
  await expect(ui.page.getByRole('group', { name: 'Connection' })).toContainText(
    /Sandbox.*Connected.*WebSocket/,
  );
  await ui.publish();
  await ui.expectAcks('Sequence', ['1', '2', '3', '4', '3', '5']);
  await ui.expectAcks('Duplicate', ['no', 'no', 'no', 'no', 'yes', 'no']);

  await ui.acks.getByRole('row').nth(5).click();
  await expect(ui.message).toContainText('Duplicate: row 3 stored this id as ORDERS #3.');
  await expect(ui.message).not.toContainText('payloads differ');
  await ui.expectAccessible();
  await ui.message.getByRole('button', { name: 'row 3' }).click();
  await expect(ui.acks.locator('[aria-current] > :first-child')).toHaveText('3');

  await ui.publish();
  await ui.expectAcks('Outcome', Array(6).fill('duplicate'));
  await expect(ui.message).toContainText('row 3 of an earlier run');

  await ui.menu('replay');
  await ui.expectAcks('Duplicate', ['no', 'no', 'no', 'no', 'yes', 'no']);
});

test('steps add up in one table, and a duplicate with other data says that it was dropped', async ({
  launch,
  file,
}) => {
  const rows = [
    ['a.one', 'same', 'first'],
    ['a.two', 'same', 'second'],
  ];
  const ui = await launch(file('steps.conf', nativeJob(rows)));
  await ui.chooseTarget('Sandbox');
  await ui.step();
  await ui.expectAcks('Outcome', ['stored']);
  await ui.page.keyboard.press('F10');
  await ui.expectAcks('Outcome', ['stored', 'duplicate']);
  await expect(ui.message).toContainText('row 1 stored this id');
  await expect(ui.message).toContainText('this row’s data was dropped');
  await expect(ui.page.getByText('auto-created: binding not tested')).toBeVisible();
});

test('a replay in JSON mode explains why everything was stored again', async ({ launch }) => {
  const ui = await launch(example('json-mode.conf'));
  const explanation = ui.page.getByText('JSON mode sends no message ids');
  await ui.publish();
  await expect(explanation).toBeHidden();
  await ui.publish();
  await expect(explanation).toBeVisible();
});

test("a job's own server is left alone until Publish, and its secret stays out of the page", async ({
  launch,
  file,
  server,
}) => {
  const password = 'pw-from-the-environment';
  const nats = await server({ config: `authorization { user: ada, password: "${password}" }` });
  const streams = await addStream(
    nats.tcpUrl,
    { name: 'A', subjects: ['a.>'] },
    { user: 'ada', pass: password },
  );
  const sink = `url = "${nats.tcpUrl}", username = ada, password = \${BENCH_PASSWORD}`;
  const text = nativeJob([['a.b', 'leak', 'x']], { sink }).replace('"leak"', '${BENCH_PASSWORD}');
  const ui = await launch(file('own.conf', text), { BENCH_PASSWORD: password });
  const connection = ui.page.getByRole('group', { name: 'Connection' });
  await expect(connection).toContainText(nats.tcpUrl);
  await expect(connection).toContainText('Not connected');
  await expect(ui.message).toContainText('a.b');
  expect(await ui.page.content()).not.toContain(password);

  await ui.publish();
  await ui.expectAcks('Stream', ['A']);
  await expect(connection).toContainText(/Connected.*TCP/);
  expect(await messagesIn(streams, 'A')).toBe(1);
});

test('the sandbox is offered when the job’s server does not answer', async ({ launch, file, server }) => {
  const gone = await server();
  const ui = await launch(
    file('down.conf', nativeJob([['a.b', 'm-1', 'x']], { sink: `url = "${gone.tcpUrl}"` })),
  );
  // Only now, or the app might take the port for Playwright to connect to.
  await gone.kill();
  await ui.publish();
  await expect(ui.page.getByRole('tabpanel', { name: 'Acks' })).toContainText(gone.tcpUrl);
  await ui.expectAcks('Outcome', ['unsent']);
  await ui.button('Use the Sandbox').click();
  await ui.expectAcks('Outcome', ['stored']);
});

test('a host on another machine is asked about first, and a broken job is not run', async ({
  launch,
  file,
  server,
}) => {
  const url = (await server()).farUrl;
  const sink = `url = "${url.replace('//', '//user:hunter2@')}"`;
  const ui = await launch(file('remote.conf', nativeJob([['a.b', 'm-1', 'x']], { sink })));
  await ui.button('Publish').click();
  const question = ui.page.getByRole('alertdialog');
  await expect(question).toContainText(url);
  await expect(question).not.toContainText('hunter2');
  await ui.expectAccessible();
  await ui.button('Cancel').click();
  await expect(ui.page.getByText('No acks yet')).toBeVisible();

  await ui.typeAtEnd('broken = [');
  await ui.page.keyboard.insertText(':');
  await ui.button('Publish').click();
  await expect(ui.page.getByRole('alert').filter({ hasText: 'The job cannot run. Line' })).toBeVisible();
  await expect(ui.page.getByRole('tab', { name: 'Problems' })).toHaveAttribute('aria-selected', 'true');
});
