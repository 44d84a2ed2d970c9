import { example, expect, test } from './support/bench';

test('the bridge example shows its records and messages, and publishes them to the sandbox', async ({
  launch,
}) => {
  const bench = await launch(example('kinesis-bridge.yaml'));
  const { page } = bench;
  await expect(page.locator('.job-editor [data-mode-id=yaml], .job-editor[data-mode-id=yaml]')).toHaveCount(
    1,
  );
  await expect(bench.message).toContainText('orders.eu.placed');
  await expect(bench.message).toContainText('Kinesis-Arrival-Timestamp: 2031-05-09 08:30:15.25 +0000 UTC');

  const text = await bench.text();
  await page.getByRole('gridcell', { name: 'A-1003', exact: true }).click();
  await expect(page.getByRole('columnheader', { name: 'Kind' })).toBeHidden();
  await expect(bench.message).toContainText('goes to the dlq. Its data is not JSON.');
  await page.keyboard.press('Delete');
  await bench.menu('checkBindings');
  await expect(page.getByRole('table', { name: 'Bindings' })).toContainText(
    /orders\.dlq\.shardId-0{12}2SANDBOX/,
  );
  await bench.publish();
  await bench.tab('Acks');
  await bench.expectAcks('Sequence', ['1', '2', '3', '4', '5', '1']);
  expect(await bench.text()).toBe(text);
  await bench.expectAccessible();
});

test('a config is checked as it is typed, and tried on records that the user chooses', async ({
  launch,
  file,
}) => {
  const bench = await launch(file('bridge.yaml', 'kinesis:\n  clicks:\n  orders:\n'));
  await bench.pickInFileDialog(example('kinesis-bridge.records.json'));
  await bench.button('Choose Records').click();
  await bench.page.getByRole('button', { name: /Stream$/ }).click();
  await bench.page.getByRole('option', { name: 'orders' }).click();
  await bench.page.getByRole('textbox', { name: 'Shard' }).fill('shardId-000000000007');
  await expect(bench.message).toContainText('orders.shardId-000000000007.A-1001');

  await bench.typeAtEnd('    encoding: xml');
  await bench.tab('Problems');
  await expect(bench.page.getByRole('tabpanel', { name: /Problems/ })).toContainText(
    'encoding is one of bytes, json',
  );
});
