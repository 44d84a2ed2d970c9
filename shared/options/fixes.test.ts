import { describe, expect, it } from 'vitest';
import { jobText, loadText, payloadsOf } from '../../e2e/support/jobs';
import { applyEdits } from '../text/range';
import { checkRows } from '../job/check/check-rows';
import { exactnessOf } from '../job/check/exactness';

function findingsOf(text, options) {
  const loaded = loadText(text, options);
  return [...loaded.diagnostics, ...checkRows(loaded)];
}

const native = (sink, row = '["a.b", "AQ=="]', fields = 'route = string, body = bytes') => ({
  fields,
  rows: [row],
  sink: `format = native\n${sink}`,
});
const withHeaders = (headers) =>
  native('subject = s', `[${headers}, ""]`, 'headers = "map<string,string>", data = bytes');
const cell = (type, ...values) => ({ fields: `v = "${type}"`, rows: values.map((value) => `[${value}]`) });

describe('a finding sits on its cause, and its fix leaves a clean job', () => {
  it.each([
    ['unknown-option', { sink: 'subject = s, fromat = json' }, 'fromat', 'format = json'],
    ['unknown-option', { source: 'row.nmu = 5' }, 'row.nmu', 'row.num = 5'],
    ['unknown-option', { rest: 'bnech { window = 2 }' }, 'bnech', 'bench {'],
    ['bad-option', { sink: 'subject = s, format = "jsno"' }, '"jsno"', 'format = "json"'],
    ['bad-type', { fields: 'n = integer' }, 'integer', 'n = int '],
    ['bad-type', { fields: 'n = decimal' }, 'decimal', 'n = "decimal(10,2)"'],
    ['dotted-key', { rest: 'bench.window = 2' }, 'bench.window', 'bench { window = 2 }'],
    [
      'dotted-key',
      native('native_format_fields { data = body }\nnative_format_fields.subject = route, subject = s'),
      'native_format_fields.subject',
      'native_format_fields { subject = route }',
    ],
    [
      'unknown-field',
      native('subject = s, native_format_fields { data = body, subject = ruote }'),
      'ruote',
      'subject = route',
    ],
    ['unknown-field', native('subject = s, native_format_fields { data = cargo }'), 'cargo', 'data = body'],
    ['unknown-field', native('subject = s'), 'native', 'data = body'],
    [
      'missing-data-mapping',
      native('native_format_fields { subject = route }'),
      'native_format_fields',
      '{ subject = route, data = body }',
    ],
    [
      'conflicting-login',
      { sink: 'subject = s, username = u, password = p, token = t' },
      'token',
      'password = p\n',
    ],
    ['unquoted-credential', { sink: 'subject = s, token = 0123' }, '0123', 'token = "0123"'],
    [
      'native-option-ignored',
      { fields: 'data = bytes', rows: ['[""]'], sink: 'subject = s, include_row_kind_header = false' },
      'include_row_kind_header',
      'format = native',
    ],
    ['rows-multiplied', { rest: 'env { parallelism = 4 }' }, '4', 'parallelism = 1'],
    ['byte-list', cell('bytes', '[1, 35, -1]'), '[1, 35, -1]', '["ASP/"]'],
    ['bad-value', cell('bytes', '"hi there!"'), '"hi there!"', '["aGkgdGhlcmUh"]'],
    ['read-as-false', cell('boolean', 'yes'), 'yes', '[true]'],
    [
      'digits-lost',
      cell('decimal(30,20)', '0.12345678901234567891'),
      '0.12345678901234567891',
      '["0.12345678901234567891"]',
    ],
    ['digits-lost', cell('string', '007'), '007', '["007"]'],
    ['mixed-date-shapes', cell('date', '"2031/05/09"', '"2031-05-10"'), '"2031-05-10"', '["2031-05-09"]'],
    [
      'mixed-date-shapes',
      cell('timestamp', '"2031-05-09T08:30:00"', '"2031-05-09T08:30:00.5"'),
      '"2031-05-09T08:30:00.5"',
      '08:30:00.000"',
    ],
    ['surplus-value', { fields: 'amount = int', rows: ['{ amuont = 1 }'] }, 'amuont', '{ amount = 1 }'],
  ])('%s in %j', (code, parts, cause, fixed) => {
    const text = jobText(parts);
    const finding = findingsOf(text).find((found) => found.code === code);
    expect(text.slice(finding.start, finding.end)).toBe(cause);
    const after = applyEdits(text, finding.fixes[0].edits);
    expect(after).toContain(fixed);
    expect(findingsOf(after)).toEqual([]);
  });

  it.each([
    ['surplus-value', { rows: ['[1, 2, 3]'] }, '2, 3'],
    ['missing-value', { fields: 'a = int, b = int' }, '[1]'],
    ['digits-lost', cell('int', '7.9'), '7.9'],
    ['date-clamped', cell('date', '"2031-02-30"'), '"2031-02-30"'],
    ['value-dropped', cell('bytes', '12'), '12'],
    ['bad-value', cell('array<int>', '[1, two]'), 'two'],
    ['control-header', withHeaders('{ Nats-Rollup = all }'), 'Nats-Rollup'],
    ['bad-header', withHeaders('{ k = "é" }'), '{ k = "é" }'],
    ['bad-subject', native('native_format_fields { subject = route, data = body }', '["a b", ""]'), '"a b"'],
    ['system-subject', { sink: 'subject = "$JS.API.INFO"' }, '"$JS.API.INFO"'],
    ['bad-subject', native('subject = "a b", native_format_fields { data = body }'), '"a b"'],
    ['unfilled-variable', { sink: 'subject = "a.${region}"' }, '"a.${region}"'],
    ['retries-without-ids', { rest: 'bench { retries = 3 }' }, '3'],
    ['bad-template', { rest: 'bench { columns { c = "a.{{partition .n}}.b" } }' }, '{{partition .n}}'],
  ])('%s in %j, which has no fix', (code, parts, cause) => {
    const text = jobText(parts);
    expect(findingsOf(text).map((found) => [found.code, text.slice(found.start, found.end)])).toEqual([
      [code, cause],
    ]);
  });
});

it.each([
  cell('timestamp', '"2031-05-09T08:30:00.5"', '"2031-05-09T08:30:00"'),
  cell('decimal(5,2)', '19.90', '1e2'),
  cell('boolean', '"FALSE"'),
  { rest: 'env { job { mode = streaming }, execution.parallelism = 1 }\nhost = x' },
])('finds nothing in %j', (parts) => {
  expect(findingsOf(jobText(parts))).toEqual([]);
});

it('does not say that null is used in a row that fails for having no fields', () => {
  expect(findingsOf(jobText({ rows: ['null'] })).map(({ code }) => code)).toEqual(['bad-row']);
});

it('offers no fix that would overwrite a substitution', () => {
  const [finding] = findingsOf(jobText({ sink: 'subject = s, format = ${FORMAT}' }), {
    environment: { FORMAT: 'jsno' },
  });
  expect(finding).toMatchObject({ code: 'bad-option', message: expect.not.stringContaining('jsno') });
  expect(finding.fixes).toBeUndefined();
});

it('keeps a .json job valid when it fixes it', async () => {
  const source = {
    plugin_name: 'FakeSource',
    schema: { fields: { body: 'bytes' } },
    rows: [{ kind: 'INSERT', fields: ['aGk='] }],
  };
  const text = JSON.stringify(
    {
      env: {},
      source: [source],
      sink: [{ plugin_name: 'NatsJetStream', url: 'nats://127.0.0.1', subject: 's', format: 'native' }],
    },
    null,
    2,
  );
  const [finding] = findingsOf(text, { syntax: 'json' });
  expect(await payloadsOf(applyEdits(text, finding.fixes[0].edits), { syntax: 'json' })).toEqual(['hi']);
});

it('caps the findings in rows, and keeps them apart from those that forbid a run', () => {
  const loaded = loadText(jobText({ rows: Array(500).fill('[x]') }));
  expect(loaded.diagnostics).toEqual([]);
  expect(checkRows(loaded)).toHaveLength(100);
});

it.each([
  [{}, undefined],
  [{ rest: 'bench { window = 64, expect { stored = 1 } }' }, undefined],
  [{ rest: 'bench { dlq = dead }' }, 'dlq'],
  [{ rest: 'bench { columns { c = x } }' }, 'columns'],
  [cell('bytes', '[1]'), 'list'],
])('says whether %j is SeaTunnel-exact', (parts, reason) => {
  const text = jobText(parts);
  expect(exactnessOf(loadText(text).job, findingsOf(text))).toEqual({
    exact: !reason,
    reasons: reason ? [expect.stringContaining(reason)] : [],
  });
});
