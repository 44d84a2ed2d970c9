import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonOf, untidy } from '../../../e2e/support/hocon';
import { applyEdits } from '../../text/range';
import { formatEdits } from './format';
import { parse } from '../syntax/parse';

const format = (text, syntax = 'hocon') => applyEdits(text, formatEdits(text, syntax));

function expectOnlyLayoutToChange(text, syntax = 'hocon') {
  const commentsOf = (of) =>
    parse(of, syntax).tree.comments.map(({ start, end }) => of.slice(start, end).trim());
  const formatted = format(text, syntax);
  expect(jsonOf(formatted, { syntax })).toBe(jsonOf(text, { syntax }));
  expect(commentsOf(formatted)).toEqual(commentsOf(text));
  expect(format(formatted, syntax)).toBe(formatted);
}

test('formatting indents, spaces and keeps comments', () => {
  const text = '\n# job\n\n\nsink{Nats{ # why\nurl="x"   //where\n\n\n# next\n      a:[1,2 ,3],b={c=1}\n\n}}';
  expect(format(text)).toBe(
    '# job\n\nsink {\n  Nats { # why\n    url = "x" //where\n\n    # next\n    a: [1, 2, 3],\n    b = { c = 1 }\n  }\n}\n',
  );
});

test('a long line is spread, but each row keeps to one line', () => {
  const row = `{ "fields": ["${'x'.repeat(100)}"] }`;
  expect(format(`{"rows":[${row},${row}]}`, 'json')).toBe(
    `{\n  "rows": [\n    ${row},\n    ${row}\n  ]\n}\n`,
  );
});

test('text with a syntax error is left alone', () => {
  expect(formatEdits('a   =   "open', 'hocon')).toBeUndefined();
});

test('the examples are already formatted', () => {
  const folder = new URL('../../../examples/', import.meta.url);
  for (const name of readdirSync(folder).filter((file) => file.endsWith('.conf'))) {
    expect(formatEdits(readFileSync(new URL(name, folder), 'utf8'), 'hocon'), name).toEqual([]);
  }
});

test('every valid conformance case keeps its meaning and comments', () => {
  const folder = new URL('../../../e2e/conformance/hocon/', import.meta.url);
  for (const name of readdirSync(folder).filter((entry) => !entry.startsWith('error-'))) {
    expectOnlyLayoutToChange(readFileSync(new URL(`${name}/job.conf`, folder), 'utf8'));
  }
});

test.each(['hocon', 'json'])(
  'untidy %s keeps its meaning and comments, and a second pass changes nothing',
  (syntax) => {
    const scalars =
      syntax === 'json' ? ['1.50', '"a # b"'] : ['1.50  kg', '"""a\n # b"""', '[1] [\n2]', '${?none}'];
    const { object } = fc.letrec((tie) => {
      const members = fc.tuple(untidy(syntax), fc.array(tie('value'), { maxLength: 3 }));
      return {
        value: fc.oneof({ maxDepth: 3 }, fc.constantFrom(...scalars), tie('list'), tie('object')),
        list: members.map(([join, values]) => `[${join(values)}]`),
        object: members.map(
          ([join, values]) => `{${join(values.map((value, index) => `"k${index}" :${value}`))}}`,
        ),
      };
    });
    fc.assert(
      fc.property(object, fc.boolean(), (text, bare) => {
        expectOnlyLayoutToChange(bare && syntax === 'hocon' ? text.slice(1, -1) : text, syntax);
      }),
      { seed: 3, numRuns: 300 },
    );
  },
);
