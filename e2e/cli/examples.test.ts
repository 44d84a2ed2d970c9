import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findJobs } from '../../electron/engine/job/job-folder';
import { checkout, sinkbench } from '../support/command';

const onSandbox = (name: string) => sinkbench(['run', `examples/${name}.conf`, '--sandbox', '--json']);

test('every example passes on the sandbox, and starts with a title', async () => {
  const jobs = findJobs(join(checkout, 'examples'));
  const { code, lines } = await sinkbench(['run', 'examples', '--sandbox', '--json', '--quiet']);
  expect(lines('total')).toMatchObject([{ passedJobs: jobs.length, failedJobs: [] }]);
  expect(code).toBe(0);
  for (const job of jobs) expect(readFileSync(job, 'utf8')).toMatch(/^# .{3,40}\n#/);
});

test('the simplest examples are SeaTunnel-exact, without a warning', async () => {
  const jobs = ['json-mode', 'native-mode', 'row-kinds', 'filter'].map((name) => `examples/${name}.conf`);
  const { lines } = await sinkbench(['check', ...jobs, '--strict', '--json']);
  expect(lines('summary')).toMatchObject(jobs.map((job) => ({ job, passed: true, exact: true })));
});

test('the native example shows a fallback subject and a duplicate', async () => {
  const acks = (await onSandbox('native-mode')).lines('ack');
  expect(acks.slice(2, 5)).toMatchObject([
    { seq: 3 },
    { subject: 'orders.unrouted' },
    { seq: 3, duplicate: true },
  ]);
});

test('the row-kinds example sends all four kinds', async () => {
  const { lines } = await sinkbench(['plan', 'examples/row-kinds.conf', '--json']);
  expect(lines('message').flatMap(({ headers }) => headers['x-seatunnel-row-kind'])).toEqual([
    'INSERT',
    'UPDATE_BEFORE',
    'UPDATE_AFTER',
    'DELETE',
  ]);
});

test('the ordering example uses both streams and keeps each key in order', async () => {
  const { lines } = await onSandbox('ordering-by-key');
  expect(new Set(lines('ack').map(({ stream }) => stream))).toEqual(new Set(['LEDGER_0', 'LEDGER_1']));
  expect(lines('summary')[0].order.keysOutOfOrder).toBe(0);
});

test('the dead-letter example shows its failed rows with their dead letters', async () => {
  const failed = (await onSandbox('dead-letters')).lines('ack').filter(({ outcome }) => outcome === 'failed');
  expect(failed).toMatchObject([1, 2].map((seq) => ({ deadLetter: { stream: 'DEAD_LETTERS', seq } })));
});

test('the lost-ack example stores rows twice without ids, and none with them', async () => {
  const [{ drill }] = (await onSandbox('lost-acks')).lines('summary');
  expect(Object.values(drill.sinks)).toEqual([
    { droppedAcks: 2, storedTwice: 0 },
    { droppedAcks: 2, storedTwice: 2 },
  ]);
});
