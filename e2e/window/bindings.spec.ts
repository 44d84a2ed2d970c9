import { expect, test } from '../support/app-window';
import { routedJob } from '../support/jobs';
import { addStream, messagesIn } from '../support/streams';

const layout = `accounts {
  SHOP {
    jetstream: enabled
    users: [{ user: app, password: a, permissions { publish { deny: "orders.refunds" } } }]
    mappings { "in.*": "orders.$1.created", "legacy.*": "order.$1" }
    imports: [{ service: { account: BILLING, subject: "bills.>" } }]
  }
  BILLING { exports: [{ service: "bills.>" }] }
}
no_auth_user: app`;

const subjects = ['in.eu', 'orders.us.created', 'orders.refunds', 'bills.eu', 'legacy.eu'];

const jobFor = (url: string) =>
  routedJob(subjects.map((subject) => [subject, subject])).replace('nats://127.0.0.1:4222', url);

test('routes are shown through a mapping, an import and a denial, and a lost server is said', async ({
  launch,
  server,
  file,
}) => {
  const nats = await server({ release: 'current', config: layout });
  const streams = await addStream(nats.tcpUrl, { subject_transform: { src: 'orders.>', dest: 'shop.>' } });
  const ui = await launch(file('job.conf', jobFor(nats.tcpUrl)));
  const rows = ui.page.getByRole('table', { name: 'Bindings' }).getByRole('rowgroup').getByRole('row');
  const why = ui.page.getByRole('region', { name: 'Why' });
  await ui.button('Check Bindings').click();
  await ui.showBindingTable();
  await expect(rows).toHaveText([
    /legacy.eu.*unbound/,
    /refunds.*denied/,
    /bills.eu.*unknown/,
    /in.eu.*ORDERS/,
    /us.created.*ORDERS/,
  ]);
  await expect(why.locator('mark')).toHaveText(['order', 'orders']);
  await rows.nth(1).click();
  await expect(why).toContainText('This user may not publish to orders.refunds');
  await rows.nth(2).click();
  await expect(why).toContainText('It passes into account BILLING');
  await expect(ui.button('Copy the command')).toBeHidden();
  await rows.nth(3).click();
  await expect(why.getByRole('listitem')).toHaveText(['mapped to orders.eu.created', 'stream ORDERS']);
  await expect(why).toContainText('It is stored as shop.eu.created.');
  await ui.expectAccessible();
  expect(await messagesIn(streams)).toBe(0);

  const typed = ui.page.getByLabel('Test a subject');
  await nats.kill();
  await typed.fill('in.us');
  await expect(why).toContainText(/in\.us.*127\.0\.0\.1/);
  await nats.start();
  await typed.fill('in.uk');
  await expect(why).toContainText('It is stored as shop.uk.created.');
});

test('an older server is said not to trace, and no stream is advised', async ({ launch, server, file }) => {
  const { tcpUrl } = await server({ release: 'older', config: layout });
  const streams = await addStream(tcpUrl);
  const ui = await launch(file('job.conf', jobFor(tcpUrl)));
  await ui.button('Check Bindings').click();
  await ui.showBindingTable();
  const why = ui.page.getByRole('region', { name: 'Why' });
  await expect(ui.page.getByText('3 of 5 subjects unknown')).toBeVisible();
  await expect(why).toContainText('No listed stream takes it');
  await expect(why).toContainText('cannot trace a subject');
  await expect(ui.button('Copy the command')).toBeHidden();
  expect(await messagesIn(streams)).toBe(0);
});
