import { setTimeout as sleep } from 'node:timers/promises';
import { FailureError } from '../../../shared/run/failure';
import type { Target } from '../../../shared/run/target';
import { isMissingMessage, isMissingStream } from '../nats/api-failure';
import { connect, type Connection } from '../nats/connection';
import { otherApiPrefix } from '../nats/jetstream-api';
import { readPublishReply } from '../nats/reply';
import { backoffMs } from '../publisher/sender';
import { automaticBucketDescription } from '../streams/sandbox-streams';

interface BucketOptions {
  readonly name: string;
  readonly target: Target;
  /** How often a read or a write is tried again. */
  readonly retries: number;
  /** Ends the retrying. A request is still made once, so that an interrupted run writes its last offsets. */
  readonly signal: AbortSignal;
  readonly onStatus: (status: string) => void;
}

interface Entry {
  readonly value: string;
  readonly revision: number;
}

const wrongLastSequence = 10071;
const lastingFailures = new Set(['offset-moved', 'api-denied']);

/** The KV bucket that holds the offsets. A key is written only if nobody else has written it since it was read. */
export class Bucket {
  readonly name: string;
  private readonly revisions = new Map<string, number>();
  private connecting: Promise<Connection> | undefined;

  constructor(private readonly options: BucketOptions) {
    this.name = options.name;
  }

  /** Only for the sandbox. */
  async create(): Promise<void> {
    const name = `KV_${this.name}`;
    const config = {
      name,
      subjects: [`$KV.${this.name}.>`],
      max_msgs_per_subject: 1,
      description: automaticBucketDescription,
    };
    await (await this.connection()).api(`STREAM.CREATE.${name}`, config);
  }

  /** Empty for a key that is absent or deleted. */
  async read(key: string): Promise<string> {
    const { value, revision } = await this.withRetries((connection) => this.get(connection, key));
    this.revisions.set(key, revision);
    return value;
  }

  /** Read the key first. */
  async write(key: string, value: string): Promise<void> {
    const revision = await this.withRetries(async (connection, isRetry) => {
      const written = await this.put(connection, key, value);
      if (written !== undefined) return written;
      // An earlier attempt may have been stored and only its ack lost.
      const found = isRetry ? await this.get(connection, key) : undefined;
      if (found?.value === value) return found.revision;
      throw new FailureError({
        code: 'offset-moved',
        message: `The offset ${key} in the bucket ${this.name} was moved by another reader.`,
        next: 'Stop the other bridge, or give this config a bucket of its own.',
      });
    });
    this.revisions.set(key, revision);
  }

  async close(): Promise<void> {
    await this.connecting?.then((connection) => connection.close(), String);
  }

  private async get(connection: Connection, key: string): Promise<Entry> {
    const found = await connection
      .api<{ message: { seq: number; data?: string } }>(`STREAM.MSG.GET.KV_${this.name}`, {
        last_by_subj: `$KV.${this.name}.${key}`,
      })
      .catch((error: unknown) => {
        if (isMissingMessage(error)) return undefined;
        throw isMissingStream(error) ? this.missing() : error;
      });
    // A deleted key is an empty message, which still has a revision.
    const { seq = 0, data = '' } = found?.message ?? {};
    return { value: Buffer.from(data, 'base64').toString(), revision: seq };
  }

  /** Resolves to the new revision, or to nothing if the key has changed since it was read. */
  private async put(connection: Connection, key: string, value: string): Promise<number | undefined> {
    const prefix = otherApiPrefix(this.options.target);
    const subject = `${prefix ? `${prefix}.` : ''}$KV.${this.name}.${key}`;
    const guard = ['Nats-Expected-Last-Subject-Sequence', String(this.revisions.get(key) ?? 0)] as const;
    const { status, data } = await connection.request(subject, Buffer.from(value), undefined, [guard]);
    const reply = readPublishReply(status, data);
    if (reply.kind === 'ack') return reply.seq;
    if (reply.kind !== 'refused') throw this.missing();
    if (reply.errCode === wrongLastSequence) return undefined;
    throw new FailureError({
      code: 'offset-refused',
      message: `The offset ${key} in the bucket ${this.name} cannot be written: ${reply.description}.`,
      next: "Check the bucket's limits.",
    });
  }

  private async withRetries<Result>(
    attempt: (connection: Connection, isRetry: boolean) => Promise<Result>,
  ): Promise<Result> {
    const { signal, onStatus } = this.options;
    // A bucket that has never answered is more likely misnamed than down, and that is told at once.
    const retries = this.revisions.size > 0 ? this.options.retries : 0;
    for (let retry = 0; ; retry++) {
      let connection: Connection | undefined;
      try {
        connection = await this.connection();
        return await attempt(connection, retry > 0);
      } catch (error) {
        const mayPass = error instanceof FailureError && !lastingFailures.has(error.failure.code);
        if (!mayPass || retry >= retries || signal.aborted) throw error;
        if (retry === 0) onStatus(`${error.failure.message} Trying again to reach the offsets.`);
        // A network can drop a connection without a word, so one that gave no answer is not used again.
        if (error.failure.code === 'api-timeout') await connection?.close();
        await sleep(backoffMs(retry), undefined, { signal }).catch(() => undefined);
      }
    }
  }

  /** A connection never reconnects, so one that has broken is replaced. */
  private connection(): Promise<Connection> {
    const again = (): Promise<Connection> => connect(this.options.target);
    this.connecting = this.connecting?.then((old) => (old.isOpen ? old : again()), again) ?? again();
    return this.connecting;
  }

  private missing(): FailureError {
    return new FailureError({
      code: 'bucket-missing',
      message: `There is no KV bucket ${this.name} for the offsets.`,
      next: `Create it with nats kv add ${this.name}, or leave out --commit-offsets.`,
    });
  }
}
