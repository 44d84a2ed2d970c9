import { setTimeout as sleep } from 'node:timers/promises';
import {
  ExpiredIteratorException,
  GetRecordsCommand,
  GetShardIteratorCommand,
  type GetShardIteratorInput,
} from '@aws-sdk/client-kinesis';
import { goTime, type KinesisRecord, type Shard } from '../../../shared/kinesis/record';
import type { Kinesis } from './client';

/** A date is the arrival time to read from, and `after` is a sequence number. */
export type ShardStart = 'new' | 'oldest' | Date | { readonly after: string };

type Position = Pick<GetShardIteratorInput, 'ShardIteratorType' | 'StartingSequenceNumber' | 'Timestamp'>;

// A shard serves five reads and 2 MB a second, and its other readers share that.
const busyPollMs = 250;
const idlePollMs = 1000;
const bytesPerMs = 2000;
const recordsPerRead = 2000;

/**
 * Reading from a time begins at the oldest record and passes over the earlier ones. It jumps to the time only once
 * Kinesis says that more lies ahead, because kinesalite never answers for a time after a shard's last record.
 */
function positionOf(start: ShardStart): Position {
  if (typeof start === 'object' && 'after' in start)
    return { ShardIteratorType: 'AFTER_SEQUENCE_NUMBER', StartingSequenceNumber: start.after };
  return { ShardIteratorType: start === 'new' ? 'LATEST' : 'TRIM_HORIZON' };
}

export function describeStart(start: ShardStart): string {
  if (start instanceof Date) return `for new records since ${start.toISOString()}, when the first run began`;
  if (typeof start === 'object') return `after ${start.after}`;
  return start === 'new' ? 'for new records' : 'from its start';
}

/** A shard's records in order, until it is closed. `onOpen` is called once no later record can be missed. */
export async function* shardRecords(
  kinesis: Kinesis,
  place: Shard,
  start: ShardStart,
  signal: AbortSignal,
  onOpen: () => void,
): AsyncIterable<KinesisRecord[]> {
  const { stream, shard } = place;
  const options = { abortSignal: signal };
  const iteratorAt = async (position: Position): Promise<string | undefined> => {
    const command = new GetShardIteratorCommand({ StreamName: stream, ShardId: shard, ...position });
    return (await kinesis.ask(stream, signal, () => kinesis.client.send(command, options))).ShardIterator;
  };
  // Asking for LATEST again would skip what has come since.
  let reached = start === 'new' ? kinesis.now() : start;
  /** Set while records from before the start are being passed over. */
  let passingUntil = start instanceof Date ? start : undefined;
  let iterator = await iteratorAt(positionOf(start));
  onOpen();
  for (let readAt = 0; iterator;) {
    await sleep(Math.max(0, readAt - performance.now()), undefined, { signal });
    const command = new GetRecordsCommand({ ShardIterator: iterator, Limit: recordsPerRead });
    const page = await kinesis
      .ask(stream, signal, () => kinesis.client.send(command, options))
      .catch((error: Error) => {
        if (!(error.cause instanceof ExpiredIteratorException)) throw error;
      });
    const read = page?.Records ?? [];
    const since = passingUntil;
    const first = read.findIndex(
      ({ ApproximateArrivalTimestamp: arrival }) => !(since && arrival && arrival < since),
    );
    const records = (first < 0 ? [] : read.slice(first)).map((record): KinesisRecord => ({
      ...place,
      partitionKey: record.PartitionKey ?? '',
      sequenceNumber: record.SequenceNumber ?? '',
      arrival: record.ApproximateArrivalTimestamp ? goTime(record.ApproximateArrivalTimestamp) : null,
      data: record.Data ?? new Uint8Array(),
    }));
    const last = records.at(-1);
    const bytes = records.reduce((sum, { data }) => sum + data.length, 0);
    const isIdle = page && read.length === 0 && !page.MillisBehindLatest;
    readAt = performance.now() + (isIdle ? idlePollMs : Math.max(busyPollMs, bytes / bytesPerMs));
    if (last) {
      reached = { after: last.sequenceNumber };
      passingUntil = undefined;
      yield records;
    }
    if (!page) {
      passingUntil = reached instanceof Date ? reached : undefined;
      iterator = await iteratorAt(positionOf(reached));
    } else if (passingUntil && page.MillisBehindLatest) {
      iterator = await iteratorAt({ ShardIteratorType: 'AT_TIMESTAMP', Timestamp: passingUntil });
      passingUntil = undefined;
    } else iterator = page.NextShardIterator;
  }
}
