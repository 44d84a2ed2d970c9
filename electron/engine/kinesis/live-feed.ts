import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { mostRows } from '../../../shared/job/bench';
import type { BridgeConfig, Route } from '../../../shared/kinesis/config';
import type { KinesisRecord, Shard } from '../../../shared/kinesis/record';
import { recordMapper } from '../../../shared/kinesis/to-outgoing';
import type { Outgoing } from '../../../shared/message/message';
import type { Ack } from '../../../shared/run/ack';
import { FailureError } from '../../../shared/run/failure';
import type { Target } from '../../../shared/run/target';
import type { Feed } from '../sources/feed';
import { batchSize } from '../sources/row-reader';
import { Kinesis } from './client';
import type { Offsets } from './offsets';
import { ShardFamily, type ShardTurn } from './shard-family';
import { describeStart, shardRecords, type ShardStart } from './shard-records';

interface LiveOptions {
  readonly sink: string;
  readonly target: Target;
  readonly config: BridgeConfig;
  /** Without them each shard begins at its start position, and nothing is written. */
  readonly offsets?: Offsets;
  readonly onStatus: (status: string) => void;
}

const relistMs = 1000;

/** Reads every shard of a config's streams side by side. It can be read once. */
export class LiveFeed implements Feed {
  readonly live = true;
  readonly sink: string;
  readonly target: Target;

  private readonly kinesis: Kinesis;
  private readonly families = new Map<Route, ShardFamily>();
  private readonly closing = new AbortController();
  private readonly readers = new Set<Promise<void>>();
  private readonly queue: Outgoing[] = [];
  /** Each is told whether its record was acked. */
  private readonly awaited = new Map<Outgoing, (isAcked: boolean) => void>();
  private rows = 0;
  private fault: { readonly error: unknown; wasTold: boolean } | undefined;
  private wake: (() => void) | undefined;

  constructor(private readonly options: LiveOptions) {
    this.sink = options.sink;
    this.target = options.target;
    this.kinesis = new Kinesis(options.onStatus);
    setMaxListeners(0, this.closing.signal);
  }

  /** Lists the shards and reads their offsets, so that what is missing is told before anything is sent. */
  async open(signal: AbortSignal): Promise<void> {
    const { config, offsets } = this.options;
    for (const route of config.routes) {
      const listing = await this.kinesis.listShards(route.stream, signal);
      const offsetOf = async (shard: string): Promise<string | undefined> =>
        offsets?.read({ stream: route.stream, shard });
      const family = new ShardFamily(await this.startOf(route), offsetOf);
      await family.learn(listing);
      this.families.set(route, family);
    }
  }

  async *batches(signal?: AbortSignal): AsyncIterable<readonly Outgoing[]> {
    signal?.addEventListener('abort', () => this.stopReading());
    for (const [route, family] of this.families) this.startReady(route, family);
    while (!this.closing.signal.aborted) {
      if (this.fault) {
        this.fault.wasTold = true;
        throw this.fault.error;
      }
      if (this.queue.length > 0) yield this.queue.splice(0, batchSize);
      else await new Promise<void>((resolve) => (this.wake = resolve));
    }
  }

  onSettled(outgoing: Outgoing, ack: Ack): void {
    this.awaited.get(outgoing)?.(ack.seq !== undefined);
    this.awaited.delete(outgoing);
  }

  /** Resolves once the offsets of all that was acked are written. Throws a fault that the run has not heard of. */
  async close(): Promise<void> {
    this.stopReading();
    await Promise.all(this.readers);
    this.kinesis.client.destroy();
    if (this.fault && !this.fault.wasTold) throw this.fault.error;
  }

  /**
   * A shard has no offset until one of its records is acked. If "new" meant the start of each run, a restart before
   * that would skip all that came in between. So the first run stores its time, and later runs read from there.
   */
  private async startOf({ stream, start }: Route): Promise<ShardStart> {
    const { offsets } = this.options;
    if (start !== 'new' || !offsets) return start;
    const firstStart = await offsets.readFirstStart(stream);
    if (!firstStart) await offsets.writeFirstStart(stream, this.kinesis.now());
    return firstStart ?? start;
  }

  private stopReading(): void {
    this.closing.abort();
    for (const tell of this.awaited.values()) tell(false);
    this.awaited.clear();
    this.wake?.();
  }

  private startReady(route: Route, family: ShardFamily): void {
    for (const turn of this.closing.signal.aborted ? [] : family.takeReady()) {
      const reader = this.readShard(route, turn)
        .then(() => this.goOnToChildren(route, family, turn.shard))
        .catch((error: unknown) => {
          if (error instanceof FailureError || !this.closing.signal.aborted)
            this.fault ??= { error, wasTold: false };
          this.wake?.();
        })
        .finally(() => this.readers.delete(reader));
      this.readers.add(reader);
    }
  }

  private async goOnToChildren(route: Route, family: ShardFamily, shard: string): Promise<void> {
    const { signal } = this.closing;
    // The listing may lag behind a reshard.
    for (let delayMs = 0; !family.hasChildOf(shard); delayMs = relistMs) {
      await sleep(delayMs, undefined, { signal });
      await family.learn(await this.kinesis.listShards(route.stream, signal));
    }
    family.finish(shard);
    this.startReady(route, family);
  }

  private async readShard(route: Route, { shard, start }: ShardTurn): Promise<void> {
    const { config, offsets, onStatus } = this.options;
    const { signal } = this.closing;
    const place: Shard = { stream: route.stream, shard };
    const toOutgoing = recordMapper(route);
    const onOpen = (): void => onStatus(`Reading ${route.stream} ${shard} ${describeStart(start)}.`);
    // An offset never passes a record that was not acked, even when the run goes on without it.
    let isUnbroken = true;
    for await (const records of shardRecords(this.kinesis, place, start, signal, onOpen)) {
      for (let first = 0; first < records.length; first += config.batchSize) {
        signal.throwIfAborted();
        const batch = records.slice(first, first + config.batchSize);
        const acked = await this.deliver(batch, toOutgoing);
        const last = batch[acked - 1];
        if (last && isUnbroken) await offsets?.commit(place, last.sequenceNumber);
        isUnbroken &&= acked === batch.length;
      }
    }
  }

  /** Resolves, when all have their outcome, to how many were acked before the first that was not. */
  private async deliver(
    records: readonly KinesisRecord[],
    toOutgoing: ReturnType<typeof recordMapper>,
  ): Promise<number> {
    if (this.rows + records.length > mostRows) {
      throw new FailureError({
        code: 'too-many-rows',
        message: 'The records go on past the limit of 10 million a run.',
        next: 'Start it again. With --commit-offsets it goes on from here.',
      });
    }
    const outcomes = records.map((record) => {
      const outgoing = toOutgoing(record, ++this.rows);
      this.queue.push(outgoing);
      return new Promise<boolean>((resolve) => this.awaited.set(outgoing, resolve));
    });
    this.wake?.();
    return [...(await Promise.all(outcomes)), false].indexOf(false);
  }
}
