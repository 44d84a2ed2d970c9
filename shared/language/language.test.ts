import { describe, expect, test } from 'vitest';
import { parse } from '../hocon/syntax/parse';
import { completionsAt } from './completion';
import { foldsOf } from './folding';
import { hoverAt } from './hover';

/** Asks at the `|` in a text. */
function at(marked, ask, syntax = 'hocon') {
  return ask(parse(marked.replace('|', ''), syntax).tree, marked.indexOf('|'));
}

const labels = (marked, syntax) => at(marked, completionsAt, syntax).items.map(({ label }) => label);
const source =
  'source { FakeSource { schema { fields { a = string, b = bytes, h = "MAP<string, string>", n = int } } } }\n';
const inSink = (text) => `${source}sink {\n  NatsJetStream {\n    ${text}`;

describe('completion', () => {
  test.each([
    ['|', ['source', 'sink', 'env', 'transform', 'bench']],
    ['env {}\nsource {}\ns|', ['sink', 'transform', 'bench']],
    ['source {\n  F|\n}', ['FakeSource', 'LocalFile']],
    ['sink { NatsJetStream {}\n |', ['NatsJetStream']],
    [inSink('format = |\n    url = "x"\n  }\n}'), ['json', 'native']],
    [inSink('format = "na|'), ['json', 'native']],
    [inSink('include_row_kind_header =|'), ['true', 'false']],
    [inSink('native_format_fields { id = a, |'), ['data', 'subject', 'headers']],
    [inSink('native_format_fields { data = | }'), ['b']],
    [inSink('native_format_fields { headers = x|\n'), ['h']],
    [inSink('native_format_fields->id = |'), ['a']],
    [`bench { columns { c = "x" } }\n${inSink('native_format_fields { subject = |')}`, ['a', 'c']],
    ['source { FakeSource { rows = [{ kind = | }]', ['INSERT', 'UPDATE_BEFORE', 'UPDATE_AFTER', 'DELETE']],
    ['source { FakeSource { schema { fields { a = int, b = int } }, rows = [{ fields { a = 1, | } }]', ['b']],
    [
      'source { FakeSource { schema { columns = [{ name = k, type = int }], primaryKey { columnNames = [|] }',
      ['k'],
    ],
    ['source { A { plugin_output = one } }\nsink { natsjetstream { plugin_input = |', ['one']],
    [inSink('# format = |'), []],
    [inSink('url = "x" |'), []],
    ['sink { Console { |', []],
  ])('%j offers %j', (marked, expected) => {
    expect(labels(marked)).toEqual(expected);
  });

  test('options come required first, without those already given', () => {
    expect(labels(inSink('|'))[0]).toBe('url');
    expect(labels(inSink('url = "x"\n    fo|\n    subject = s'))).toEqual(
      expect.not.arrayContaining(['url', 'subject']),
    );
  });

  test('types are offered in both schema forms and in nested rows, quoted where they must be', () => {
    for (const schema of ['fields { a = |', 'fields { r { a = ma|', 'columns = [{ type = |']) {
      const snippets = at(`source { FakeSource { schema { ${schema}`, completionsAt).items.map(
        ({ snippet }) => snippet,
      );
      expect(snippets).toEqual(expect.arrayContaining(['bigint', '"null"', '"map<string,string>"']));
    }
  });

  test('a key is completed with its separator, unless it has one', () => {
    const format = (text) => at(inSink(text), completionsAt).items.find(({ label }) => label === 'format');
    expect(format('fo|')).toMatchObject({ snippet: 'format = ', leadsOn: true });
    expect(format('fo|rmt = json').snippet).toBe('format');
  });

  test('a sink is offered the fields of its own input', () => {
    const table = (name) =>
      `FakeSource { plugin_output = ${name}, schema { fields { ${name}_body = bytes } } }\n`;
    const text = `source { ${table('x')}${table('y')} }\nsink { NatsJetStream { plugin_input = y, native_format_fields { data = |`;
    expect(labels(text)).toEqual(['y_body']);
  });

  test('a .json job is completed by its plugin_name, in quotes', () => {
    expect(labels('{"sink": [{ | }]}', 'json')).toEqual(['plugin_name']);
    expect(labels('{"sink": [{"plugin_name": |}]}', 'json')).toEqual(['NatsJetStream']);
    const { items } = at('{"sink": [{"plugin_name": "NatsJetStream", "format": |}]}', completionsAt, 'json');
    expect(items.map(({ snippet }) => snippet)).toEqual(['"json"', '"native"']);
  });
});

test("hover gives an option's meaning and default, and nothing for an unknown key or a value", () => {
  expect(at(inSink('for|mat = native'), hoverAt).markdown).toMatch(/whole row as JSON.*Default: `json`/s);
  expect(at(inSink('col|our = red'), hoverAt)).toBeUndefined();
  expect(at(inSink('password = sec|ret'), hoverAt)).toBeUndefined();
});

test('blocks, lists and runs of comments fold, and a closing line stays in view', () => {
  const { tree } = parse('# a\n# b\nx {\n  y = [\n    { z = 1 }\n  ] # c\n}\n', 'hocon');
  const lineAt = (offset) => tree.text.slice(0, offset).split('\n').length;
  expect(foldsOf(tree, lineAt).map(({ firstLine, lastLine }) => [firstLine, lastLine])).toEqual([
    [3, 6],
    [4, 5],
    [1, 2],
  ]);
});
