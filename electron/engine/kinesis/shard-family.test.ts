import { expect, test } from 'vitest';
import { ShardFamily } from './shard-family';

const closed = { SequenceNumberRange: { EndingSequenceNumber: '9' } };
const merged = [
  { ShardId: 'shard-1', ParentShardId: 'expired', ...closed },
  { ShardId: 'shard-2', ...closed },
  { ShardId: 'shard-3', ParentShardId: 'shard-1', AdjacentParentShardId: 'shard-2' },
];

async function familyOf(start: string | Date, offsets = {}) {
  const family = new ShardFamily(start, async (shard) => offsets[shard]);
  await family.learn(merged);
  return family;
}

test('a merged shard waits for both of its parents', async () => {
  const family = await familyOf('oldest');
  expect(family.takeReady().map(({ shard }) => shard)).toEqual(['shard-1', 'shard-2']);
  family.finish('shard-1');
  expect(family.takeReady()).toEqual([]);
  family.finish('shard-2');
  expect(family.takeReady()).toEqual([{ shard: 'shard-3', start: 'oldest' }]);
});

test('"new" passes over shards that were closed before the run', async () => {
  expect((await familyOf('new')).takeReady()).toEqual([{ shard: 'shard-3', start: 'new' }]);
});

test('a reshard while the bridge was down loses nothing, even with "new"', async () => {
  const family = await familyOf('new', { 'shard-1': '5' });
  expect(family.takeReady()).toEqual([{ shard: 'shard-1', start: { after: '5' } }]);
  family.finish('shard-1');
  expect(family.takeReady()).toEqual([{ shard: 'shard-3', start: 'oldest' }]);
});

test('a run that goes on from a time reads closed shards too, and their children from the same time', async () => {
  const start = new Date(0);
  const family = await familyOf(start);
  expect(family.takeReady()).toEqual([
    { shard: 'shard-1', start },
    { shard: 'shard-2', start },
  ]);
  family.finish('shard-1');
  family.finish('shard-2');
  expect(family.takeReady()).toEqual([{ shard: 'shard-3', start }]);
});
