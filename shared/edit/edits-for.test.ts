import { describe, expect, test } from 'vitest';
import { surroundings } from '../../e2e/support/hocon';
import { errorsOf, jobText, loadText } from '../../e2e/support/jobs';
import { word } from '../hocon/write/plain';
import { loadJob } from '../job/read/load';
import { parseType } from '../schema/type-text';
import { applyEdits } from '../text/range';
import { editsFor } from './edits-for';

const source = 'FakeSource';
const sink = 'NatsJetStream';
const number = (text) => ({ kind: 'number', text });
const setCell = (column, value, more) => ({
  type: 'set-cells',
  source,
  cells: [{ row: 0, column, value }],
  ...more,
});

/** The text after the command, or the code of its refusal. */
function after(text, command, options) {
  const result = editsFor(loadJob(text, surroundings(options)), text, command);
  return Array.isArray(result) ? applyEdits(text, result) : result.code;
}

describe('cells', () => {
  test('only the parts of a nested value that differ are touched', () => {
    const text = jobText({ fields: 'm = "map<string,double>"', rows: ['[{ a : 1.50 , b: 2 }]'] });
    const value = {
      kind: 'object',
      entries: [
        ['a', number('1.50')],
        ['b', number('3')],
        ['c', null],
      ],
    };
    expect(after(text, setCell('m', value))).toBe(text.replace('b: 2', 'b: 3, c : null'));
  });

  test('text that is no number is kept, in quotes', () => {
    expect(after(jobText(), setCell('n', number('1] } #')))).toContain('["1] } #"]');
  });

  test.each([
    ['[${x}]', '["new"]'],
    ['["${v:1}"]', '["new"]'],
    ['[${HOME}]', '["new"]'],
    ['${list}', '["new", 2]'],
    ['${named}', '${named} { n = "new" }'],
    ['${named} { o = 3 }', '${named} { o = 3, n = "new" }'],
  ])('a value from %s is written over only on request', (row, written) => {
    const job = (values) => jobText({ rest: 'x = 1, list = [1, 2], named { n = 1 }', rows: [values] });
    const options = { environment: { HOME: '/home' } };
    expect(after(job(row), setCell('n', 'new'), options)).toBe('value-from-substitution');
    expect(after(job(row), setCell('n', 'new', { overwrite: true }), options)).toBe(job(written));
  });

  test('a value from the environment is never written into the text', () => {
    const text = jobText({ rest: 'list = [1, ${KEY}]', rows: ['${list}'] });
    expect(after(text, setCell('n', 'new', { overwrite: true }), { environment: { KEY: 'k' } })).toBe(
      'not-written-out',
    );
  });

  test('rows in an included file cannot be changed at all', () => {
    const text = jobText({ source: 'include "rows.conf"' });
    const files = { 'rows.conf': 'rows = [{ kind = INSERT, fields = [1] }]' };
    for (const command of [setCell('n', 'new'), { type: 'delete-rows', source, rows: [0] }]) {
      expect(after(text, { ...command, overwrite: true }, { files })).toBe('value-from-include');
    }
  });

  test('a command on broken, changed or other text is refused', () => {
    expect(after('source {', setCell('n', null))).toBe('text-has-errors');
    expect(editsFor(loadText(jobText()), '', setCell('n', null)).code).toBe('text-changed');
    expect(after(jobText(), setCell('gone', null))).toBe('edit-target-missing');
  });
});

describe('renaming a column', () => {
  const rename = (column, to) => ({ type: 'rename-column', source, column, to });

  test('is followed by the rows, the key, the mapping and bench', () => {
    const job = (name) =>
      jobText({
        fields: `${name} = string, data = bytes`,
        rows: [`{ ${name} = "key", data = "" }`],
        source: `schema { primaryKey { name = key, columnNames = ["${name}"] } }`,
        sink: `format = native, subject = key, native_format_fields { id = ${name}, data = data }`,
        rest: `bench { order_by = ${name}, columns { s = "a.key.{{.${name}}}.{{hash .${name} .keys \\".key\\"}}" } }`,
      });
    expect(after(job('key'), rename('key', 'code'))).toBe(job('code'));
  });

  test('writes out a default mapping that relied on the old name', () => {
    const text = jobText({
      fields: 'id = string, data = bytes',
      rows: [],
      sink: 'format = native\n    subject = s',
    });
    const { job, diagnostics } = loadText(after(text, rename('data', 'body')));
    expect(job.sinks[0].output.mapping).toEqual({ id: 'id', data: 'body' });
    expect(diagnostics).toEqual([]);
  });

  test.each([
    ['m', 'column-exists'],
    ['', 'bad-column-name'],
    ['a:b', 'bad-column-name'],
  ])('to %j is refused', (to, code) => {
    expect(after(jobText({ fields: 'n = int, m = int' }), rename('n', to))).toBe(code);
  });
});

test('a deleted column leaves the primary key', () => {
  const text = jobText({
    fields: 'n = int, m = int',
    source: 'schema { primaryKey { name = k, columnNames = [n, m] } }',
  });
  expect(after(text, { type: 'delete-column', source, column: 'n' })).toContain('columnNames = [m]');
});

describe('settings', () => {
  test('a sink option is set, added and removed', () => {
    const set = (option, value) => after(jobText(), { type: 'set-sink-option', sink, option, value });
    expect(set('subject', 'c')).toBe(jobText({ sink: 'subject = "c"' }));
    expect(set('format', word('native'))).toBe(jobText({ sink: 'subject = "a.b"\n    format = native' }));
    expect(set('subject')).toBe(jobText().replace('    subject = "a.b"\n', ''));
  });

  test.each([
    ['native_format_fields { data = d }', 'i', 'native_format_fields { data = d, id = i }'],
    ['native_format_fields { id = x, data = d }', undefined, 'native_format_fields { data = d }'],
    ['native_format_fields->id = x', 'i', 'native_format_fields->id = i'],
    [
      'native_format_fields->data = d',
      'i',
      'native_format_fields->data = d\n    native_format_fields {\n      id = i\n    }',
    ],
  ])('mapping the id in %j to %j gives %j', (before, field, written) => {
    const text = jobText({ sink: before });
    expect(after(text, { type: 'set-mapping', sink, part: 'id', field })).toBe(jobText({ sink: written }));
  });

  test('a bench key makes its block, and can be removed again', () => {
    const set = (text, path, value) => after(text, { type: 'set-bench', path, value });
    const made = set('env {}\n', ['expect', 'stored'], number('3'));
    expect(made).toBe('env {}\n\nbench {\n  expect {\n    stored = 3\n  }\n}\n');
    expect(set(made, ['window'], number('8'))).toContain('  }\n  window = 8\n}');
    expect(set(made, ['expect'])).toBe('env {}\n\nbench {\n}\n');
    expect(set(made, ['rows', 'file'])).toBe(made);
  });
});

describe('whole tables', () => {
  const fields = [
    { name: 'a', type: { kind: 'string' } },
    { name: 'r', type: { kind: 'row', fields: [{ name: 'x', type: { kind: 'int' } }] } },
  ];
  const rows = [{ kind: 'INSERT', values: ['x'] }];

  test.each([
    ['', 'hocon'],
    ['# mine', 'hocon'],
    ['source {\n}\nsink {}', 'hocon'],
    ['{}', 'json'],
    ['{"source": []}', 'json'],
  ])('the empty job %j becomes one that runs', (text, syntax) => {
    const sinkOptions = [
      ['url', 'nats://127.0.0.1:4222'],
      ['subject', 's'],
    ];
    const { job, diagnostics } = loadText(
      after(text, { type: 'create-job', fields, rows, sinkOptions }, { syntax }),
      { syntax },
    );
    expect(diagnostics).toEqual([]);
    expect(job.sinks[0].inputs.map(({ source }) => source)).toMatchObject([
      { fields, rows: { items: [{ kind: 'object' }] } },
    ]);
  });

  test.each([
    ['fields', jobText()],
    ['columns', jobText().replace('fields { n = int }', 'columns = [{ name = n, type = int }]')],
    ['nothing', 'source { FakeSource {} }\nsink { NatsJetStream { url = "nats://h", subject = s } }'],
  ])('a schema of %s is replaced together with its rows', (_, text) => {
    const { job, diagnostics } = loadText(
      after(text, { type: 'replace-table', source, fields, rows: [...rows, ...rows] }),
    );
    expect(errorsOf(diagnostics)).toEqual([]);
    expect(job.sources[0].fields).toEqual(fields);
    expect(job.sources[0].rows.items).toHaveLength(2);
  });
});

test.each([
  'source { FakeSource { schema { fields { a = int } } } }\nsink { Console {} }',
  'source { FakeSource { plugin_output = x, schema { fields { a = int } } } }\nsink {\n  Console { plugin_input = x }\n}',
])('a sink that is added beside another is wired to the source: %j', (text) => {
  const sinkOptions = [
    ['url', 'nats://localhost'],
    ['subject', 's'],
  ];
  const { job, diagnostics } = loadText(after(text, { type: 'create-job', fields: [], sinkOptions }));
  expect(errorsOf(diagnostics)).toEqual([]);
  expect(job.sinks[0].inputs.map(({ source }) => source)).toEqual(job.sources);
});

test.each([
  ['renamed', '{ x = int, z = { b = int } }', ['{ x = 1, z = { b = 2 } }', '[1, [2]]']],
  ['removed', '{ y = { a = int } }', ['{ y = { a = 2 } }', '[[2]]']],
])('values stay with their fields when one of a nested row is %s', (_, type, cells) => {
  const jobOf = (written, values) =>
    `source { FakeSource { schema { fields { r = ${written} } }\nrows = [${values.map((value) => `{ kind = INSERT, fields = [${value}] }`)}] } }`;
  const text = jobOf('{ x = int, y = { a = int } }', ['{ x = 1, y = { a = 2 } }', '[1, [2]]']);
  const command = { type: 'retype-column', source: 'FakeSource', column: 'r', dataType: parseType(type) };
  expect(after(text, command)).toBe(jobOf(type, cells));
});
