import { FailureError } from '../run/failure';
import { fromBase64 } from '../schema/base64';
import type { BadRow, Row } from '../schema/row';
import { goTime, rowOfRecord, type Shard } from './record';

const next = 'Save the JSON that aws kinesis get-records prints.';
const isoTime = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)$/;

/** Version 1 of the AWS command prints seconds, and version 2 an ISO time. Kinesis keeps milliseconds. */
function arrivalOf(value: unknown): Date {
  if (typeof value === 'number') return new Date(Math.round(value * 1000));
  const match = typeof value === 'string' ? isoTime.exec(value) : null;
  const [written = '', fraction = ''] = match ?? [];
  return new Date(Date.parse(written.replace(fraction, '')) + Math.round(Number(fraction) * 1000));
}

function rowOf(saved: unknown, shard: Shard): Row | BadRow {
  const bad = (reason: string): BadRow => ({
    failure: { code: 'bad-record', message: `${reason}.`, next },
    raw: '',
  });
  const { Data, PartitionKey, SequenceNumber, ApproximateArrivalTimestamp } = Object(saved) as Record<
    string,
    unknown
  >;
  const data = typeof Data === 'string' ? fromBase64(Data) : undefined;
  const time = ApproximateArrivalTimestamp ?? null;
  const arrival = time === null ? null : arrivalOf(time);
  if (!data) return bad('The record has no Data in base64');
  if (typeof PartitionKey !== 'string') return bad('The record has no PartitionKey in quotes');
  if (typeof SequenceNumber !== 'string' || SequenceNumber === '')
    return bad('The record has no SequenceNumber in quotes');
  if (arrival && Number.isNaN(arrival.getTime()))
    return bad("The record's ApproximateArrivalTimestamp is neither seconds nor an ISO time with its zone");
  return rowOfRecord({
    ...shard,
    data,
    partitionKey: PartitionKey,
    sequenceNumber: SequenceNumber,
    arrival: arrival && goTime(arrival),
  });
}

/** The records in the output of `aws kinesis get-records`, or of several calls appended to one file. */
export function readSavedRecords(text: string, name: string, shard: Shard): (Row | BadRow)[] {
  const refuse = (problem: string): never => {
    throw new FailureError({ code: 'bad-records', message: `${name} ${problem}.`, next });
  };
  // No JSON value has a brace that closes a line and one that opens the next without a comma between them.
  return text.split(/(?<=\})[ \t\r]*\n\s*(?=\{)/).flatMap((page) => {
    let parsed: unknown;
    try {
      parsed = JSON.parse(page);
    } catch (error) {
      refuse(page.trim() === '' ? 'is empty' : `is not JSON: ${(error as Error).message}`);
    }
    const records = Array.isArray(parsed) ? parsed : (parsed as { Records?: unknown } | null)?.Records;
    return Array.isArray(records)
      ? records.map((saved) => rowOf(saved, shard))
      : refuse('has no list of Records');
  });
}
