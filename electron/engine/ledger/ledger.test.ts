import { appendFileSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../e2e/support/scratch-folder';
import { outcomes } from '../../../shared/run/ack';
import { Ledger } from './ledger';

const everything = { outcomes: [], search: '' };

function closedAfterTest(ledger) {
  onTestFinished(() => ledger.close());
  return ledger;
}

const newLedger = () =>
  closedAfterTest(Ledger.create(join(scratchFolder(), 'run'), { id: 'r', sinks: ['a', 'b'] }));
const ackOf = (row, more = {}) => ({ sink: 'a', row, subject: 's', id: null, outcome: 'unsent', ...more });

function ledgerOf(acks, digests = []) {
  const ledger = newLedger();
  acks.forEach((ack, position) => ledger.append({ position, ack, digest: digests[position] ?? 0 }, 0));
  ledger.flush();
  return ledger;
}

test('acks that settle in any order are paged, filtered and found in row order, also after reopening', async () => {
  const text = fc.oneof(fc.constantFrom('Ab', 'é😀', 'x'.repeat(70_000)), fc.string({ unit: 'grapheme' }));
  const details = fc.record(
    {
      subject: fc.option(text),
      id: fc.option(text),
      outcome: fc.constantFrom(...outcomes),
      stream: text,
      seq: fc.integer({ min: 1, max: 2 ** 48 }),
      latencyMs: fc.nat(1e6).map((micros) => micros / 1000),
      error: fc.record({ code: text, message: text }),
    },
    { requiredKeys: ['subject', 'id', 'outcome'] },
  );
  const filters = fc.record({ outcomes: fc.subarray([...outcomes]), search: fc.constantFrom('', 'aB', 'É') });
  const property = fc.asyncProperty(
    fc.array(fc.tuple(details, fc.nat(9)), { maxLength: 40 }),
    filters,
    async (rows, filter) => {
      const ledger = newLedger();
      const entries = rows.map(([more, turn], position) => ({
        position,
        turn,
        digest: 0,
        ack: ackOf(1 + (position % 20) * 3, { ...more, sink: position < 20 ? 'a' : 'b' }),
      }));
      const settled = entries.filter(({ turn }) => turn > 0);
      for (const entry of settled.toSorted((a, b) => a.turn - b.turn)) {
        ledger.append(entry, entry.position < 20 ? 0 : 1);
        if (entry.turn === 5) await ledger.count(filter);
      }
      const passing = settled
        .map(({ ack }) => ack)
        .filter(({ outcome }) => filter.outcomes.length === 0 || filter.outcomes.includes(outcome))
        .filter(({ subject, id, stream, error }) =>
          [subject, id, stream, error?.code].join('\n').toLowerCase().includes(filter.search.toLowerCase()),
        );
      const page = { total: passing.length, acks: passing.slice(1, 6) };
      expect(await ledger.page(filter, 1, 5)).toEqual(page);
      ledger.flush();
      const reopened = closedAfterTest(await Ledger.open(ledger.directory));
      expect(await reopened.page(filter, 1, 5)).toEqual(page);
      for (const { ack, turn } of entries)
        expect(reopened.ackOf(ack.sink, ack.row)).toEqual(turn > 0 ? ack : undefined);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a page may span thousands of rows, and follows a row whose outcome changes', async () => {
  const ledger = ledgerOf(
    Array.from({ length: 5000 }, (_, index) =>
      ackOf(index + 1, { outcome: (index + 1) % 700 ? 'stored' : 'failed' }),
    ),
  );
  const failed = { outcomes: ['failed'], search: '' };
  const rowsOf = async (...page) => (await ledger.page(...page)).acks.map(({ row }) => row);
  expect(await rowsOf(everything, 1023, 3)).toEqual([1024, 1025, 1026]);
  expect(await rowsOf(failed, 2, 3)).toEqual([2100, 2800, 3500]);
  ledger.append({ position: 699, ack: ackOf(700, { outcome: 'stored' }), digest: 0 }, 0);
  expect(await rowsOf(failed, 2, 9)).toEqual([2800, 3500, 4200, 4900]);
  expect([await ledger.placeOf(failed, 'a', 4200), await ledger.placeOf(failed, 'a', 700)]).toEqual([
    4,
    undefined,
  ]);
});

test('a duplicate names the row that stored its sequence, and whether their payloads agree', () => {
  const at = (outcome, stream, seq) => ({ id: 'm', outcome, stream, seq });
  const acks = [
    at('stored', 'T', 1),
    at('stored', 'S', 1),
    at('duplicate', 'S', 1),
    at('duplicate', 'S', 1),
    at('duplicate', 'S', 9),
  ];
  const ledger = ledgerOf(
    acks.map((more, index) => ackOf(index + 1, more)),
    [5, 5, 5, 6],
  );
  expect([2, 3, 4, 5].map((row) => ledger.firstUse('a', row))).toEqual([
    undefined,
    { sink: 'a', row: 2, samePayload: true },
    { sink: 'a', row: 2, samePayload: false },
    undefined,
  ]);
});

test('a record that a kill cut short is dropped, and a later entry replaces an earlier one', async () => {
  const { directory } = ledgerOf([ackOf(1), ackOf(2)]);
  const file = join(directory, 'acks.bin');
  appendFileSync(file, readFileSync(file).subarray(-48, -1));
  const resumed = closedAfterTest(await Ledger.open(directory, 'append'));
  resumed.append({ position: 1, ack: ackOf(2, { outcome: 'stored' }), digest: 0 }, 0);
  resumed.flush();
  const reopened = closedAfterTest(await Ledger.open(directory));
  expect(await reopened.page(everything, 0, 9)).toEqual({
    total: 2,
    acks: [ackOf(1), ackOf(2, { outcome: 'stored' })],
  });
});

test.each([
  ['run.json', '{"version":2,"id":"r","sinks":[]}'],
  ['run.json', 'null'],
  ['acks.bin', 'something else altogether'],
])('a %s that holds %s is refused', async (name, content) => {
  const { directory } = ledgerOf([ackOf(1)]);
  writeFileSync(join(directory, name), content);
  await expect(Ledger.open(directory)).rejects.toMatchObject({ failure: { code: 'bad-journal' } });
});

test('a ledger that is cut anywhere, has any byte changed or lacks a file is refused', async () => {
  const { directory } = ledgerOf([ackOf(1), ackOf(2)]);
  const file = join(directory, 'acks.bin');
  const whole = readFileSync(file);
  const expectRefusal = () =>
    expect(Ledger.open(directory)).rejects.toMatchObject({ failure: { code: 'bad-journal' } });
  for (let at = 0; at < whole.length; at++) {
    truncateSync(file, at);
    await expectRefusal();
    writeFileSync(file, whole.with(at, whole[at] ^ 1));
    await expectRefusal();
    writeFileSync(file, whole);
  }
  expect(closedAfterTest(await Ledger.open(directory)).totals().unsent).toBe(2);
  for (const name of ['acks.sum', 'acks.bin']) {
    rmSync(join(directory, name));
    await expectRefusal();
  }
});

test.runIf(process.platform !== 'win32')('only its owner can read a ledger', () => {
  const { directory } = ledgerOf([ackOf(1)]);
  expect(['.', 'run.json', 'acks.bin'].map((name) => statSync(join(directory, name)).mode & 0o077)).toEqual([
    0, 0, 0,
  ]);
});
