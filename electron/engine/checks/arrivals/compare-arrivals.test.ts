import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeMiss } from '../../../../shared/run/verdict';
import { arrivalOf } from './arrival';
import { ExpectedMessages } from './compare-arrivals';
import { goldenWriter } from './golden-file';
import { messageMisses } from './message-misses';

const arrivalsOf = (payloads: string[], subjects: string[] = []) =>
  payloads.map((payload, at) =>
    arrivalOf({
      seq: at + 1,
      time: '',
      subject: subjects[at] ?? 'a',
      id: null,
      headers: [],
      data: Buffer.from(payload),
    }),
  );

async function missesOf(lines: string[], arrivals, rules = {}) {
  const expected = new ExpectedMessages(lines, { ignore: [], order: 'stream', ...rules });
  return messageMisses('S', expected, arrivals, await expected.compare(arrivals)).misses;
}

const described = async (wanted: string[], came: string[], rules = {}) =>
  (
    await missesOf(
      wanted.map((json) => `{"json":${json}}`),
      arrivalsOf(came),
      rules,
    )
  ).map(describeMiss);

test.each([
  ['{"a":19.90,"b":[1e2]}', '{ "b": [100],\n"a": 19.9 }', []],
  [
    '{"a":9007199254740993}',
    '{"a":9007199254740992}',
    ['S #1 json.a: expected 9007199254740993, got 9007199254740992'],
  ],
  ['{"a":"1"}', '{"a":1}', ['S #1 json.a: expected "1", got 1']],
  ['{"a":1}', '{"a":1,"b":null}', ['S #1 json.b: expected nothing, got null']],
  [
    '{"a.b":1}',
    '{"a":{"b":1}}',
    ['S #1 json."a.b": expected 1, got nothing', 'S #1 json.a.b: expected nothing, got 1'],
  ],
  ['1', 'garbage', ['S #1 json: expected 1, got (no JSON: "garbage")']],
])('%s is compared with %s as a value', async (wanted, came, misses) => {
  expect(await described([wanted], [came])).toEqual(misses);
});

test('a written message passes with the paths that it left out, and only with those', async () => {
  const ignore = ['json.meta.at', 'json.items.*.id'];
  const [first, second] = arrivalsOf(
    [1, 2].map((n) => `{"meta":{"at":${n}},"items":[{"id":${n},"n":1.50},{"id":${n}}]}`),
  );
  const line = goldenWriter(ignore)(first);
  expect(line).toBe('{"subject":"a","json":{"meta":{},"items":[{"n":1.50},{}]}}');
  expect(await missesOf([line], [second], { ignore })).toEqual([]);
  expect(await missesOf([line], [second], { ignore: ignore.slice(1) })).not.toEqual([]);
});

test('one message that is dropped, added, changed or moved is one miss', async () => {
  const numbers = Array.from({ length: 12 }, (_, n) => `${n}`);
  const place = fc.nat(11);
  await fc.assert(
    fc.asyncProperty(place, place, async (from, to) => {
      const kinds = async (came: string[]) =>
        (
          await missesOf(
            numbers.map((n) => `{"json":${n}}`),
            arrivalsOf(came),
          )
        ).map(({ kind }) => kind);
      expect(await kinds(numbers.toSpliced(from, 1))).toEqual(['missing']);
      expect(await kinds(numbers.toSpliced(from, 0, numbers[to]))).toEqual(['extra']);
      expect(await kinds(numbers.with(from, '99'))).toEqual(['changed']);
      expect(await kinds(numbers.toSpliced(from, 1).toSpliced(to, 0, numbers[from]))).toEqual(
        from === to ? [] : ['order'],
      );
    }),
    { seed: 20261229, numRuns: 150 },
  );
});

test('order_by holds each key to its own order, and order = any to none', async () => {
  const [a1, a2, b1] = ['{"k":"a","n":1}', '{"k":"a","n":2}', '{"k":"b","n":1}'];
  expect(await described([a1, a2, b1], [b1, a1, a2], { orderBy: 'json.k' })).toEqual([]);
  expect(await described([a1, a2, b1], [a2, b1, a1], { orderBy: 'json.k' })).toEqual([
    expect.stringContaining('out of order'),
  ]);
  expect(await described([a1, a2, b1], [a2, b1, a1], { order: 'any' })).toEqual([]);
  expect(await described([a1, a1], [a1], { order: 'any' })).toEqual([
    `S: message 2 is missing: {"json":${a1}}`,
  ]);
});

test('in any order, a message that fits two expected ones leaves the other message its only one', async () => {
  expect(
    await missesOf(['{"subject":"a"}', '{"json":1}'], arrivalsOf(['1', '2'], ['a', 'a']), { order: 'any' }),
  ).toEqual([]);
});
