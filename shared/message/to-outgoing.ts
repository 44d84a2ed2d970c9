import type { Bench } from '../job/bench';
import type { Sink } from '../job/job';
import { savedRecordMapper } from '../kinesis/to-outgoing';
import type { Failure } from '../run/failure';
import { utf8 } from '../schema/java-text';
import type { BadRow, Row } from '../schema/row';
import { computeColumns, pathLookup } from './columns';
import { rowWriter } from './json-payload';
import type { Outgoing } from './message';
import { mappedPosition, messageMapper, type MessageRules } from './to-message';

/** The path of `order_by`: a field of that very name, else one reached through its dots. */
export function orderPath({ fields }: Pick<Sink, 'fields'>, orderBy: string): string[] {
  return fields.some(({ name }) => name === orderBy) ? [orderBy] : orderBy.split('.');
}

/** Whether the subject may differ from row to row. */
export const routesByRow = (sink: Sink): boolean =>
  sink.route !== undefined || mappedPosition(sink, 'subject') >= 0;

/** Takes each row of a sink's input, with its number, to what the publisher gets. */
export function outgoingMapper(
  sink: MessageRules & Pick<Sink, 'inputFields' | 'route'>,
  { columns, dlq, orderBy }: Bench,
  runId: string,
): (row: Row | BadRow, number: number) => Outgoing {
  if (sink.route) return savedRecordMapper(sink.route);
  const compute = computeColumns(sink, columns, runId);
  const toMessage = messageMapper(sink);
  const laneOf = orderBy === undefined ? undefined : pathLookup(sink.fields, orderPath(sink, orderBy));
  const deadLetter = dlq === undefined ? undefined : { subject: dlq };
  const writeInput = rowWriter(sink.inputFields);
  const fixedSubject = sink.mapping.subject === undefined ? sink.subject : undefined;

  const failed = (
    input: Row | BadRow,
    row: number,
    failure: Failure,
    intendedSubject?: string,
  ): Outgoing => ({
    row,
    failure: { ...failure, message: `Row ${row}: ${failure.message}` },
    intendedSubject,
    deadLetter: deadLetter && {
      ...deadLetter,
      data: utf8('raw' in input ? input.raw : writeInput(input.values)),
    },
  });

  return (input, row) => {
    const computed = 'failure' in input ? input : compute(input, row);
    if ('failure' in computed) return failed(input, row, computed.failure, fixedSubject);
    const message = toMessage(computed);
    if ('failure' in message) return failed(input, row, message.failure, message.intendedSubject);
    return { row, message, lane: laneOf && (laneOf(computed.values) ?? ''), deadLetter };
  };
}
