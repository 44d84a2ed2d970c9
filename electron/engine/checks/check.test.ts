import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jsonLinesOf } from '../../../e2e/support/command';
import { ordersStream, routedJob } from '../../../e2e/support/jobs';
import { sandboxForTest } from '../../../e2e/support/played';
import { scratchFolder } from '../../../e2e/support/scratch-folder';
import { FailureError } from '../../../shared/run/failure';
import { Ledger } from '../ledger/ledger';
import { connect } from '../nats/connection';
import { writeReport } from '../reports/report';
import { streamInfo } from '../streams/list';
import type { Check, RunSetup } from './check';
import { standardChecks, storedVerdict } from './standard-checks';

async function messagesInOrders({ feeds }: RunSetup) {
  const connection = await connect(feeds[0].target);
  return (await streamInfo(connection, 'ORDERS').finally(() => connection.close())).messages;
}

const growthCheck: Check<number> = {
  name: 'growth',
  before: messagesInOrders,
  async after(run, before) {
    const message = `ORDERS grew from ${before} to ${await messagesInOrders(run)} messages.`;
    return [{ name: 'growth', failure: { code: 'grew', message }, lines: [{ before }] }];
  },
};

const twoRows = (bench = '', sink = '') =>
  routedJob([['orders.a'], ['orders.b']], `${ordersStream}, ${bench}`, sink);

async function reopened({ ledger, progress, expect: stated }) {
  const opened = await Ledger.open(ledger.directory);
  return storedVerdict(opened, progress, stated).finally(() => opened.close());
}

test('a check sees the streams before and after the run, and its result is reported and stored', async () => {
  const sandbox = await sandboxForTest();
  await sandbox.playText(twoRows());
  const played = await sandbox.playText(twoRows(), { checks: [...standardChecks(), growthCheck] });
  const error = { code: 'grew', message: 'ORDERS grew from 2 to 4 messages.' };
  const reportOf = async (name: string) => {
    const path = join(scratchFolder(), name);
    await writeReport(path, [played]);
    return readFileSync(path, 'utf8');
  };
  expect(jsonLinesOf(await reportOf('r.jsonl')).slice(2)).toMatchObject([
    { type: 'growth', before: 2 },
    { type: 'summary', passed: false, growth: { error } },
  ]);
  expect(await reportOf('r.xml')).toMatch(/name="growth".*\n.*<failure message="ORDERS grew from 2 to 4/);
  expect(await reopened(played)).toEqual(played.verdict);
});

test('a check that throws sends no row if it does so first, and fails the run if it does so last', async () => {
  const sandbox = await sandboxForTest();
  const failure = { code: 'unreadable', message: 'It cannot be read.' };
  const fail = () => Promise.reject(new FailureError(failure));
  const refused = sandbox.playText(twoRows(), { checks: [{ name: 'early', before: fail, after: fail }] });
  await expect(refused).rejects.toMatchObject({ failure });
  const { verdict, acks } = await sandbox.playText(twoRows(), { checks: [{ name: 'late', after: fail }] });
  expect(acks.map(({ seq }) => seq)).toEqual([1, 2]);
  expect(verdict).toMatchObject({ passed: false, checks: [{ name: 'late', failure, isUnfinished: true }] });
});

test('a check need not mask what it finds', async () => {
  const found = { name: 'leak', sentences: ['Saw hunter2.'], lines: [{ json: { token: ['hunter2'] } }] };
  const text = twoRows('', 'username = ann, password = hunter2');
  const checks = [{ name: 'leak', after: () => [found] }];
  const { verdict, ledger } = await (await sandboxForTest()).playText(text, { checks });
  expect(verdict.checks).toEqual([
    { name: 'leak', sentences: ['Saw ******.'], lines: [{ json: { token: ['******'] } }] },
  ]);
  expect(readFileSync(join(ledger.directory, 'checks.json'), 'utf8')).not.toContain('hunter2');
});

test('a run that stored no results, as in the first release, is judged from its ledger', async () => {
  const played = await (
    await sandboxForTest()
  ).playText(twoRows('order_by = subject, expect { stored = 3 }'));
  rmSync(join(played.ledger.directory, 'checks.json'));
  expect(played.verdict).toMatchObject({ missCount: 1, checks: [{ name: 'order' }, {}, {}] });
  expect(await reopened(played)).toEqual(played.verdict);
});

test('a run whose checks were cut short, or whose results cannot be read, does not pass', async () => {
  let whileChecking = '';
  const after = ({ ledger }) => {
    whileChecking = readFileSync(join(ledger.directory, 'checks.json'), 'utf8');
    return [];
  };
  const played = await (await sandboxForTest()).playText(twoRows(), { checks: [{ name: 'slow', after }] });
  expect((await reopened(played)).passed).toBe(true);
  for (const content of [whileChecking, '{"version":1,"resu', '{"version":2,"results":[]}']) {
    writeFileSync(join(played.ledger.directory, 'checks.json'), content);
    const { passed, checks } = await reopened(played);
    expect([passed, checks.at(-1).failure.code]).toEqual([false, 'interrupted']);
  }
});
