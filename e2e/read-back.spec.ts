import { expect, test, type Bench } from './support/bench';
import { nativeJob } from './support/native-job';
import { addStream } from './support/streams';

const dialog = (bench: Bench) => bench.page.getByRole('dialog');
const runs = (bench: Bench) => bench.page.getByRole('region', { name: 'Runs' });

async function expectVerify(bench: Bench, text: string) {
  await bench.button('Verify').click();
  await expect(dialog(bench)).toContainText(text);
  await bench.button('Close').click();
  await expect(dialog(bench)).toBeHidden();
}

async function reopen(bench: Bench, totals: string) {
  await runs(bench).getByRole('button', { name: totals }).click();
  await expect(bench.totals).toContainText(totals);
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
  const bench = await launch(file('two.conf', `source { ${source} }\nsink {\n${sinks.join('\n')}\n}`));
  const streams = bench.page.getByRole('table', { name: 'Streams' }).getByRole('rowgroup').getByRole('row');
  await bench.publish();
  await bench.tab('Streams');
  await expect(streams).toHaveText(['EAST2']);
  await bench.page.getByRole('button', { name: `${east} Server` }).click();
  await bench.page.getByRole('option', { name: west }).click();
  await expect(streams).toHaveText(['WEST2']);

  await bench.button('Copy to Sandbox…').click();
  await bench.button('Copy Streams').click();
  await expect(streams).toHaveText(['WEST0']);
  await expect(bench.page.getByText('sinks name 2 servers')).toBeHidden();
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

  const bench = await launch();
  const rewrite = async (text: string) => {
    file('job.conf', text);
    await expect.poll(() => bench.text()).toBe(text);
  };
  await bench.chooseTarget(/Sandbox/);
  await reopen(bench, '3 stored');
  await expectVerify(bench, 'No mismatch: 3 matched.');
  await rewrite(job(tcpUrl, 4));
  await expectVerify(bench, 'The job or its fixture has changed');
  await rewrite(job((await server()).tcpUrl));
  await expectVerify(bench, `That run went to ${tcpUrl}`);
});

test('a past run on the sandbox is verified until a reset, and a part of a job says why not', async ({
  launch,
  file,
}) => {
  const rows = [1, 2].map((n) => ['a.b', `m-${n}`, 'x']);
  const bench = await launch(file('job.conf', nativeJob(rows)));
  await bench.chooseTarget(/Sandbox/);
  await bench.publish();
  await bench.menu('publishSelection');
  await expect(runs(bench).getByRole('button', { name: '1 duplicate' })).toBeVisible();
  await expect(bench.button('Publish')).toBeEnabled();
  await bench.menu('resumeRun');
  await expect(bench.page.getByText('This run sent only some of the rows.')).toBeVisible();
  await bench.button('Dismiss').click();

  await reopen(bench, '2 stored');
  await expectVerify(bench, 'No mismatch: 2 matched.');
  await reopen(bench, '1 duplicate');
  await expectVerify(bench, 'sent only some of the rows');
  await bench.menu('resetSandbox');
  await expect(bench.totals).toBeHidden();
  await reopen(bench, '2 stored');
  await expectVerify(bench, 'The sandbox has been emptied');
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
  const bench = await launch(file('job.conf', nativeJob(rows, settings)));
  const publishWithTwoUnknown = async () => {
    await ownStreams.update('QUIET', { no_ack: true });
    await bench.publish();
    await expect(bench.totals).toContainText('2 unknown');
    await ownStreams.update('QUIET', { no_ack: false });
  };
  const twice = bench.page.getByText('Up to 2 rows may be stored twice');

  await publishWithTwoUnknown();
  await bench.button('Actions').click();
  await bench.page.getByRole('menuitem', { name: 'Resend Unknown Rows' }).click();
  await expect(bench.totals).toContainText('2 stored');
  await expect(twice).toBeVisible();

  await publishWithTwoUnknown();
  await bench.button('Resume Run').click();
  await expect(bench.totals).toContainText('3 stored');
  await expect(twice).toContainText('could not be checked that ORDERS');
  expect((await streams.info('ORDERS')).state.messages).toBe(2);
  await bench.page.screenshot({ path: '/tmp/ev-gen/a.png' }); // SHOT
  await bench.button('Verify').click();
  await expect(dialog(bench)).toContainText('unseen');
  await bench.page.emulateMedia({ colorScheme: 'dark' });
  await bench.page.screenshot({ path: '/tmp/ev-gen/b.png' });
  await bench.button('Close').click(); // SHOT
  await expectVerify(bench, 'Not all could be seen: 2 matched, 1 unseen.');
});
