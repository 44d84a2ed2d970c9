import { connect } from 'nats';
import { example, exampleText, expect, test } from '../support/app-window';
import { RowsGrid } from '../support/grid';

test('an edited cell is published, stored once, and a duplicate the second time', async ({
  launch,
  server,
}) => {
  const { tcpUrl, wsUrl } = await server();
  const client = await connect({ servers: tcpUrl });
  const { streams } = await client.jetstreamManager();
  await streams.add({ name: 'ORDERS', subjects: ['orders.>'], duplicate_window: 600e9 });

  const ui = await launch(example('native-mode.conf'));
  const rows = new RowsGrid(ui);
  await rows.type(2, 'body', '{"total":7}');
  await expect(ui.message).toContainText('evt-3');
  const edited = exampleText('native-mode.conf').replace('eyJ0b3RhbCI6MTE4fQ==', btoa('{"total":7}'));
  await expect.poll(() => ui.text()).toBe(edited);

  const publishTwice = async () => {
    await ui.publish();
    await ui.expectAcks('Sequence', ['1', '2', '3', '4', '3', '5']);
    await rows.expectColumn('Last ack', [
      'stored #1',
      'stored #2',
      'stored #3',
      'stored #4',
      'duplicate #3',
      'stored #5',
    ]);
    await ui.publish();
    await ui.expectAcks('Outcome', Array(6).fill('duplicate'));
    await rows.expectColumn(
      'Last ack',
      [1, 2, 3, 4, 3, 5].map((seq) => `duplicate #${seq}`),
    );
  };
  await publishTwice();

  // The same again on a server of the test's own, which another client can read.
  await ui.focusEditor();
  await ui.page.keyboard.press('ControlOrMeta+A');
  await ui.app.evaluate(
    ({ clipboard }, text) => clipboard.writeText(text),
    edited.replace('nats://127.0.0.1:4222', wsUrl),
  );
  await ui.page.keyboard.press('ControlOrMeta+V');
  await ui.chooseTarget(new RegExp(new URL(wsUrl).port));
  await publishTwice();

  const stored = await Promise.all([1, 2, 3, 4, 5].map((seq) => streams.getMessage('ORDERS', { seq })));
  expect(
    stored.map((message) => [message.subject, message.header.get('Nats-Msg-Id'), message.string()]),
  ).toEqual([
    ['orders.eu.created', 'evt-1', '{"total":42.5}'],
    ['orders.us.created', 'evt-2', '{"total":7}'],
    ['orders.eu.paid', 'evt-3', '{"by":"card"}'],
    ['orders.unrouted', 'evt-4', '{"total":7.2}'],
    ['orders.eu.shipped', 'evt-5', '{"parcels":2}'],
  ]);
  expect((await streams.info('ORDERS')).state.messages).toBe(5);
  await client.close();
});
