import { readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '../support/app-window';
import { generatedJob, ordersStream, routedJob } from '../support/jobs';
import { nativeJob } from '../support/native-job';
import { addStream, messagesIn } from '../support/streams';

const rows = [
  ['a.one', 'm-1', 'x'],
  ['b.two', 'm-2', 'y'],
  ['a.three', 'm-1', 'z'],
];
const streamA = 'sandbox { streams { A { subjects = ["a.>"] } } }';

async function act(ui, name: string) {
  await ui.button('Actions').click();
  await ui.page.getByRole('menuitem', { name }).click();
}

test('acks can be filtered, searched, resent and exported, and reopen after a restart', async ({
  launch,
  file,
  server,
  home,
}) => {
  const nats = await server();
  await addStream(nats.tcpUrl, { name: 'A', subjects: ['a.>'] });
  const first = await launch(
    file('kept.conf', nativeJob(rows, { sink: `url = "${nats.tcpUrl}"`, bench: 'on_error = continue' })),
  );
  await first.publish();
  await first.expectAcks('Outcome', ['stored', 'failed', 'duplicate']);
  await first.totals.getByRole('button', { name: '1 failed' }).click();
  await first.expectAcks('Stream', ['no-stream']);
  await first.acks.getByRole('row').nth(1).click();
  await expect(first.message.getByRole('alert')).toContainText('b.two');
  await first.totals.getByRole('button', { name: '1 failed' }).click();
  await first.page.getByRole('searchbox', { name: 'Search acks' }).fill('m-1');
  await first.expectAcks('Row', ['1', '3']);

  await first.pickInFileDialog(join(home, 'acks.csv'));
  await act(first, 'Export as CSV');
  await expect(first.page.getByText('Exported to')).toBeVisible();
  expect(readFileSync(join(home, 'acks.csv'), 'utf8')).toMatch(
    /a\.one.*stored[^]*b\.two.*failed[^]*a\.three.*duplicate/,
  );

  const streams = await addStream(nats.tcpUrl, { name: 'B', subjects: ['b.>'] });
  await act(first, 'Resend Failed Rows');
  await first.expectAcks('Stream', ['A', 'B', 'A']);
  expect(await messagesIn(streams, 'B')).toBe(1);
  await first.button('JSON mode').click();
  await expect(first.page.getByRole('heading', { level: 1 })).toHaveText('json-mode.conf');
  await first.end();

  const second = await launch();
  await second.page.getByRole('region', { name: 'Runs' }).getByRole('button', { name: '2 stored' }).click();
  await second.expectAcks('Outcome', ['stored', 'stored', 'duplicate']);
  await expect(second.page.getByRole('heading', { level: 1 })).toHaveText('kept.conf');
  await second.expectAccessible();
});

test('options and expectations are written into the job, from a clean run only', async ({ launch, file }) => {
  const ui = await launch(file('judged.conf', nativeJob(rows, { bench: streamA })));
  const { page } = ui;
  await ui.chooseTarget('Sandbox');
  await ui.publish();
  await ui.expectAcks('Outcome', ['stored', 'failed', 'unsent']);
  await act(ui, 'Save as Expectations');
  await expect(page.getByText('it left 1 row unsent')).toBeVisible();
  await ui.button('Dismiss').click();

  await ui.tab('Run Options');
  const window = page.getByRole('textbox', { name: 'window' });
  await window.fill('9000');
  await window.press('Enter');
  await expect(page.getByText(/window must be .*8,?192/)).toBeVisible();
  await expect(window).toHaveValue('9000');
  await window.press('Escape');
  await page.getByRole('button', { name: /on_error$/ }).click();
  await page.getByRole('option', { name: 'continue' }).click();
  await page.getByRole('textbox', { name: 'ack_timeout' }).fill('20s');
  await page.keyboard.press('Enter');
  await expect.poll(() => ui.text()).toMatch(/on_error = continue\n +ack_timeout = "?20s/);

  await ui.publish();
  await ui.expectAcks('Outcome', ['duplicate', 'failed', 'duplicate']);
  await act(ui, 'Save as Expectations');
  await ui.button('Replay and Save').click();
  await ui.button('Acks Only').click();
  await expect
    .poll(() => ui.text())
    .toMatch(/expect \{\s+stored = 1\s+duplicate = 1\s+failed = 1\s+stream = A/);
  await ui.menu('replay');
  await expect(page.getByRole('tab', { name: 'Expectations met' })).toBeVisible();

  await expect(ui.button('Publish')).toBeEnabled();
  await ui.publish();
  await ui.button('Show').click();
  const misses = page.getByRole('table', { name: 'Missed expectations' }).getByRole('row');
  await expect(misses.filter({ hasText: 'row 1 outcome' }).getByRole('cell')).toHaveText([
    'row 1 outcome',
    'stored',
    'duplicate',
  ]);
  await ui.expectAccessible();

  await page.getByRole('textbox', { name: 'New column' }).fill('id');
  await page.getByRole('textbox', { name: 'Template' }).fill('n-{{row}}');
  await ui.button('Add').click();
  await expect(page.getByRole('textbox', { name: 'id', exact: true })).toHaveValue('n-{{row}}');
  await expect(page.getByText('Not SeaTunnel-exact')).toBeVisible();
  await ui.publish();
  await ui.expectAcks('Id', ['n-1', 'n-2', 'n-3']);
});

test('Run All plays each job of a folder on a clean sandbox, with one summary and one report', async ({
  launch,
  file,
  home,
}) => {
  const storesOne = nativeJob([rows[0]], { bench: 'expect { stored = 1 }' });
  const path = file('suite/a.conf', storesOne);
  file('suite/b.conf', storesOne);
  file('suite/c.conf', nativeJob([rows[0]], { bench: 'expect { stored = 2 }' }));
  file('suite/d.conf', 'source {');
  const ui = await launch(dirname(path));
  await ui.button('Run all').click();
  await ui.button('Run on Sandbox').click();
  const dialog = ui.page.getByRole('dialog');
  await expect(dialog).toContainText('2 of 4 jobs passed on Sandbox.');
  await expect(dialog.getByRole('listitem')).toHaveText([
    /passed.*1 stored/,
    /passed.*1 stored/,
    /failed.*expected 2, actual 1/,
    /failed.*The job cannot run/,
  ]);
  await ui.expectAccessible();

  await ui.pickInFileDialog(join(home, 'report.xml'));
  await ui.button('Export').click();
  await ui.page.getByRole('menuitem', { name: 'JUnit' }).click();
  await expect(ui.page.getByText('Exported to')).toBeVisible();
  expect(readFileSync(join(home, 'report.xml'), 'utf8').match(/<testsuite /g)).toHaveLength(4);

  await dialog.getByRole('button', { name: 'c.conf' }).click();
  await expect(ui.page.getByRole('heading', { level: 1 })).toHaveText('c.conf');
  await expect(ui.page.getByText('1 expectation missed')).toBeVisible();
});

test('Run All passes no job that went unchecked, and neither it nor its report shows a secret', async ({
  launch,
  file,
  home,
}) => {
  const job = (ui: string, sink = '') => routedJob([['lost.a']], `${ordersStream}\n${ui}`, sink);
  const path = file('suite/a.conf', job('dlq = "orders.dead", expect { failed = 1 }'));
  file('suite/b.conf', job('dlq = "lost.dead", expect { failed = 1 }'));
  file('suite/c.conf', job('expects { failed = 1 }'));
  file('suite/d.conf', `${generatedJob(0)} bench { expect { failed = 0 } }`);
  file('suite/e.json', '// Orders.\n{ "source": [{ "plugin_name": "FakeSource" }] }');
  const secret = job('expect { failed = 1, stream = ${key} }', 'token = ${key}');
  symlinkSync(dirname(file('elsewhere/f.conf', `key = hunter2\n${secret}`)), join(dirname(path), 'linked'));
  const ui = await launch(dirname(path));
  await ui.button('Run all').click();
  await ui.button('Run on Sandbox').click();
  const dialog = ui.page.getByRole('dialog');
  await expect(dialog).toContainText('1 of 6 jobs passed on Sandbox.');
  await expect(dialog.getByRole('listitem')).toHaveText([
    /passed/,
    /failed.*Its dead letter was not stored/,
    /failed.*The job cannot run/,
    /failed.*sent rows: expected at least 1, actual 0/,
    /failed.*The job cannot run/,
    /failed.*f\.conf.*expected \*{6}/,
  ]);

  await ui.pickInFileDialog(join(home, 'report.xml'));
  await ui.button('Export').click();
  await ui.page.getByRole('menuitem', { name: 'JUnit' }).click();
  await expect(ui.page.getByText('Exported to')).toBeVisible();
  const report = readFileSync(join(home, 'report.xml'), 'utf8');
  expect(report.match(/<testsuite .*failures="0" errors="0"/g)).toEqual([expect.stringContaining('a.conf')]);
  expect(report).not.toContain('hunter2');

  await dialog.getByRole('button', { name: 'b.conf' }).click();
  await ui.page.getByRole('tab', { name: /Expectations/ }).click();
  await expect(ui.page.getByText('The run did not pass')).toBeVisible();
});
