import { createHash } from 'node:crypto';
import { cpSync, readFileSync, realpathSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sinkbench } from '../support/command';
import { feedOf, orders, ordersServer, publish } from '../support/engine';
import { firstRelease, storeFirstRows } from '../support/first-release';
import { scratchFolder } from '../support/scratch-folder';
import { messagesIn } from '../support/streams';

async function setUp(name: string) {
  const { url, streams } = await ordersServer();
  const folder = scratchFolder({ 'orders.conf': readFileSync(join(firstRelease, 'orders.conf'), 'utf8') });
  const digest = createHash('sha256')
    .update(realpathSync(join(folder, 'orders.conf')))
    .digest('hex');
  const journal = join(folder, 'sinkbench/journals', `${digest.slice(0, 16)}-${name}`);
  cpSync(join(firstRelease, 'journals', name), journal, { recursive: true });
  const options = { cwd: folder, env: { XDG_STATE_HOME: folder } };
  const resume = () =>
    sinkbench(['run', 'orders.conf', '--url', url, '--resume', '--verify', '--json'], options);
  return { url, streams, journal, resume };
}

test.each(['stopped', 'killed'])('the journal of a %s run is resumed and verified', async (name) => {
  const { url, streams, resume } = await setUp(name);
  await storeFirstRows(url, 21);
  const { code, lines } = await resume();
  expect(lines('summary')).toMatchObject([{ passed: true, verify: { matched: 100 } }]);
  expect(lines('ack').map(({ row }) => row)).not.toContain(20);
  expect([code, await messagesIn(streams)]).toEqual([0, 100]);
});

test.each(['stopped', 'killed'])('the journal of a %s run is refused on a busier server', async (name) => {
  const { url, resume } = await setUp(name);
  await publish(feedOf(url, orders(50)));
  expect((await resume()).lines('error')).toMatchObject([{ error: { code: 'target-changed' } }]);
});

test('a journal without a checksum is refused when it lacks rows that its totals count', async () => {
  const { journal, resume } = await setUp('stopped');
  truncateSync(join(journal, 'acks.bin'), 300);
  expect((await resume()).lines('error')).toMatchObject([{ error: { code: 'bad-journal' } }]);
});
