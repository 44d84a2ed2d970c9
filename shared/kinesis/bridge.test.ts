import { expect, test } from 'vitest';
import { Findings } from '../hocon/findings';
import { readBridgeConfig } from './config';
import { recordOfRow } from './record';
import { readSavedRecords } from './saved-records';
import { recordMapper } from './to-outgoing';
import { readYaml } from './yaml-config';

const shard = { stream: 's', shard: 'shardId-000000000000' };

function read(text: string) {
  const findings = new Findings();
  const root = readYaml(text, findings);
  const config = root && readBridgeConfig(root, text, findings);
  return {
    config,
    found: findings.all.map(
      ({ severity, code, start, end }) => `${severity} ${code} ${text.slice(start, end)}`,
    ),
  };
}

const withNats = (nats: string) => `kinesis:\n  s:\n    encoding: json\n    nats: { ${nats} }`;

function outgoing(nats: string, json: string, partitionKey = 'k') {
  const record = { ...shard, partitionKey, sequenceNumber: '1', arrival: null, data: Buffer.from(json) };
  return recordMapper(read(withNats(nats)).config.routes[0])(record, 1);
}

test('defaults and anchors are read as the bridge reads them', () => {
  const { config, found } = read(
    'kinesis:\n  a: &a { start_position: oldest }\n  b: { <<: *a, encoding: json }\n  007:\n',
  );
  expect(found).toEqual([]);
  expect(config).toMatchObject({
    bucket: 'kinesis-bridge',
    batchSize: 100,
    routes: [
      { stream: 'a', start: 'oldest', encoding: 'bytes' },
      { stream: 'b', start: 'oldest', encoding: 'json' },
      { stream: '007', start: 'new' },
    ],
  });
});

test.each(['\r', '\r\n'])('lines may end in %j', (lineEnd) => {
  expect(read(['# A comment', 'kinesis:', '  s:'].join(lineEnd)).config.routes).toMatchObject([
    { stream: 's' },
  ]);
});

test.each([
  ['', 'error missing-option '],
  ['kinesis: &a { s: *a }', expect.stringContaining('error yaml-syntax')],
  ['kinesis: { s: *a }', 'error yaml-syntax *a'],
  ['kinesis: { s: , s: }', expect.stringContaining('error yaml-syntax')],
  ['batchsize: 5\nkinesis: { s: }', 'warning unknown-option batchsize'],
  ['batch_size: -5\nkinesis: { s: }', 'error bad-value -5'],
  ['kinesis: { s: { nats: { subject: "a.{{.Data.x}}" } } }', 'warning data-not-parsed {{.Data.x}}'],
  [withNats('subject: {{.ShardID}}'), 'error wrong-type {{.ShardID}}'],
  [withNats('subject: "a.{{.ShardId}}"'), 'error unknown-field {{.ShardId}}'],
  [withNats('subject: "a.{{if .Data.x}}"'), 'error bad-template {{if .Data.x}}'],
  [withNats('subject: "a..{{.ShardID}}"'), 'error bad-subject "a..{{.ShardID}}"'],
  [
    withNats('subject: "a.{{partition 4 .PartitionKey}}"'),
    'warning not-in-bridge {{partition 4 .PartitionKey}}',
  ],
])('the fault in %j is placed on its text', (text, fault) => {
  expect(read(text).found).toEqual([fault]);
});

test.each([
  ['"eu.west"', 'a.eu.west'],
  ['true', 'a.true'],
  ['999999', 'a.999999'],
  ['1000000', 'a.1e+06'],
  ['1234567', 'a.1.234567e+06'],
  ['0.00001', 'a.1e-05'],
  ...['null', '""', '"a b"', '"*"', '">"', '{}', '[1]', 'no'].map((value) => [value, 'dlq']),
])('the value %s gives the subject %s', (value, subject) => {
  expect(outgoing('subject: "a.{{- .Data.v -}}", dlq: dlq', `{"v":${value}}`).message.subject).toBe(subject);
});

test('"earliest" is taken for oldest, with a warning that the bridge refuses it', () => {
  const { config, found } = read('kinesis: { s: { start_position: "earliest" } }');
  expect([config.routes[0].start, found]).toEqual(['oldest', ['warning not-in-bridge "earliest"']]);
});

// What Go's text/template does with each record.
test.each([
  ['{}', true],
  ['{"a":{}}', true],
  ['{"a":{"b":null}}', true],
  ['{"a":null}', false],
  ['{"a":"text"}', false],
  ['[]', false],
  ['null', false],
])('the warning for %s says whether the bridge would write <no value>: %s', (json, writesNoValue) => {
  const { diverted } = outgoing('subject: "s.{{.Data.a.b}}", dlq: dlq', json);
  expect(diverted.message.includes('would write <no value>')).toBe(writesNoValue);
});

test('only the default subject brings a default dlq', () => {
  expect(outgoing('', '{}', 'a b').message.subject).toBe('s.shardId-000000000000.dlq');
  expect(outgoing('subject: "{{.Data.constructor}}"', '{}').failure.code).toBe('missing-template-value');
  expect(outgoing('subject: "{{.PartitionKey}}"', '{}', '$JS.API.INFO').failure.code).toBe('system-subject');
});

test('a line break in a partition key cannot add a header', () => {
  const { headers } = outgoing('subject: a', '{}', 'k\r\nNats-Rollup: all').message;
  expect(headers).toContainEqual(['Kinesis-Partition-Key', 'k  Nats-Rollup: all']);
});

const page = (fields: object) =>
  JSON.stringify({ Records: [{ Data: '', PartitionKey: 'k', SequenceNumber: '1', ...fields }] }, null, 2);

test.each([
  [1936081810, '08:30:10'],
  [1936081815.867, '08:30:15.867'],
  ['2031-05-09T10:30:15.250000+02:00', '08:30:15.25'],
  ['2031-05-09T08:30:00Z', '08:30:00'],
])('the arrival time %j is printed as Go prints it', (time, printed) => {
  const [row] = readSavedRecords(page({ ApproximateArrivalTimestamp: time }), 'f', shard);
  expect(recordOfRow(row).arrival).toBe(`2031-05-09 ${printed} +0000 UTC`);
});

test('appended pages are read in turn, and a damaged record fails alone', () => {
  const pages = [{}, { Data: '!' }, { SequenceNumber: 1 }, { ApproximateArrivalTimestamp: 'May' }, {}].map(
    page,
  );
  const rows = readSavedRecords(pages.join('\r\n'), 'f', shard);
  expect(rows.map((row) => 'failure' in row)).toEqual([false, true, true, true, false]);
  expect(() => readSavedRecords('{"Shards":[]}', 'f', shard)).toThrow('f has no list of Records.');
});
