import type { Field } from '../schema/data-type';
import type { Row } from '../schema/row';

/** Where records came from. */
export interface Shard {
  readonly stream: string;
  readonly shard: string;
}

export interface KinesisRecord extends Shard {
  readonly partitionKey: string;
  readonly sequenceNumber: string;
  /** As Go prints it. */
  readonly arrival: string | null;
  readonly data: Uint8Array;
}

export const firstShard = 'shardId-000000000000';

const text = (name: string): Field => ({ name, type: { kind: 'string' } });

/** A record as a row has these fields, named as templates name them. */
export const recordFields: readonly Field[] = [
  text('PartitionKey'),
  { name: 'Data', type: { kind: 'bytes' } },
  ...['SequenceNumber', 'ArrivalTimestamp', 'ShardID', 'StreamName'].map(text),
];

type RecordValues = [string, Uint8Array, string, string | null, string, string];

export function rowOfRecord({
  partitionKey,
  data,
  sequenceNumber,
  arrival,
  shard,
  stream,
}: KinesisRecord): Row {
  const values: RecordValues = [partitionKey, data, sequenceNumber, arrival, shard, stream];
  return { kind: 'INSERT', values };
}

export function recordOfRow({ values }: Row): KinesisRecord {
  const [partitionKey, data, sequenceNumber, arrival, shard, stream] = values as RecordValues;
  return { partitionKey, data, sequenceNumber, arrival, shard, stream };
}

/** As in `2031-05-09 08:30:15.25 +0000 UTC`. */
export function goTime(time: Date): string {
  return time
    .toISOString()
    .replace('T', ' ')
    .replace(/\.?0*Z$/, ' +0000 UTC');
}

/** The saved records that a config is tried on, and where they came from. */
export interface RecordsChoice extends Partial<Shard> {
  readonly file?: string;
  /** The records will come from Kinesis itself, so none are looked for beside the config. */
  readonly isLive?: boolean;
}

export const isBridgePath = (path: string | undefined): path is `${string}.${'yaml' | 'yml'}` =>
  /\.ya?ml$/i.test(path ?? '');
