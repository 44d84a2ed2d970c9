// The one way from a source's rows to a sink's messages: transforms, computed columns, the sink's output and last
// the encoding of typed payloads. The preview, `check`, `plan`, `bindings`, a run, Verify and `export` all go through
// it, so they cannot disagree.
import { savedRecordMapper } from '../kinesis/to-outgoing';
import { rowWriter } from '../message/json-payload';
import type { Outgoing } from '../message/message';
import { encodePayload, type PayloadFormat } from '../message/payload-codec';
import type { Failure } from '../run/failure';
import type { Field } from '../schema/data-type';
import { utf8 } from '../schema/java-text';
import type { BadRow, Row } from '../schema/row';
import { computeColumns, pathLookup, type Column } from './columns';
import type { MessageRules } from './output';
import { runTransforms, type Stages, type TransformedRow } from './run-transforms';
import { messageMapper } from './to-message';
import type { Transform, WithinTime, RunIdentity } from './transform';

/** The settings of a job's `bench` block that shape its messages. */
export interface MessageSettings {
  readonly columns: readonly Column[];
  readonly dlq?: string;
  readonly orderBy?: string;
}

export interface SinkRules extends MessageRules {
  /** The schema of the rows that reach the sink, before the columns are computed. */
  readonly inputFields: readonly Field[];
}

export interface Pipeline {
  /** Passes a batch of one source's rows through the transforms between that source and the sink. */
  transform(
    transforms: readonly Transform[],
    batch: readonly (Row | BadRow)[],
    first: Parameters<typeof runTransforms>[2],
  ): Iterable<Stages>;
  /** `number` counts the rows that reach the sink, from 1. */
  withColumns(row: Row | BadRow, number: number): Row | { readonly failure: Failure };
  toOutgoing(row: TransformedRow, number: number): Outgoing;
}

/** The path of `order_by`: a field of that very name, else one reached through its dots. */
export function orderPath({ fields }: Pick<MessageRules, 'fields'>, orderBy: string): string[] {
  return fields.some(({ name }) => name === orderBy) ? [orderBy] : orderBy.split('.');
}

function outgoingMapper(
  sink: SinkRules,
  { dlq, orderBy }: MessageSettings,
  withColumns: Pipeline['withColumns'],
  codec: PayloadFormat | undefined,
): Pipeline['toOutgoing'] {
  const toMessage = messageMapper(sink);
  const laneOf = orderBy === undefined ? undefined : pathLookup(sink.fields, orderPath(sink, orderBy));
  const deadLetter = dlq === undefined ? undefined : { subject: dlq };
  const writeInput = rowWriter(sink.inputFields);
  const fixedSubject = sink.output.mapping?.subject === undefined ? sink.output.subject : undefined;

  const failed = (
    { value, sourceRow }: TransformedRow,
    row: number,
    failure: Failure,
    intendedSubject?: string,
  ): Outgoing => ({
    row,
    sourceRow,
    failure: {
      ...failure,
      message: `Row ${row}${sourceRow === undefined || sourceRow === row ? '' : ` (row ${sourceRow} of its source)`}: ${failure.message}`,
    },
    intendedSubject,
    deadLetter: deadLetter && {
      ...deadLetter,
      data: utf8('raw' in value ? value.raw : writeInput(value.values)),
    },
  });

  return (input, row) => {
    const computed = withColumns(input.value, row);
    if ('failure' in computed) return failed(input, row, computed.failure, fixedSubject);
    const message = toMessage(computed);
    if ('failure' in message) return failed(input, row, message.failure, message.intendedSubject);
    const lane = laneOf && (laneOf(computed.values) ?? '');
    const data = codec && encodePayload(codec, message.data);
    if (data && 'failure' in data) return failed(input, row, data.failure, message.subject);
    return {
      row,
      sourceRow: input.sourceRow,
      message: data ? { ...message, data } : message,
      lane,
      deadLetter,
    };
  };
}

/** The same `run` gives the same messages. */
export function compilePipeline(
  {
    bench,
    withinTime,
    codec,
  }: { readonly bench: MessageSettings; readonly withinTime?: WithinTime; readonly codec?: PayloadFormat },
  sink: SinkRules,
  run: RunIdentity,
): Pipeline {
  const compute = computeColumns(sink, bench.columns, run);
  const withColumns: Pipeline['withColumns'] = (row, number) =>
    'failure' in row ? row : compute(row, number);
  const mapRecord =
    sink.output.kind === 'bridge' && sink.output.route && savedRecordMapper(sink.output.route);
  const toOutgoing: Pipeline['toOutgoing'] = mapRecord
    ? ({ value }, number) => mapRecord(value, number)
    : outgoingMapper(sink, bench, withColumns, codec);
  const transform: Pipeline['transform'] = (transforms, batch, first) =>
    runTransforms(transforms, batch, first, { ...run, withinTime });
  return { transform, withColumns, toOutgoing };
}
