import type { Header, Outgoing } from '../message/message';
import { compileTemplate, hashOf, operandsOf, TemplateError, type Template } from '../message/template';
import type { Failure } from '../run/failure';
import { fromUtf8 } from '../schema/java-text';
import type { BadRow, Row } from '../schema/row';
import type { Route } from './config';
import { recordOfRow, type KinesisRecord } from './record';
import { bridgeSubjectFailure, recordValues } from './subject-template';

interface Parsed {
  readonly record: KinesisRecord;
  readonly json?: unknown;
}

/** Go reads every JSON number as a double, and prints one with an exponent from a million up. */
function goNumber(value: number): string {
  const [digits = '', exponent = ''] = value.toExponential().split('e');
  if (Number(exponent) >= -4 && Number(exponent) < 6) return Object.is(value, -0) ? '-0' : String(value);
  return `${digits}e${exponent[0]}${exponent.slice(1).padStart(2, '0')}`;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function valueAt(json: unknown, path: readonly string[]): unknown {
  return path.reduce(
    (value, name) => (isObject(value) && Object.hasOwn(value, name) ? value[name] : undefined),
    json,
  );
}

/** Go prints `<no value>` for a missing or null field. It fails only on a path that leads through something other than an object. */
function goCanFill(template: Template, json: unknown): boolean {
  return operandsOf(template).every((operand) => {
    const [name, ...path] = operand.kind === 'path' ? operand.path : [];
    const passed = name === 'Data' ? path.map((_, depth) => valueAt(json, path.slice(0, depth))) : [];
    return passed.every((value) => value === undefined || isObject(value));
  });
}

function dataText(json: unknown, path: readonly string[]): string | undefined {
  const value = valueAt(json, path);
  if (value === null || value === undefined) return undefined;
  if (typeof value === 'number' && Number.isFinite(value)) return goNumber(value);
  if (typeof value === 'string' || typeof value === 'boolean') return String(value);
  throw new TemplateError('unsafe-subject-value', `${['.Data', ...path].join('.')} is not a single value`);
}

/** As in the bridge, a value is put in as it is: a dot in it adds a token. */
function subjectFiller(template: Template): (parsed: Parsed) => string | Failure {
  const fill = compileTemplate<Parsed>(
    template,
    (operand) => {
      const [name = '', ...path] = operand.kind === 'path' ? operand.path : [];
      const read = Object.hasOwn(recordValues, name) ? recordValues[name] : undefined;
      return ({ record, json }) => (name === 'Data' ? dataText(json, path) : read?.(record));
    },
    'text',
  );
  return (parsed) => {
    try {
      const subject = fill(parsed);
      return bridgeSubjectFailure(subject) ?? subject;
    } catch (error) {
      if (!(error instanceof TemplateError)) throw error;
      const differs = error.code === 'missing-template-value' && goCanFill(template, parsed.json);
      const difference = differs ? ' The bridge itself would write <no value> in the subject instead.' : '';
      return { code: error.code, message: `${error.message}.${difference}` };
    }
  };
}

function headersOf({ stream, shard, partitionKey, sequenceNumber, arrival }: KinesisRecord): Header[] {
  const values = {
    'Kinesis-Stream-Name': stream,
    'Kinesis-Shard-Id': shard,
    'Kinesis-Partition-Key': partitionKey,
    'Kinesis-Sequence-Number': sequenceNumber,
    'Kinesis-Arrival-Timestamp': arrival,
  };
  // Go's client turns line breaks in a value into spaces, and trims it.
  return Object.entries(values).flatMap(([key, value]): Header[] =>
    value === null ? [] : [[key, value.replace(/[\r\n]/g, ' ').replace(/^[ \t]+|[ \t]+$/g, '')]],
  );
}

/** Takes each record of one stream, with its number in the run, to the message that the bridge would send. */
export function recordMapper(route: Route): (record: KinesisRecord, row: number) => Outgoing {
  const subjectOf = subjectFiller(route.subject);
  const dlqOf = route.dlq && subjectFiller(route.dlq);
  return (record, row) => {
    const { stream, shard, partitionKey, sequenceNumber, data } = record;
    const lane = `${stream}.${shard}`;
    const id = hashOf([stream, shard, partitionKey, sequenceNumber]);
    const sent = { id, headers: headersOf(record), data };
    let parsed: Parsed = { record };
    let routed: string | Failure | undefined;
    try {
      // A byte-order mark is a syntax error, as it is to Go.
      if (route.encoding === 'json') parsed = { record, json: JSON.parse(fromUtf8(data)) };
    } catch {
      routed = { code: 'record-not-json', message: 'Its data is not JSON.' };
    }
    routed ??= subjectOf(parsed);
    if (typeof routed === 'string') return { row, lane, message: { subject: routed, ...sent } };

    const dlq = dlqOf?.(parsed);
    if (typeof dlq === 'string') {
      const diverted = { code: routed.code, message: `Row ${row} goes to the dlq. ${routed.message}` };
      return { row, lane, diverted, message: { subject: dlq, ...sent } };
    }
    const named = `Row ${row}: Record ${sequenceNumber} of ${stream} ${shard}`;
    const message = `${named} has no subject. ${routed.message}${dlq ? ` Its dlq fails too. ${dlq.message}` : ''}`;
    const next = `${dlq ? 'Correct' : 'Set'} kinesis.${stream}.nats.dlq, so that such a record has a place to go.`;
    return { row, lane, failure: { code: routed.code, message, next } };
  };
}

/** The same for saved records, which come as rows. */
export function savedRecordMapper(route: Route): (input: Row | BadRow, row: number) => Outgoing {
  const toOutgoing = recordMapper(route);
  // They are all of one shard, and one that cannot be read must keep its place among them.
  const lane = route.stream;
  return (input, row) =>
    'failure' in input
      ? { row, lane, failure: { ...input.failure, message: `Row ${row}: ${input.failure.message}` } }
      : { ...toOutgoing(recordOfRow(input), row), lane };
}
