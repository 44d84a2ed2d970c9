import type { Shard } from '../../../shared/kinesis/record';
import { FailureError } from '../../../shared/run/failure';
import { jsonObjectOf } from '../nats/reply';
import type { Bucket } from './bucket';

const keyOf = ({ stream, shard }: Shard): string => `${stream}.${shard}`;
/** No shard has such an id, so the bridge never looks at this key. */
const firstStartKey = (stream: string): string => `${stream}.sinkbench-start`;

/** Each shard's last acked sequence number, as the bridge keeps it, and the time at which each stream was first read. */
export class Offsets {
  constructor(private readonly bucket: Bucket) {}

  async read(shard: Shard): Promise<string | undefined> {
    const offset = (await this.bucket.read(keyOf(shard))).trim();
    if (!/^\d*$/.test(offset)) throw this.unreadable(keyOf(shard), 'sequence number');
    return offset || undefined;
  }

  commit(shard: Shard, sequenceNumber: string): Promise<void> {
    return this.bucket.write(keyOf(shard), sequenceNumber);
  }

  async readFirstStart(stream: string): Promise<Date | undefined> {
    const text = await this.bucket.read(firstStartKey(stream));
    if (text === '') return undefined;
    const stored = jsonObjectOf(Buffer.from(text));
    const time = new Date(String(stored?.startedAt));
    if (stored?.formatVersion === 1 && !Number.isNaN(time.getTime())) return time;
    throw this.unreadable(firstStartKey(stream), 'start time');
  }

  writeFirstStart(stream: string, startedAt: Date): Promise<void> {
    return this.bucket.write(firstStartKey(stream), JSON.stringify({ formatVersion: 1, startedAt }));
  }

  private unreadable(key: string, expected: string): FailureError {
    return new FailureError({
      code: 'bad-offset',
      message: `The key ${key} in the bucket ${this.bucket.name} holds no ${expected}.`,
      next: 'Correct or delete the key.',
    });
  }
}
