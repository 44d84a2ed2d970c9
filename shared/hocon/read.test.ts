import { describe, expect, test } from 'vitest';
import { jsonOf, surroundings } from '../../e2e/support/hocon';
import { applyEdits } from '../text/range';
import { fillQuotedVariables } from './resolve/quoted-variables';
import { readConfig } from './read';
import { configToJson } from './to-json';
import { parseVariables } from './resolve/variables';

const read = (text, options) => readConfig(text, surroundings(options));
const valueOf = (text, options) => JSON.parse(jsonOf(text, options));
const codesOf = (text, options) => read(text, options).diagnostics.map(({ code }) => code);
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');

describe('the dialect', () => {
  test.each([
    ['a..b = 1, .a = 2', { 'a..b': 1, '.a': 2 }],
    ['a -> b = 1, "c"->"d" = 2', { 'a -> b': 1, 'c->d': 2 }],
    ['include.schema.changes = true', { 'include.schema.changes': true }],
    ['a\n=\n1\nb\n{ c = 2 }', { a: 1, b: { c: 2 } }],
    ['a = """x"""""', { a: 'x""' }],
    ['a = -.5, b = -0, c = 1e, d = 1e+2, e = -0.0', { a: -0.5, b: 0, c: '1e', d: 100, e: 0 }],
    ['a { source { x { y = 1 } } }, Source { x {} }', { a: { source: { x: { y: 1 } } }, Source: { x: {} } }],
    ['"sink" { A {} }', { sink: [{ plugin_name: 'A' }] }],
    ['sink = [ { plugin_name = X } ]', { sink: [['X']] }],
    ['a { h { r = 1 } }, a { h = null, h { t = 2 } }', { a: { h: { t: 2 } } }],
    ['a = null, b = ${a}, c = ${?a}x', { a: null, b: null, c: 'nullx' }],
    ['a = 1.50, b = ${a} kg', { a: 1.5, b: '1.50 kg' }],
    ['a = ${missing}, a = 1', { a: 1 }],
    ['a = ${?a}x, b = ${?b}', { a: 'x' }],
    ['b = ${a}, a = 1, a = 2', { a: 2, b: 2 }],
    ['a { x = 1, y = ${a->x} }, a { x = 2 }', { a: { x: 2, y: 2 } }],
    ['a { x = [1] }, a = ${a} { x = ${a->x} [2] }', { a: { x: [1, 2] } }],
    ['a { x = 1 }, a = ${a->x}', { a: 1 }],
    ['a { b = ${c->x} }, c = ${a} { x = 1 }', { a: { b: 1 }, c: { b: 1, x: 1 } }],
    ['a { l = [1] }, a->l += 2, a { l += 3 }', { a: { l: [1, 2, 3] } }],
  ])('%j reads as %j', (text, value) => {
    expect(valueOf(text)).toEqual(value);
  });

  test('keys keep their first position, whatever they look like', () => {
    expect(jsonOf('10 = a, 2 = b, __proto__ { x = 1 }, 10 = c')).toBe(
      '{"10":"c","2":"b","__proto__":{"x":1}}',
    );
  });

  test.each([
    ['[1]', 'root-list'],
    ['{ a = 1 } b = 2', 'trailing-text'],
    ['a = 10:30', 'reserved-character'],
    ['/* no */ a = 1', 'bad-key'],
    ['include = 1', 'bad-key'],
    ['a-> = 1', 'bad-key'],
    ['a 1', 'missing-value'],
    ['a = [,1]', 'stray-comma'],
    ['a = 1 }', 'stray-bracket'],
    ['a = [1] { b = 2 }', 'bad-concatenation'],
    ['a = [{ b += 1 }]', 'append-in-list'],
    ['a = 1, a += 2', 'append-to-non-list'],
    ['a = ${}', 'bad-substitution'],
    ['a = ${constructor}', 'unresolved-substitution'],
    ['a { b = ${a} }', 'substitution-cycle'],
    ['a { b = ${a} { c = 1 } }', 'substitution-cycle'],
    ['a = [${a}]', 'substitution-cycle'],
  ])('%j is refused as %s', (text, code) => {
    expect(read(text).config).toBeUndefined();
    expect(codesOf(text)).toEqual([code]);
  });

  test('the parser carries on after an error, and the tree keeps what follows', () => {
    const { diagnostics, tree } = read('a = "open\nb =\nc = x@y\nd { e = [1 }\nf = 1');
    expect(diagnostics.map(({ code }) => code)).toEqual([
      'unclosed-string',
      'missing-value',
      'reserved-character',
      'unclosed-bracket',
    ]);
    expect(tree.root.members.map(({ key }) => key.path[0])).toEqual(['a', 'b', 'c', 'd', 'f']);
  });

  test.each([
    ['url = nats://a:1,nats://b:2 # both', 'url = "nats://a:1,nats://b:2" # both'],
    ['a { url = nats://${HOST}:4222 }', 'a { url = "nats://"${HOST}":4222" }'],
    ['a = C:\\data, b = 1', 'a = "C:\\\\data", b = 1'],
    ['a = map<string, int>', 'a = "map<string, int>"'],
    ['a = ${rows:5}', 'a = "${rows:5}"'],
    ['a = "x\ty"', 'a = "x\\ty"'],
  ])('the quick fix turns %j into %j', (text, fixed) => {
    expect(applyEdits(text, read(text).diagnostics[0].fixes[0].edits)).toBe(fixed);
  });

  test.each([
    'password = hunter2@x',
    'password = a,hunter2',
    'url = nats://u:hunter2@h',
    'token = "hunter2\\q',
  ])('no diagnostic of %j repeats the value', (text) => {
    expect(codesOf(text)).not.toEqual([]);
    expect(JSON.stringify(read(text).diagnostics)).not.toContain('hunter2');
  });

  test.each([
    ['source { A {} }\nsource { B {} }', 'section-replaced'],
    ['sink = [ { plugin_name = X } ]', 'section-as-list'],
    ['sink { include "f.conf" }', 'include-in-section'],
    ['include "gone.conf"', 'include-missing'],
    ['# note\ra = 1\r', 'cr-line-ends'],
    ['dir = spool//today', 'comment-cuts-value'],
  ])('%j loads with the warning %s', (text, code) => {
    expect(read(text)).toMatchObject({
      config: { kind: 'object' },
      diagnostics: [{ severity: 'warning', code }],
    });
  });
});

describe('variables', () => {
  const options = {
    environment: { a: 'env', b: 'env' },
    variables: { a: 'i', b: 'i', c: 'i', l: '[x, y]', e: '' },
  };

  test('a substitution looks in the file, then the environment, then -i, and says which it was', () => {
    const text = 'a = file, x = [${a}, ${b}, ${c}, ${l}, "at "${b}]';
    expect(valueOf(text, options).x).toEqual(['file', 'env', 'i', ['x', 'y'], 'at env']);
    const { items } = read(text, options).config.entries.get('x').value;
    expect(items.map(({ origin }) => origin)).toEqual([
      'substitution',
      'environment',
      'variable',
      'variable',
      'environment',
    ]);
    expect(text.slice(items[0].start, items[0].end)).toBe('${a}');
  });

  test('quoted variables take -i or their default, at any depth', () => {
    const given = surroundings({ ...options, environment: { u: 'env' } });
    const text =
      'u = 1, x = [{ y = ["${c}.${c:d}", "${u}", "${u: h:1 }", "${e:d}", "${e}", "${table_name}"] }]';
    const { config } = fillQuotedVariables(readConfig(text, given).config, given.variables);
    expect(JSON.parse(configToJson(config)).x[0].y).toEqual(['i.i', '${u}', 'h:1', 'd', '', '${table_name}']);
  });

  test('the variables in use are reported, even while one is missing', () => {
    expect(read('f = 1, x = ["${q: 5}", ${f}, ${b}, ${c}, ${missing}]', options).variables).toEqual([
      { name: 'q', default: '5', set: false },
      { name: 'f', set: false, suppliedBy: 'file' },
      { name: 'b', set: true, suppliedBy: 'environment' },
      { name: 'c', set: true },
      { name: 'missing', set: false },
    ]);
  });

  test('-i splits at commas outside quotes and brackets, and at the first equals sign', () => {
    expect(Object.fromEntries(parseVariables(['a=1,l=[1,2]', 'q="x,y",e=k=v', 'a=']))).toEqual({
      a: '',
      l: '[1,2]',
      q: '"x,y"',
      e: 'k=v',
    });
  });

  test('-i refuses a reserved name, and a malformed pair without repeating it', () => {
    expect(() => parseVariables(['table_name=x'])).toThrow(/table_name is reserved/);
    expect(() => parseVariables(['password=a,hunter2'])).toThrow(/^(?!.*hunter2).*name=value/);
  });
});

describe('includes', () => {
  const files = {
    'base.conf': 'host = h\nurl = ${host}${port}',
    'sinks.conf': 'sink { A {} }',
    'loop.conf': 'include "loop"',
    'broken.conf': '\na = "open',
  };

  test('an include works at the root and inside a plugin, and later keys win', () => {
    const text =
      'port = 1\ninclude "sinks"\nsource { B { include file("base.conf"), x = 1 } }\ninclude "base.conf"\nhost = g';
    expect(valueOf(text, { files })).toEqual({
      port: 1,
      host: 'g',
      url: 'g1',
      sink: [{ plugin_name: 'A' }],
      source: [{ plugin_name: 'B', host: 'h', url: 'g1', x: 1 }],
    });
  });

  test('an included value lies on its include', () => {
    const { value } = read('port = 1\ninclude "base.conf"', { files }).config.entries.get('url');
    expect(value).toMatchObject({ origin: 'include', start: 9, end: 28 });
  });

  test.each([
    ['include "loop.conf"', /cycle/],
    ['include "broken.conf"', /"broken.conf", line 2/],
    ['include required("gone.conf")', /required/],
    ['include url("a")', /local files only/],
    ['include "https://localhost/a.conf"', /local files only/],
  ])('%j is refused', (text, message) => {
    expect(read(text, { files }).diagnostics).toMatchObject([
      { severity: 'error', start: 0, message: expect.stringMatching(message) },
    ]);
  });
});

describe('a .json job', () => {
  test('keeps its lists of plugins, its dots and its digits', () => {
    const text = '{"sink":[{"plugin_name":"X","a.b":9007199254740993}],"source":{"y":{}}}';
    expect(jsonOf(text, { syntax: 'json' })).toBe(text);
  });

  test.each([
    '',
    '"a": 1',
    '{a: 1}',
    '{"a" = 1}',
    '{"a": x}',
    '{"a": 1,}',
    '{"a": 1\n"b": 2}',
    '{"a": 1, "a": 2}',
    '{} # c',
    '{"a": "x" "y"}',
    '{"a": """x"""}',
    '{"a": ${b}}',
  ])('refuses %j', (text) => expect(codesOf(text, { syntax: 'json' })).toEqual(['not-json']));
});

describe('limits', () => {
  const doubling = (first, twice) =>
    `a0 = ${first}\n${lines(60, (n) => `a${n + 1} = ${twice(`\${a${n}}`)}`)}`;

  test.each([
    ['text', 'é'.repeat(2 ** 24 + 1), '32 MiB'],
    ['brackets', `a = ${'['.repeat(100_000)}`, '128 levels'],
    ['arrows', `${'a->'.repeat(100_000)}a = 1`, '128 levels'],
    ['nesting by substitution', `a0 = 1\n${lines(200, (n) => `a${n + 1} = [\${a${n}}]`)}`, '128 levels'],
    ['doubled text', doubling('x', (a) => a + a), '64 MiB'],
    ['an object that extends itself', `a {}\n${'a = ${a} { b = 1 }\n'.repeat(5000)}`, '64 MiB'],
    ['doubled lists', doubling('[1]', (a) => `${a} ${a}`), '64 MiB'],
    ['doubled objects', doubling('{}', (a) => `{ l = ${a}, r = ${a} }`), '64 MiB'],
  ])('too much of %s is refused by name', (_, text, limit) => {
    expect(read(text).diagnostics).toMatchObject([
      { severity: 'error', message: expect.stringContaining(limit) },
    ]);
  });

  test('files that include the next one twice are refused', () => {
    const files = Object.fromEntries(
      Array.from({ length: 60 }, (_, n) => [`${n}.conf`, `include "${n + 1}.conf"\n`.repeat(2)]),
    );
    expect(codesOf('include "0.conf"', { files })).toContain('growth-too-large');
  });

  test('128 levels are allowed', () => {
    expect(codesOf(`a = ${'['.repeat(128)}${']'.repeat(128)}`)).toEqual([]);
  });

  test('long chains of substitutions and appends need no stack', () => {
    expect(valueOf(`${lines(20_000, (n) => `a${n} = \${a${n + 1}}`)}\na20000 = end`).a0).toBe('end');
    expect(valueOf(lines(20_000, (n) => `a += ${n}`)).a).toHaveLength(20_000);
  });
});
