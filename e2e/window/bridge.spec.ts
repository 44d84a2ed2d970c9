import { example, expect, test } from '../support/app-window';

test('the bridge example shows its records and messages, and publishes them to the sandbox', async ({
  launch,
}) => {
  const ui = await launch(example('kinesis-bridge.yaml'));
  const { page } = ui;
  await expect(page.locator('.job-editor [data-mode-id=yaml], .job-editor[data-mode-id=yaml]')).toHaveCount(
    1,
  );
  await expect(ui.message).toContainText('orders.eu.placed');
  await expect(ui.message).toContainText('Kinesis-Arrival-Timestamp: 2031-05-09 08:30:15.25 +0000 UTC');

  const text = await ui.text();
  await page.getByRole('gridcell', { name: 'A-1003', exact: true }).click();
  await expect(page.getByRole('columnheader', { name: 'Kind' })).toBeHidden();
  await expect(ui.message).toContainText('goes to the dlq. Its data is not JSON.');
  await page.keyboard.press('Delete');
  await ui.menu('checkBindings');
  await ui.showBindingTable();
  await expect(page.getByRole('table', { name: 'Bindings' })).toContainText(
    /orders\.dlq\.shardId-0{12}2SANDBOX/,
  );
  await ui.publish();
  await ui.tab('Acks');
  await ui.expectAcks('Sequence', ['1', '2', '3', '4', '5', '1']);
  expect(await ui.text()).toBe(text);
  await ui.expectAccessible();
});

test('a config is checked as it is typed, and tried on records that the user chooses', async ({
  launch,
  file,
}) => {
  const ui = await launch(file('bridge.yaml', 'kinesis:\n  clicks:\n  orders:\n'));
  await ui.pickInFileDialog(example('kinesis-bridge.records.json'));
  await ui.button('Choose Records').click();
  await ui.page.getByRole('button', { name: /Stream$/ }).click();
  await ui.page.getByRole('option', { name: 'orders' }).click();
  await ui.page.getByRole('textbox', { name: 'Shard' }).fill('shardId-000000000007');
  await expect(ui.message).toContainText('orders.shardId-000000000007.A-1001');

  await ui.typeAtEnd('    encoding: xml');
  await ui.tab('Problems');
  await expect(ui.page.getByRole('tabpanel', { name: /Problems/ })).toContainText(
    'encoding is one of bytes, json',
  );
});
