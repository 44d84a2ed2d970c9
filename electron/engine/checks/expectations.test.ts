import { describe, expect, test } from 'vitest';
import { generatedJob, loadText, ordersStream, routedJob } from '../../../e2e/support/jobs';
import { sandboxForTest } from '../../../e2e/support/played';
import { editsFor } from '../../../shared/edit/edits-for';
import { describeMiss } from '../../../shared/run/verdict';
import { applyEdits } from '../../../shared/text/range';
import { clearSandbox } from '../streams/sandbox-streams';
import { expectationsOf, expectBlock } from './record-expectations';

const mixed = (bench: string) =>
  routedJob(
    [
      ['orders.a', 'm-1'],
      ['orders.b', 'm-1'],
      ['lost.c', 'm-2'],
      ['orders.d', 'm-3'],
    ],
    `${ordersStream}\n${bench}`,
  );

describe('a run is judged by bench.expect', () => {
  test.each([
    'failed = 1',
    'rows = [{ row = 3, outcome = failed }]',
    'rows = [{ row = 3, error = no-stream }]',
    'stored = 2, duplicate = 1, failed = 1, unknown = 0, stream = ORDERS, rows = [{ row = 2, subject = "orders.b" }]',
  ])('a failure named by %s neither stops nor fails it', async (expectations) => {
    const { verdict, progress } = await (
      await sandboxForTest()
    ).playText(mixed(`expect { ${expectations} }`));
    expect(progress.totals).toMatchObject({ stored: 2, failed: 1, unsent: 0 });
    expect(verdict).toMatchObject({ passed: true, misses: [], unexpectedRows: 0 });
  });

  test.each([
    ['failed = 2, stored = 9', ['stored rows: expected 9, actual 2', 'failed rows: expected 2, actual 1']],
    ['failed = 0', ['failed rows: expected 0, actual 1']],
    ['rows = [{ row = 3, error = stream-full }]', ['row 3 error: expected stream-full, actual no-stream']],
    [
      'failed = 1, rows = [{ row = 2, outcome = stored }]',
      ['row 2 outcome: expected stored, actual duplicate'],
    ],
    ['failed = 1, rows = [{ row = 3, stream = ORDERS }]', ['row 3 stream: expected ORDERS, actual none']],
    ['failed = 1, rows = [{ row = 1, subject = x }]', ['row 1 subject: expected x, actual orders.a']],
    [
      'failed = 1, stream = OTHER',
      [1, 2, 4].map((row) => `row ${row} stream: expected OTHER, actual ORDERS`),
    ],
  ])('%s is missed', async (expectations, misses) => {
    const { verdict } = await (await sandboxForTest()).playText(mixed(`expect { ${expectations} }`));
    expect(verdict.passed).toBe(false);
    expect(verdict.misses.map(describeMiss)).toEqual(misses);
  });

  test('a failure that it does not name fails the run, although every expectation holds', async () => {
    const { verdict } = await (
      await sandboxForTest()
    ).playText(mixed('on_error = continue, expect { stored = 2 }'));
    expect(verdict).toMatchObject({ passed: false, missCount: 0, unexpectedRows: 1 });
  });

  test('an expectation with nothing to judge is a miss', async () => {
    const text = routedJob(
      [['lost']],
      `${ordersStream}, expect { failed = 1, stream = ORDERS, rows = [{ row = 7, outcome = stored }] }`,
    );
    const { verdict } = await (await sandboxForTest()).playText(text);
    expect(verdict.misses.map(describeMiss)).toEqual([
      'stream: expected ORDERS, actual none',
      'row 7: expected stored, actual none',
    ]);
  });

  test('a flood of misses is counted, and only the first are kept', async () => {
    const { verdict } = await (
      await sandboxForTest()
    ).playText(`${generatedJob(300)} bench { window = 64, expect { stream = X } }`);
    expect([verdict.missCount, verdict.misses.length]).toEqual([300, 100]);
  });

  test('some selected rows are not held to the totals of all', async () => {
    const selection = new Map([['NatsJetStream', new Set([4])]]);
    const { verdict } = await (
      await sandboxForTest()
    ).playText(mixed('expect { stored = 2, failed = 1 }'), { selection });
    expect(verdict).toMatchObject({ passed: true, expectations: 0 });
  });
});

describe('a run becomes bench.expect', () => {
  async function withExpectationsOf({ ledger }, text: string) {
    const value = expectBlock(await expectationsOf(ledger));
    return applyEdits(text, editsFor(loadText(text), text, { type: 'set-bench', path: ['expect'], value }));
  }

  test.each([
    ['rows of every outcome', mixed('on_error = continue')],
    ['a run that stopped at its last row', routedJob([['orders.a'], ['lost']], ordersStream)],
    ['subjects that differ each run', routedJob([['x']], 'columns { subject = "orders.{{run}}" }')],
    ['acks lost on purpose', routedJob([['orders.a', 'm-1']], 'drop_acks = 1')],
    ['a long run', `${generatedJob(500)} bench { window = 64 }`],
  ])('what is written for %s passes on a clean server', async (_name, text) => {
    const sandbox = await sandboxForTest();
    const saved = await withExpectationsOf(await sandbox.playText(text), text);
    await clearSandbox(sandbox.target);
    const { verdict } = await sandbox.playText(saved);
    expect(verdict).toMatchObject({ passed: true, misses: [] });
    expect(verdict.expectations).toBeGreaterThanOrEqual(4);
  });

  test('what is written catches a row that goes elsewhere', async () => {
    const sandbox = await sandboxForTest();
    const text = mixed('on_error = continue');
    const saved = await withExpectationsOf(await sandbox.playText(text), text);
    await clearSandbox(sandbox.target);
    const { verdict } = await sandbox.playText(saved.replace('["orders.d"', '["orders.e"'));
    expect(verdict.misses.map(describeMiss)).toEqual(['row 4 subject: expected orders.d, actual orders.e']);
  });

  test.each([
    ['unsent', mixed(''), 'left 1 row unsent'],
    [
      'unknown',
      routedJob([['x']], 'ack_timeout = 100ms, sandbox { streams { X { subjects = [x], no_ack = true } } }'),
      'no verdict on 1 row',
    ],
  ])('a run with %s rows is refused', async (_outcome, text, reason) => {
    const { ledger } = await (await sandboxForTest()).playText(text);
    await expect(expectationsOf(ledger)).rejects.toMatchObject({
      failure: { code: 'run-incomplete', message: expect.stringContaining(reason) },
    });
  });

  test('duplicates of an earlier run call for a clean replay', async () => {
    const sandbox = await sandboxForTest();
    await sandbox.playText(routedJob([['orders.a', 'm-3']], ordersStream));
    const { ledger } = await sandbox.playText(mixed('on_error = continue'));
    await expect(expectationsOf(ledger)).rejects.toMatchObject({ failure: { code: 'earlier-duplicates' } });
  });
});
