import { expect, test } from 'vitest';
import { Lanes } from './lanes';
import { PendingPublish } from './pending-publish';

const message = { subject: 'a', id: null, headers: [], data: new Uint8Array(2 ** 20) };

test.each([
  ['payloads', { message }],
  ['dead letters', { failure: { code: 'bad-row', message: '' }, deadLetter: message }],
])('a few large %s fill the lanes, until one has its turn', (_, content) => {
  const lanes = new Lanes();
  const rows = [];
  while (!lanes.isFull) {
    rows.push(new PendingPublish(rows.length, { row: rows.length + 1, lane: 'key', ...content }));
    lanes.enter(rows.at(-1));
  }
  expect(rows).toHaveLength(17);
  expect([lanes.leave(rows[0]).position, lanes.isFull]).toEqual([1, false]);
});
