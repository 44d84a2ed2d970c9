import { readFileSync } from 'node:fs';
import { expect, test } from '../support/app-window';
import { RowsGrid } from '../support/grid';
import { jobText } from '../support/jobs';

const job = (bench: string) =>
  jobText({
    fields: 'total = int, at = string',
    rows: ['[21, "one"]', '[5, "two"]'],
    sink: 'subject = "orders.eu"',
    rest: `bench { ${bench} }`,
  });

test('a run is saved with its messages, a change shows beside them, and is ignored or accepted', async ({
  launch,
  file,
}) => {
  const path = file('shop.conf', job('sandbox { streams { ORDERS { subjects = ["orders.>"] } } }'));
  const golden = () => readFileSync(path.replace('.conf', '.ORDERS.jsonl'), 'utf8');
  const ui = await launch(path);
  await ui.chooseTarget('Sandbox');
  await ui.publish();
  await ui.expectAcks('Outcome', ['stored', 'stored']);
  await ui.tab('Expectations');
  await ui.button('Save Run as Expectations').click();
  await ui.button('Include Messages').click();
  await expect.poll(() => ui.text()).toContain('messages = "shop.ORDERS.jsonl"');
  expect(golden()).toContain('{"subject":"orders.eu","json":{"total":21,"at":"one"}}\n');

  await ui.tab('Rows');
  const grid = new RowsGrid(ui);
  await grid.click(1, 'total');
  await grid.paste('19\tlater');
  await expect.poll(() => ui.text()).toContain('later');
  await ui.publish();
  await expect(ui.page.getByText('ORDERS #3 json.total: expected 21, got 19')).toBeVisible({
    timeout: 20_000,
  });
  await ui.tab('Expectations');
  const pair = ui.page.getByRole('table', { name: 'ORDERS #3 is changed' });
  await expect(pair.locator('[data-differs]')).toHaveText([/json.total\s*2119/, /json.at\s*"one""later"/]);
  await ui.expectAccessible();
  await ui.button('Ignore json.at').click();
  await expect(pair.locator('[data-differs]')).toHaveCount(1);
  await ui.button('Accept').click();
  await expect
    .poll(golden)
    .toBe([19, 5].map((total) => `{"subject":"orders.eu","json":{"total":${total}}}\n`).join(''));
  await ui.publish();
  await expect(ui.page.getByRole('tab', { name: 'Expectations met' })).toBeVisible();
});

test('a consumer is worked by hand until its work queue is empty', async ({ launch, file }) => {
  const streams =
    'ORDERS { subjects = ["orders.>"], retention = workqueue, consumers { worker { max_ack_pending = 1 } } }';
  const ui = await launch(file('shop.conf', job(`sandbox { streams { ${streams} } }`)));
  await ui.chooseTarget('Sandbox');
  await ui.publish();
  await ui.expectAcks('Outcome', ['stored', 'stored']);
  await ui.tab('Streams');
  await ui.page.getByRole('radio', { name: 'Consumers' }).click();
  const fetched = ui.page.getByRole('list', { name: 'Fetched messages' }).getByRole('listitem');
  await ui.button('Fetch').click();
  await expect(fetched).toHaveText([/#1/]);
  await expect(ui.page.getByText('1 pending, 1 unacked')).toBeVisible();
  await ui.button('Fetch').click();
  await expect(ui.page.getByText('max_ack_pending is 1')).toBeVisible();
  await ui.expectAccessible();
  for (const [answer, next] of [
    ['Nak', /#1.*delivery 2/],
    ['Ack', /#2/],
  ] as const) {
    await ui.button(answer).click();
    await expect(fetched).toHaveCount(0);
    await ui.button('Fetch').click();
    await expect(fetched).toHaveText([next]);
  }
  await ui.button('Terminate').click();
  await expect(ui.page.getByText('0 pending, 0 unacked')).toBeVisible();
});
