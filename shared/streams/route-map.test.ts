import { expect, test } from 'vitest';
import { routeMapOf } from './route-map';

const bound = (subject: string, stream: string) => ({
  sink: 's',
  subject,
  rows: 2,
  status: 'bound',
  stream,
  pattern: `${stream}.>`,
});

test('10,000 subjects of 200 streams become a few paths that keep every row and show the dead end', () => {
  const subjects = [
    { sink: 's', subject: 'lost.x', rows: 1, status: 'unbound' },
    ...Array.from({ length: 10_000 }, (_, n) => bound(`s${n % 200}.k${n}.placed`, `s${n % 200}`)),
  ];
  const { map, pathOf } = routeMapOf(subjects, () => ({ pattern: 'last.x', stream: 'L' }));
  expect(map.paths.reduce((sum, { rows }) => sum + rows, 0)).toBe(20_001);
  expect([map.paths.length, pathOf.size]).toEqual([16, 10_001]);
  expect(map.nodes).toEqual(
    expect.arrayContaining(
      [
        { label: 'No stream', detail: 'nearest: last.x of L' },
        { label: 's0.*.placed', detail: '50 subjects' },
        { label: '186 more streams' },
      ].map((node) => expect.objectContaining(node)),
    ),
  );
});
