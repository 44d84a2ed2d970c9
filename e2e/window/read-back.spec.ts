import { expect, test, type AppWindow } from '../support/app-window';
import { nativeJob } from '../support/native-job';
import { addStream } from '../support/streams';

const dialog = (ui: AppWindow) => ui.page.getByRole('dialog');
const runs = (ui: AppWindow) => ui.page.getByRole('region', { name: 'Runs' });

async function expectVerify(ui: AppWindow, text: string) {
  await ui.button('Verify').click();
  await expect(dialog(ui)).toContainText(text);
  await ui.button('Close').click();
  await expect(dialog(ui)).toBeHidden();
}

async function reopen(ui: AppWindow, totals: string) {
  await runs(ui).getByRole('button', { name: totals }).click();
  await expect(ui.totals).toContainText(totals);
}

test("the Streams tab shows each of the servers that a job's sinks name", async ({
  launch,
  file,
  server,
}) => {
  const [east, west] = [(await server()).tcpUrl, (await server()).tcpUrl];
  await addStream(east, { name: 'EAST', subjects: ['a.>'] });
  await addStream(west, { name: 'WEST', subjects: ['a.>'] });
  const sinks = [east, west].map(
    (url) => `NatsJetStream { url = "${url}", subject = a.b, plugin_input = rows }`,
  );
  const source = 'FakeSource { plugin_output = rows, row.num = 2, schema { fields { n = int } } }';
  const ui = await launch(file('two.conf', `source { ${source} }\nsink {\n${sinks.join('\n')}\n}`));
  const streams = ui.page.getByRole('table', { name: 'Streams' }).getByRole('rowgroup').getByRole('row');
  await ui.publish();
  await ui.tab('Streams');
  await expect(streams).toHaveText(['EAST2']);
  await ui.page.getByRole('button', { name: `${east} Server` }).click();
  await ui.page.getByRole('option', { name: west }).click();
  await expect(streams).toHaveText(['WEST2']);

  await ui.button('Copy to Sandbox…').click();
  await ui.button('Copy Streams').click();
  await expect(streams).toHaveText(['WEST0']);
  await expect(ui.page.getByText('sinks name 2 servers')).toBeHidden();
});

test('a run from the history is verified while its job gives the same messages', async ({
  launch,
  file,
  server,
}) => {
  const { tcpUrl } = await server();
  await addStream(tcpUrl, { name: 'A', subjects: ['a.>'] });
  const job = (url: string, rows = 3) => `
source { FakeSource { row.num = ${rows}, schema { fields { n = int, at = timestamp } } } }
sink { NatsJetStream { url = "${url}", subject = a.b } }
bench { columns { run = "{{run}}" } }`;
  const first = await launch(file('job.conf', job(tcpUrl)));
  await first.publish();
  await first.end();

  const ui = await launch();
  const rewrite = async (text: string) => {
    file('job.conf', text);
    await expect.poll(() => ui.text()).toBe(text);
  };
  await ui.chooseTarget(/Sandbox/);
  await reopen(ui, '3 stored');
  await expectVerify(ui, 'No mismatch: 3 matched.');
  await rewrite(job(tcpUrl, 4));
  await expectVerify(ui, 'The job or its fixture has changed');
  await rewrite(job((await server()).tcpUrl));
  await expectVerify(ui, `That run went to ${tcpUrl}`);
});

test('a past run on the sandbox is verified until a reset, and a part of a job says why not', async ({
  launch,
  file,
}) => {
  const rows = [1, 2].map((n) => ['a.b', `m-${n}`, 'x']);
  const ui = await launch(file('job.conf', nativeJob(rows)));
  await ui.chooseTarget(/Sandbox/);
  await ui.publish();
  await ui.menu('publishSelection');
  await expect(runs(ui).getByRole('button', { name: '1 duplicate' })).toBeVisible();
  await expect(ui.button('Publish')).toBeEnabled();
  await ui.menu('resumeRun');
  await expect(ui.page.getByText('This run sent only some of the rows.')).toBeVisible();
  await ui.button('Dismiss').click();

  await reopen(ui, '2 stored');
  await expectVerify(ui, 'No mismatch: 2 matched.');
  await reopen(ui, '1 duplicate');
  await expectVerify(ui, 'sent only some of the rows');
  await ui.menu('resetSandbox');
  await expect(ui.totals).toBeHidden();
  await reopen(ui, '2 stored');
  await expectVerify(ui, 'The sandbox has been emptied');
});

test('behind an import, a resend and a resume say what is in doubt, and Verify says what it cannot see', async ({
  launch,
  file,
  server,
}) => {
  const { tcpUrl } = await server({
    config: `accounts {
      A { jetstream: enabled, users: [{ user: a, password: a }], imports: [{ service: { account: B, subject: "orders.>" } }] }
      B { jetstream: enabled, users: [{ user: b, password: b }], exports: [{ service: "orders.>" }] }
    }
    no_auth_user: a`,
  });
  const streams = await addStream(tcpUrl, {}, { user: 'b', pass: 'b' });
  const quiet = { name: 'QUIET', subjects: ['quiet.>'] };
  const ownStreams = await addStream(tcpUrl, quiet);
  const rows = ['orders.new', 'quiet.a', 'quiet.b'].map((subject) => [subject, null, 'x']);
  const settings = { sink: `url = "${tcpUrl}"`, bench: 'ack_timeout = 500ms, on_error = continue' };
  const ui = await launch(file('job.conf', nativeJob(rows, settings)));
  const publishWithTwoUnknown = async () => {
    await ownStreams.update('QUIET', { no_ack: true });
    await ui.publish();
    await expect(ui.totals).toContainText('2 unknown');
    await ownStreams.update('QUIET', { no_ack: false });
  };
  const twice = ui.page.getByText('Up to 2 rows may be stored twice');

  await publishWithTwoUnknown();
  await ui.button('Actions').click();
  await ui.page.getByRole('menuitem', { name: 'Resend Unknown Rows' }).click();
  await expect(ui.totals).toContainText('3 stored');
  await expect(twice).toBeVisible();

  await publishWithTwoUnknown();
  await ui.button('Resume Run').click();
  await expect(ui.totals).toContainText('3 stored');
  await expect(twice).toContainText('could not be checked that ORDERS');
  expect((await streams.info('ORDERS')).state.messages).toBe(2);
  await expectVerify(ui, 'Not all could be seen: 2 matched, 1 unseen.');
});
