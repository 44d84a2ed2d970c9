import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { jobText, loadText, outgoingOf } from '../../e2e/support/jobs';
import { subjectFailure } from '../message/subject';

it.each([
  ['a.*.b', undefined],
  ['a.>', undefined],
  ['é.ü', undefined],
  ['$KV.bucket.key', undefined],
  ['a'.repeat(4000), undefined],
  ['é'.repeat(2001), 'subject-too-long'],
  ['$JS.API.STREAM.PURGE.S', 'system-subject'],
  ['$SYS.REQ.SERVER.PING', 'system-subject'],
  ...['a b', 'a\tb', 'a\r\nPUB b 0', '.a', 'a.', 'a..b', 'a.b*', 'a.>.b', 'a.b>'].map((subject) => [
    subject,
    'bad-subject',
  ]),
])('the client’s rules judge subject %#', (subject, code) => {
  expect(subjectFailure(subject)?.code).toBe(code);
});

it('trims only up to U+0020, keeps a header value as written, and puts a header’s id first', async () => {
  const [{ message }] = await outgoingOf(
    loadText(
      jobText({
        fields: 'subject = string, headers = "map<string,string>", data = bytes',
        rows: [String.raw`["\u0001a\u00a0 ", { a = " x ", b = "", Nats-Msg-Id = m }, ""]`],
        sink: 'format = NATIVE, include_row_kind_header = "False"',
      }),
    ),
  );
  expect(message).toMatchObject({
    subject: 'a\u00a0',
    id: null,
    headers: [
      ['Nats-Msg-Id', 'm'],
      ['a', ' x '],
      ['b', ''],
    ],
  });
});

const orders = (bench, ...rows) =>
  outgoingOf(
    loadText(
      jobText({
        fields:
          'customer = string, n = double, address { country = string }, tags = "map<string,string>", data = bytes',
        rows: rows.map((customer) => `[${customer}, 2, [de], { "a b" = c }, "aGk="]`),
        sink: 'format = native, subject = fallback',
        rest: `bench { ${bench} }`,
      }),
    ),
  );

describe('a computed column', () => {
  it.each([
    ['{{.address.country}}-{{ .n }}-{{.tags.\\"a b\\"}}', 'de-2.0-c'],
    ['{{run}}:{{row}}', 'run-1:1'],
    ['{{hash .customer .n \\"v1\\"}}', createHash('sha256').update('foobar|2.0|v1').digest('hex')],
    // FNV-1a of "foobar" is 0xbf9cf968.
    ['{{partition 1000 .customer}}', String(0xbf9cf968 % 1000)],
    ['{{partition 1000 \\"foo\\" \\"bar\\"}}', String(0xbf9cf968 % 1000)],
  ])('fills %s', async (template, id) => {
    const [{ message }] = await orders(`columns { id = "${template}" }`, 'foobar');
    expect(message.id).toBe(id);
  });

  it('replaces a field in its place, and later columns see it', async () => {
    const text = jobText({
      fields: 'a = int, b = int',
      rows: ['[1, 2]'],
      rest: 'bench { repeat = 2, columns { a = "{{.a}}#{{row}}", c = "{{.a}}!" } }',
    });
    const payloads = (await outgoingOf(loadText(text))).map(({ message }) =>
      Buffer.from(message.data).toString(),
    );
    expect(payloads).toEqual(['{"a":"1#1","b":2,"c":"1#1!"}', '{"a":"1#2","b":2,"c":"1#2!"}']);
  });

  it('fails a row whose value would change the shape of the subject', async () => {
    const outgoing = await orders(
      'columns { subject = "orders.{{.customer}}" }',
      'ada',
      '"a.b"',
      '"*"',
      '">"',
      '"a b"',
      '""',
      'null',
    );
    expect(outgoing.map(({ message, failure }) => message?.subject ?? failure.code)).toEqual([
      'orders.ada',
      ...Array(5).fill('unsafe-subject-value'),
      'missing-template-value',
    ]);
  });

  it('guards a subject through the columns that it is made of', async () => {
    const outgoing = await orders(
      'columns { base = "orders.{{.customer}}", subject = "{{.base}}.new" }',
      'ada',
      '"a.b"',
    );
    expect(outgoing.map(({ message, failure }) => message?.subject ?? failure.code)).toEqual([
      'orders.ada.new',
      'unsafe-subject-value',
    ]);
  });
});

it('gives rows a lane by order_by, and a failed row a dead letter with its values', async () => {
  const [good, bad] = await orders(
    'dlq = dead, order_by = address.country, columns { id = "{{.customer}}" }',
    'ada',
    'é',
  );
  expect(good).toMatchObject({ lane: 'de', deadLetter: { subject: 'dead' } });
  expect(bad).toMatchObject({
    failure: { code: 'bad-id' },
    intendedSubject: 'fallback',
    deadLetter: { subject: 'dead' },
  });
  expect(JSON.parse(Buffer.from(bad.deadLetter.data).toString())).toMatchObject({
    customer: 'é',
    data: 'aGk=',
  });
});

it('keeps the numbers of selected rows', async () => {
  const loaded = loadText(jobText({ rows: ['[1]', '[2]', '[3]'], rest: 'bench { repeat = 400 }' }));
  const outgoing = await outgoingOf(loaded, { selection: new Map([['NatsJetStream', new Set([1001, 3])]]) });
  expect(outgoing.map(({ row, message }) => `${row} ${Buffer.from(message.data)}`)).toEqual([
    '3 {"n":3}',
    '1001 {"n":2}',
  ]);
});
