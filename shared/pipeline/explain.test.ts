import { expect, it } from 'vitest';
import { clock, jobText, loadText } from '../../e2e/support/jobs';
import { readRow } from '../schema/read-row';
import { explain } from './explain';
import { hexDump, indentedJson } from '../message/payload-text';

function rulesFor(sink, values) {
  const fields = 'subject = string, id = string, headers = "map<string,string>", data = bytes';
  const { job } = loadText(jobText({ fields, rows: [values], sink }));
  const [{ rows, fields: schema }] = job.sources;
  const { parts } = explain(job.sinks[0], readRow(rows.items[0], schema, clock));
  return Object.values(parts)
    .map(({ rule }) => rule)
    .join(' ');
}

const mapped = (mapping) => `format = native, subject = s, native_format_fields { ${mapping} }`;

it.each([
  ['subject = s', '[a, b, {}, ""]', 'option not-in-json not-in-json whole-row'],
  ['format = native, subject = s', '[a, b, {}, ""]', 'field field field field'],
  ['format = native, subject = s', '[" ", " ", null, ""]', 'fallback blank blank field'],
  ['format = native', '[null, null, { Nats-Msg-Id = m }, null]', 'blank id-header field blank'],
  ['format = native', '["a b", b, {}, ""]', 'refused field field field'],
  ['format = native', '[a, "é", {}, ""]', 'field refused field field'],
  [mapped('data = data, id = ref'), '[a, b, {}, ""]', 'option skipped unmapped field'],
  [mapped('data = id, subject = route'), '[a, b, {}, ""]', 'skipped unmapped unmapped wrong-type'],
  ['format = native, native_format_fields { id = id }', '[a, b, {}, ""]', 'missing field unmapped missing'],
])('with %s the row %s is explained as %s', (sink, values, expected) => {
  expect(rulesFor(sink, values)).toBe(expected);
});

it('indents JSON without changing a digit, an escape or the order of keys', () => {
  expect(indentedJson(String.raw`{"2": 9007199254740993, "1":["a, \"{", 1.0E7, { }]}`)).toBe(
    String.raw`{
  "2": 9007199254740993,
  "1": [
    "a, \"{",
    1.0E7,
    {}
  ]
}`,
  );
  expect(indentedJson('{not json}')).toBeUndefined();
});

it('dumps bytes with their offsets and their ASCII', () => {
  expect(hexDump(Uint8Array.from([1, 35, 255]))).toBe('0000  01 23 ff                 ·#·');
});
