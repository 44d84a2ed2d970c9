import type { Shard } from '../../../shared/kinesis/record';
import { FailureError } from '../../../shared/run/failure';
import type { Target } from '../../../shared/run/target';
import { isMissingMessage, isMissingStream } from '../nats/api-failure';
import { connect, type Connection } from '../nats/connection';
import { readPublishReply } from '../nats/reply';
import { automaticBucketDescription } from '../streams/sandbox-streams';

const wrongLastSequence = 10071;

const keyOf = ({ stream, shard }: Shard): string => `${stream}.${shard}`;

/** Each shard's last acked sequence number, in a KV bucket as the bridge keeps it. */
export class Offsets {
  private readonly revisions = new Map<string, number>();
  private connecting: Promise<Connection> | undefined;

  constructor(
    private readonly target: Target,
    private readonly bucket: string,
  ) {}

  /** Only for the sandbox. */
  async createBucket(): Promise<void> {
    const name = `KV_${this.bucket}`;
    const config = {
      name,
      subjects: [`$KV.${this.bucket}.>`],
      max_msgs_per_subject: 1,
      description: automaticBucketDescription,
    };
    await (await this.connection()).api(`STREAM.CREATE.${name}`, config);
  }

  async read(shard: Shard): Promise<string | undefined> {
    const { bucket } = this;
    const key = keyOf(shard);
    const connection = await this.connection();
    const found = await connection
      .api<{ message: { seq: number; data?: string } }>(`STREAM.MSG.GET.KV_${bucket}`, {
        last_by_subj: `$KV.${bucket}.${key}`,
      })
      .catch((error: unknown) => {
        if (isMissingMessage(error)) return undefined;
        throw isMissingStream(error) ? this.missingBucket() : error;
      });
    this.revisions.set(key, found?.message.seq ?? 0);
    // A deleted key is an empty message, which still has a revision.
    const offset = Buffer.from(found?.message.data ?? '', 'base64')
      .toString()
      .trim();
    if (/^\d*$/.test(offset)) return offset || undefined;
    throw new FailureError({
      code: 'bad-offset',
      message: `The key ${key} in the bucket ${bucket} holds no sequence number.`,
      next: 'Correct or delete the key.',
    });
  }

  /** Read the shard's offset first. It is written only if nobody else has since. */
  async commit(shard: Shard, sequenceNumber: string): Promise<void> {
    const { bucket, target } = this;
    const key = keyOf(shard);
    const subject = `${target.domain ? `$JS.${target.domain}.API.` : ''}$KV.${bucket}.${key}`;
    const guard = ['Nats-Expected-Last-Subject-Sequence', String(this.revisions.get(key) ?? 0)] as const;
    const connection = await this.connection();
    const { status, data } = await connection.request(subject, Buffer.from(sequenceNumber), undefined, [
      guard,
    ]);
    const reply = readPublishReply(status, data);
    if (reply.kind === 'ack') return void this.revisions.set(key, reply.seq);
    if (reply.kind !== 'refused') throw this.missingBucket();
    const wasMoved = reply.errCode === wrongLastSequence;
    throw new FailureError({
      code: wasMoved ? 'offset-moved' : 'offset-refused',
      message: `The offset ${key} in the bucket ${bucket} ${wasMoved ? 'was moved by another reader' : `cannot be written: ${reply.description}`}.`,
      next: wasMoved
        ? 'Stop the other bridge, or give this config a bucket of its own.'
        : "Check the bucket's limits.",
    });
  }

  async close(): Promise<void> {
    await this.connecting?.then((connection) => connection.close(), String);
  }

  /** A connection never reconnects, so one that has broken is replaced. */
  private connection(): Promise<Connection> {
    const again = (): Promise<Connection> => connect(this.target);
    this.connecting = this.connecting?.then((old) => (old.isOpen ? old : again()), again) ?? again();
    return this.connecting;
  }

  private missingBucket(): FailureError {
    return new FailureError({
      code: 'bucket-missing',
      message: `There is no KV bucket ${this.bucket} for the offsets.`,
      next: `Create it with nats kv add ${this.bucket}, or leave out --commit-offsets.`,
    });
  }
}
