import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nearestPatterns } from './nearest';
import { overlap, PatternIndex } from './patterns';
import { parseReadStart } from './read-start';
import { remedyFor } from './remedy';

const bindingsOf = (...patterns: string[]) => patterns.map((pattern, n) => ({ stream: `S${n}`, pattern }));
const tokens = (...choices: string[]) =>
  fc.array(fc.constantFrom(...choices), { minLength: 1, maxLength: 4 });
const subjects = tokens('a', 'b', 'ab').map((list) => list.join('.'));
const patterns = fc
  .tuple(tokens('a', 'b', '*'), fc.boolean())
  .map(([list, open]) => (open ? list.with(-1, '>') : list).join('.'));
const takes = (pattern: string, subject: string) =>
  new RegExp(`^${pattern.replaceAll('.', '\\.').replaceAll('*', '[^.]+').replace('>', '.+')}$`).test(subject);

test('a subject is bound exactly when a pattern takes it, and otherwise gets a stream that fits', () => {
  const property = fc.property(subjects, fc.array(patterns, { maxLength: 5 }), (subject, list) => {
    const bindings = bindingsOf(...list);
    const found = new PatternIndex(bindings).match(subject);
    expect(found !== undefined).toBe(list.some((pattern) => takes(pattern, subject)));
    if (found) return void expect(takes(found.pattern, subject)).toBe(true);
    const { nearest, newStream } = remedyFor(subject, bindings, new Set());
    expect(takes(newStream.pattern, subject)).toBe(true);
    expect(list.filter((pattern) => overlap(pattern, newStream.pattern))).toEqual([]);
    for (const near of nearest) expect([...near.subjectTokens, ...near.patternTokens]).not.toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ['order.created', 'orders.>', [0], [0], 'has "order" where the pattern has "orders"'],
  ['ORDERS.x', 'orders.>', [0], [0], '(case counts)'],
  ['orders', 'orders.>', [], [1], 'lacks a token for >'],
  ['prod.orders.x', 'orders.>', [0], [], 'has the extra token "prod"'],
  ['pay.card.setled', 'pay.*.settled', [2], [2], 'has "setled"'],
  ['audit.eu.login', 'audit.*', [2], [], 'has the extra token "login"'],
])('%s is nearest to %s', (subject, pattern, subjectTokens, patternTokens, words) => {
  const [nearest] = nearestPatterns(subject, bindingsOf('billing.>', 'audit.*', 'orders.>', 'pay.*.settled'));
  expect(nearest).toMatchObject({
    pattern,
    subjectTokens,
    patternTokens,
    difference: expect.stringContaining(words),
  });
});

test('the command keeps a subject as one word of the shell, and takes a free name', () => {
  expect(remedyFor("it's$(x).y", [], new Set(['IT_S_X']), 'nats://h:1').newStream.command).toBe(
    String.raw`nats stream add IT_S_X_2 --subjects='it'\''s$(x).>' --defaults --server=nats://h:1`,
  );
});

test('a start is a sequence, a time or how long ago', () => {
  expect(
    ['', '#7', '2031-05-09T08:30+02:00', '2031-05-09', '2m'].map((text) => parseReadStart(text, 500_000)),
  ).toEqual([
    { seq: 1 },
    { seq: 7 },
    { time: Date.UTC(2031, 4, 9, 6, 30) },
    { time: new Date(2031, 4, 9).getTime() },
    { time: 380_000 },
  ]);
  for (const text of ['03/04/2031', '2031-02-30', '2031-13-01', '-1', 'soon'])
    expect(() => parseReadStart(text, 0)).toThrow('neither a sequence nor a time');
});
