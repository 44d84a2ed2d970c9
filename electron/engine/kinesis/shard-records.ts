import { setTimeout as sleep } from 'node:timers/promises';
import {
  ExpiredIteratorException,
  GetRecordsCommand,
  GetShardIteratorCommand,
  type GetShardIteratorInput,
} from '@aws-sdk/client-kinesis';
import { goTime, type KinesisRecord, type Shard } from '../../../shared/kinesis/record';
import type { Kinesis } from './client';

export type ShardStart = 'new' | 'earliest' | { readonly after: string };

type Position = Pick<GetShardIteratorInput, 'ShardIteratorType' | 'StartingSequenceNumber' | 'Timestamp'>;

// A shard serves five reads and 2 MB a second, and its other readers share that.
const busyPollMs = 250;
const idlePollMs = 1000;
const bytesPerMs = 2000;
const recordsPerRead = 2000;

function positionOf(start: ShardStart): Position {
  if (typeof start === 'object')
    return { ShardIteratorType: 'AFTER_SEQUENCE_NUMBER', StartingSequenceNumber: start.after };
  return { ShardIteratorType: start === 'new' ? 'LATEST' : 'TRIM_HORIZON' };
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
  let reached: Position =
    start === 'new' ? { ShardIteratorType: 'AT_TIMESTAMP', Timestamp: new Date() } : positionOf(start);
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
    const records = (page?.Records ?? []).map((record): KinesisRecord => ({
      ...place,
      partitionKey: record.PartitionKey ?? '',
      sequenceNumber: record.SequenceNumber ?? '',
      arrival: record.ApproximateArrivalTimestamp ? goTime(record.ApproximateArrivalTimestamp) : null,
      data: record.Data ?? new Uint8Array(),
    }));
    const last = records.at(-1);
    const bytes = records.reduce((sum, { data }) => sum + data.length, 0);
    const isIdle = page && !last && !page.MillisBehindLatest;
    readAt = performance.now() + (isIdle ? idlePollMs : Math.max(busyPollMs, bytes / bytesPerMs));
    if (last) {
      reached = positionOf({ after: last.sequenceNumber });
      yield records;
    }
    iterator = page ? page.NextShardIterator : await iteratorAt(reached);
  }
}
