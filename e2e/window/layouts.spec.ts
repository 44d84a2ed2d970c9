import { example, expect, test } from '../support/app-window';
import { RowsGrid } from '../support/grid';
import { jobText } from '../support/jobs';

test('the route picture follows a row through a mapping to its consumer, and marks a dead end', async ({
  launch,
}) => {
  const ui = await launch(example('accounts.conf'));
  await ui.publish();
  await ui.expectAcks('Stream', ['ORDERS', 'ORDERS', 'ORDERS', 'BILLS', 'publish-denied']);
  await ui.button('Check Bindings').click();
  const picture = ui.page.getByRole('group', { name: 'Routes' });
  const lit = picture.locator('button[data-lit] strong');
  await new RowsGrid(ui).click(1, 'note');
  await expect(lit).toHaveText(['in.eu', 'orders.eu.placed', 'ORDERS', 'EU', 'shipping']);
  await expect(picture.locator('text[data-lit]')).toHaveText(['2/2', '2/2', '2', '2']);
  await picture.getByRole('button', { name: 'BILLS', exact: false }).last().focus();
  await expect(lit).toHaveText(['bills.eu', 'bills.eu', 'BILLS']);
  await ui.expectAccessible();
  await picture.getByRole('button', { name: 'Denied' }).press('Enter');
  await expect(ui.page.getByRole('region', { name: 'Why' })).toContainText('This user may not publish to');

  await ui.tab('Streams');
  await ui.page.getByRole('table', { name: 'Streams' }).getByText('BILLS').click();
  await expect(ui.page.getByRole('region', { name: 'Stream BILLS' })).toContainText('19.90');
});

test('a job that asks for three nodes gets a cluster, whose leader is killed mid-run and brought back', async ({
  launch,
  file,
}) => {
  test.slow();
  const bench =
    'bench { repeat = 400, rate = 50, retries = 30, ack_timeout = 1s, sandbox { nodes = 3, streams { A { subjects = ["a.>"], num_replicas = 3 } } } }';
  const ui = await launch(file('job.conf', jobText()));
  await ui.chooseTarget('Sandbox');
  await ui.publish();
  await ui.expectAcks('Outcome', ['stored']);
  await ui.typeAtEnd(bench);
  await expect.poll(() => ui.text()).toContain('nodes = 3');
  await ui.button('Publish').click();
  await expect(ui.totals).toContainText(/[1-9]\d+ stored/, { timeout: 30_000 });
  await ui.tab('Streams');
  const replicas = ui.page.getByRole('group', { name: 'Replicas' });
  await ui.button('Kill Leader').click();
  await expect(replicas).toContainText(/leads.*down/, { timeout: 40_000 });
  await ui.button('Bring Back').click();
  await expect(replicas).toContainText(/leads.*current.*current/, { timeout: 40_000 });
  await ui.tab('Acks');
  await expect(ui.page.getByText(/Leader-kill drill: node-\d was killed/)).toBeVisible({ timeout: 40_000 });
});
