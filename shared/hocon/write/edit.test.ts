import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { jsonOf, jsonOfPlain, plainValue, untidy } from '../../../e2e/support/hocon';
import { applyEdits } from '../../text/range';
import { insertFields, insertItems, orderAfterMove, removeEntries } from './edit';
import { renameField, reorderEntries, setFieldValue } from './edit';
import { parse } from '../syntax/parse';
import { block, word } from './plain';

const seeded = { seed: 3, numRuns: 300 };

function edited(text, edit, syntax = 'hocon') {
  const { tree } = parse(text, syntax);
  return applyEdits(text, [edit(tree, tree.root.members[0]?.value)].flat());
}

function commentsOf(text) {
  return parse(text, 'hocon').tree.comments.map(({ start, end }) => text.slice(start, end));
}

describe.each(['hocon', 'json'])('in untidy %s', (syntax) => {
  const documents = fc
    .record({ join: untidy(syntax), count: fc.nat(4), isList: fc.boolean(), crlf: fc.boolean() })
    .map(({ join, count, isList, crlf }) => {
      const entries = Array.from({ length: count }, (_, index) =>
        isList ? `${index}` : `"k${index}":${index}`,
      );
      const wrap = (inside) => (isList ? `{"x":[${inside}]}` : `{"x":{${inside}}}`);
      const text = `${wrap(join(entries))}\n`.replaceAll('\n', crlf ? '\r\n' : '\n');
      return { text, entries, wrap, isList, crlf };
    });

  function expectEntries({ text, wrap, crlf }, result, entries) {
    expect(jsonOf(result, { syntax })).toBe(wrap(entries.join(',')));
    expect(commentsOf(result).sort()).toEqual(commentsOf(text).sort());
    expect(result).not.toMatch(crlf ? /(?<!\r)\n/ : /\r/);
  }

  test('an inserted value reads back exactly, and every comment stays', () => {
    fc.assert(
      fc.property(documents, fc.nat(4), plainValue, (document, index, value) => {
        const { isList, entries } = document;
        const insert = (tree, node) =>
          isList
            ? insertItems(tree, node, index, [value, null])
            : insertFields(tree, node, index, [['new', value]]);
        const added = isList ? [jsonOfPlain(value), 'null'] : [`"new":${jsonOfPlain(value)}`];
        expectEntries(document, edited(document.text, insert, syntax), entries.toSpliced(index, 0, ...added));
      }),
      seeded,
    );
  });

  test('any choice of entries can be removed', () => {
    fc.assert(
      fc.property(documents, fc.subarray([0, 1, 2, 3]), (document, indices) => {
        const result = edited(document.text, (tree, node) => removeEntries(tree, node, indices), syntax);
        expectEntries(
          document,
          result,
          document.entries.filter((_, index) => !indices.includes(index)),
        );
      }),
      seeded,
    );
  });

  test('entries can be moved anywhere', () => {
    fc.assert(
      fc.property(documents, fc.subarray([0, 1, 2, 3]), fc.nat(4), (document, indices, to) => {
        const order = orderAfterMove(document.entries.length, indices, to);
        const result = edited(document.text, (tree, node) => reorderEntries(tree, node, order), syntax);
        expectEntries(
          document,
          result,
          order.map((index) => document.entries[index]),
        );
      }),
      seeded,
    );
  });
});

test.each([
  ['a = [1, 2]', 'a = [1, 2, 9]'],
  ['a = [1,2]', 'a = [1,2,9]'],
  ['a = []', 'a = [9]'],
  ['a = [\n\t1 # one\n]', 'a = [\n\t1 # one\n\t9\n]'],
  ['a = [\n  1,\n  2 # two\n]', 'a = [\n  1,\n  2, # two\n  9\n]'],
  ['a = [\n  1,\n]', 'a = [\n  1,\n  9,\n]'],
])('an item added to %j follows its style', (before, after) => {
  expect(edited(before, (tree, list) => insertItems(tree, list, 9, [{ kind: 'number', text: '9' }]))).toBe(
    after,
  );
});

test('a block is indented as the text around it, and spells its separator as its neighbours', () => {
  const entries = [
    ['c', word('x')],
    ['d', block(['e', 'y'])],
  ];
  expect(edited('a {\n    b: 1\n}\n', (tree, object) => insertFields(tree, object, 1, entries))).toBe(
    'a {\n    b: 1\n    c: x\n    d {\n        e = "y"\n    }\n}\n',
  );
});

test('a removed entry takes its line along, but not a comment', () => {
  const text = 'a = [\n  1\n  2 # two\n  3\n]';
  expect(edited(text, (tree, list) => removeEntries(tree, list, [0, 1]))).toBe('a = [\n  # two\n  3\n]');
});

test('a moved entry takes its comments along, and the commas stay put', () => {
  const text = 'a = [\n  # about one\n  1, # one\n  2\n]';
  expect(edited(text, (tree, list) => reorderEntries(tree, list, [1, 0]))).toBe(
    'a = [\n  2,\n  # about one\n  1 # one\n]',
  );
});

test('a scalar in place of a block gains its separator, and a name gains the quotes it needs', () => {
  expect(edited('a { b = 1 }', (tree) => setFieldValue(tree, tree.root.members[0], null))).toBe('a = null');
  expect(edited('a = 1', (tree) => renameField(tree, tree.root.members[0], 'x:y'))).toBe('"x:y" = 1');
});
