import { crc32 } from 'node:zlib';
import type { RunOptions } from '../../../shared/job/bench';
import type { Outgoing } from '../../../shared/message/message';
import { rowsIn, type Ack } from '../../../shared/run/ack';
import { FailureError, failureOf, type Failure } from '../../../shared/run/failure';
import { resendWarningOf } from '../../../shared/run/run-warnings';
import type { RunProgress } from '../../../shared/run/progress';
import type { ServerFacts } from '../../../shared/run/target';
import type { Feed } from '../sources/feed';
import { Ledger, noSendLimit } from '../ledger/ledger';
import type { Replay } from '../ledger/run-header';
import { maskedAck } from '../publisher/masked-ack';
import { connect, type Connection } from '../nats/connection';
import { Drill } from '../publisher/drill';
import { FeedReader } from '../publisher/feed-reader';
import { cutShort, PendingPublish, givenUpAck } from '../publisher/pending-publish';
import { Latencies } from '../publisher/latencies';
import { OrderCheck } from '../publisher/order-check';
import { Publisher, type Supervisor } from '../publisher/publisher';
import type { Resumption } from './resume';
import { Slices } from '../system/slices';
import { StreamWatch } from './stream-watch';

export interface RunPlan {
  readonly id: string;
  /** Published one after the other. */
  readonly feeds: readonly Feed[];
  readonly options: RunOptions;
  /** Where the ledger goes. It is created if need be. */
  readonly directory: string;
  /** Kept in the ledger, so that the run can be resumed. */
  readonly replay?: Replay;
  /** The ledger of the run to go on with, opened for appending. Its confirmed rows are not sent again. */
  readonly resumed?: Ledger;
  /** What was learned from that ledger and its streams. */
  readonly resumption?: Resumption;
  /** Where a run sends the unknown rows of another again: how many of them have no id. */
  readonly unknownWithoutId?: number;
  /** Gets each row's ack once, in the order they settle. If it throws, the run ends with that failure. */
  readonly onAcks?: (acks: readonly Ack[]) => void;
  /** Hears why a row that was stored went to a fallback subject. It must not throw. */
  readonly onDiverted?: (reason: Failure) => void;
  /** A failed or unknown row that this accepts does not stop the run. */
  readonly isExpected?: (ack: Ack) => boolean;
}

export interface Run {
  readonly ledger: Ledger;
  /** Never rejects. By then every socket is closed. */
  readonly ended: Promise<RunProgress>;
  progress(): RunProgress;
  /** Sends nothing more. Rows whose acks do not come within a moment are unknown. */
  stop(): void;
  pause(): void;
  resume(): void;
}

type Ending = NonNullable<RunProgress['ending']>;

const flushEveryMs = 20;
const mostAcksPerCall = 2048;
/** The ledger's send limit is raised by a window's worth of rows, and at least by this many. */
const leastLimitStep = 64;
const stopGraceMs = 100;
/** How long a halted run reads on to list its unsent rows, when it could count them without. */
const listUnsentMs = 50;

/** Throws `FailureError` when the ledger cannot be written. */
export function startRun(plan: RunPlan): Run {
  return new ActiveRun(plan);
}

class ActiveRun implements Run, Supervisor {
  readonly id: string;
  readonly options: RunOptions;
  readonly ledger: Ledger;
  readonly ended: Promise<RunProgress>;
  isPaused = false;

  private readonly latencies = new Latencies();
  private readonly order = new OrderCheck();
  private readonly drill: Drill;
  private readonly halting = new AbortController();
  /** A run that was killed may have sent rows of which its ledger knows nothing. */
  private readonly wasKilled: boolean;
  private readonly lastEarlierVerdict: number;
  private readonly earlierSendLimit: number;
  private readonly resendWarning: string | undefined;
  private unchecked: readonly string[] | undefined;
  private mayBeStoredTwice: number;
  private streamWatch: StreamWatch | undefined;
  private startedAt = performance.now();
  private early: { ending: Ending; failure?: Failure } | undefined;
  private end: RunProgress | undefined;
  private server: ServerFacts | undefined;
  private publisher: Publisher | undefined;
  private feedIndex = 0;
  private nextPosition = 0;
  private keptRows = 0;
  private onAcks: RunPlan['onAcks'];
  private unreported: Ack[] = [];

  constructor(private readonly plan: RunPlan) {
    const { id, feeds, options, directory, replay, resumed } = plan;
    this.id = id;
    this.options = options;
    this.onAcks = plan.onAcks;
    this.drill = new Drill(options);
    this.wasKilled = resumed !== undefined && !resumed.header.end;
    this.ledger = resumed ?? Ledger.create(directory, { id, sinks: feeds.map((feed) => feed.sink), replay });
    this.lastEarlierVerdict = this.ledger.lastTried();
    this.earlierSendLimit = this.ledger.sendLimit;
    this.resendWarning = plan.resumption?.resendWarning ?? resendWarningOf(plan.unknownWithoutId ?? 0);
    this.unchecked = plan.resumption?.unchecked;
    this.mayBeStoredTwice = plan.resumption?.mayBeStoredTwice ?? 0;
    resumed?.setEnd(undefined);
    if (resumed?.failure) {
      resumed.close();
      throw new FailureError(resumed.failure);
    }
    this.ended = this.play();
  }

  progress(): RunProgress {
    if (this.end) return this.end;
    const lengths = this.plan.feeds.map((feed) => feed.totalRows);
    return {
      id: this.id,
      state: this.state(),
      totals: this.ledger.totals(),
      totalRows: lengths.every((length) => length !== undefined)
        ? lengths.reduce((a, b) => a + b, 0)
        : undefined,
      elapsedMs: performance.now() - this.startedAt,
      keptRows: this.plan.resumed && this.keptRows,
      resendWarning: this.resendWarning,
      unchecked: this.unchecked,
      mayBeStoredTwice: this.mayBeStoredTwice || undefined,
      latency: this.latencies.percentiles(),
      server: this.publisher?.sender.connection.facts ?? this.server,
      order: this.order.report(),
      drill: this.drill.report(),
    };
  }

  stop(): void {
    this.halt('stopped');
    setTimeout(() => this.hangUp(), stopGraceMs).unref();
  }

  pause(): void {
    this.isPaused = true;
  }

  resume(): void {
    this.isPaused = false;
    this.publisher?.onRoom();
  }

  dropsAck(row: number): boolean {
    return this.drill.drops(row);
  }

  halt(ending: Ending, failure?: Failure): void {
    this.early ??= { ending, failure };
    this.halting.abort();
    this.publisher?.halt();
  }

  settle(pending: PendingPublish, unmasked: Ack): void {
    const { position, outgoing, droppedAck } = pending;
    const feed = this.plan.feeds[this.feedIndex];
    const secrets = feed?.secrets;
    let ack = secrets ? maskedAck(unmasked, secrets) : unmasked;
    if (outgoing.lane !== undefined) this.order.note(outgoing.lane, ack, secrets);
    if (pending.kept) return void this.keptRows++;
    if ((pending.uncertain || this.plan.unknownWithoutId) && this.mayRepeat(pending, ack)) {
      ack = { ...ack, mayBeStoredTwice: true };
      this.mayBeStoredTwice++;
    }
    const digest = outgoing.message ? crc32(outgoing.message.data) : 0;
    this.ledger.append({ position, ack, digest }, this.feedIndex);
    this.streamWatch?.note(pending, ack);
    if (ack.latencyMs !== undefined) this.latencies.add(ack.latencyMs);
    if (droppedAck) this.drill.note(droppedAck, ack);
    this.report(ack);
    if (outgoing.diverted && ack.seq !== undefined) this.plan.onDiverted?.(outgoing.diverted);
    feed?.onSettled?.(outgoing, ack);
    if (this.early || !ack.error || ack.deadLetter || this.options.onError === 'continue') return;
    if (!this.plan.isExpected?.(ack)) this.halt('bad-row', ack.error);
  }

  /** Whether a row that was in doubt may now be in its stream twice. The lost-ack drill counts its own rows. */
  private mayRepeat({ position, droppedAck, attempts }: PendingPublish, { outcome, id }: Ack): boolean {
    if (outcome !== 'stored' || droppedAck) return false;
    const wasSentEarlier = position < this.earlierSendLimit;
    if (id === null) return wasSentEarlier || attempts > 1 || Boolean(this.plan.unknownWithoutId);
    return wasSentEarlier && Date.now() > (this.plan.resumption?.idsForgottenAt ?? Infinity);
  }

  private state(): RunProgress['state'] {
    if (this.early) return 'stopping';
    if (!this.server) return 'connecting';
    if (this.publisher?.sender.isReconnecting) return 'reconnecting';
    return this.isPaused ? 'paused' : 'publishing';
  }

  private async play(): Promise<RunProgress> {
    const flusher = setInterval(() => this.flush(), flushEveryMs);
    const connections = await this.connectAll();
    for (const [index, feed] of this.plan.feeds.entries()) {
      this.feedIndex = index;
      await this.playFeed(feed, connections[index]).catch((error: unknown) =>
        this.halt('broken', failureOf(error)),
      );
    }
    await Promise.all(connections.map((connection) => connection?.close()));
    clearInterval(flusher);
    this.flush();
    const progress = this.progress();
    const totalRows = rowsIn(progress.totals);
    this.end = { ...progress, totalRows, state: 'ended', ending: 'finished', ...this.early };
    this.ledger.setEnd(this.end);
    this.ledger.close();
    return this.end;
  }

  private async connectAll(): Promise<(Connection | undefined)[]> {
    const connections = await Promise.all(
      this.plan.feeds.map((feed) =>
        connect(feed.target, this.halting.signal).catch(
          (error: unknown) => void this.halt('unreachable', failureOf(error)),
        ),
      ),
    );
    this.server = connections[0]?.facts;
    if (!this.early) this.startedAt = performance.now();
    return connections;
  }

  private async playFeed(feed: Feed, connection: Connection | undefined): Promise<void> {
    const rows = new FeedReader(feed, (outgoing) => this.flightOf(outgoing));
    try {
      if (connection && !this.early) {
        const publisher = (this.publisher = new Publisher(feed, connection, this));
        this.streamWatch = new StreamWatch(feed, this.ledger, this.plan.resumption?.streams ?? [], {
          connection: () => publisher.sender.connection,
          onRestart: (failure) => this.halt('broken', failure),
          onDoubt: (doubt) => (this.unchecked = [...(this.unchecked ?? []), doubt]),
        });
        await publisher.publish(rows);
        const publishedAt = performance.now();
        await this.streamWatch.finish();
        // The wait for a stream's identity is no part of the time that publishing took.
        this.startedAt += performance.now() - publishedAt;
      }
      this.hangUp();
      await this.settleUnsent(feed, rows);
    } finally {
      this.hangUp();
      await rows.close();
    }
    if (rows.failure) this.halt('bad-row', rows.failure);
  }

  private hangUp(): void {
    this.publisher?.sender.abandon((subject) => ({
      ...cutShort,
      message: `The run was stopped before the ack for "${subject}" came, so the message may or may not be stored.`,
    }));
  }

  private flightOf(outgoing: Outgoing): PendingPublish {
    const pending = new PendingPublish(this.nextPosition++, outgoing);
    const { position } = pending;
    if (this.plan.resumed) this.recall(pending);
    if (this.early) return pending;
    if (position >= this.ledger.sendLimit)
      this.ledger.raiseSendLimit(position + Math.max(this.options.window, leastLimitStep));
    // A row is not sent unless the ledger can show that it may have been.
    if (this.ledger.failure) this.halt('broken', this.ledger.failure);
    return pending;
  }

  /** Gives a row of a resumed run what the ledger knows of it. */
  private recall(pending: PendingPublish): void {
    const { position, outgoing } = pending;
    const earlier = this.ledger.ackAt(position);
    if (earlier?.seq !== undefined || earlier?.deadLetter) return void (pending.kept = earlier);
    if (!outgoing.message) return;
    if (earlier?.outcome !== 'failed') {
      pending.uncertain =
        this.wasKilled || (earlier ? earlier.outcome === 'unknown' : position < this.earlierSendLimit);
      return;
    }
    // Earlier releases sent a failed row again without first noting it, as is done below.
    pending.uncertain = this.wasKilled && this.earlierSendLimit === noSendLimit;
    if (this.early) return;
    // If this attempt is killed, the ledger must not go on saying that the row is not stored.
    const ack: Ack = { ...earlier, outcome: 'unknown', error: cutShort };
    this.ledger.append({ position, ack, digest: 0 }, this.feedIndex);
    this.ledger.flush();
  }

  private async settleUnsent(feed: Feed, rows: FeedReader): Promise<void> {
    const slices = new Slices();
    const listUntil = performance.now() + listUnsentMs;
    while (!rows.isExhausted) {
      const pending = rows.take();
      if (pending) {
        this.settle(pending, pending.kept ?? givenUpAck(feed.sink, pending));
        if (slices.isOver()) await slices.next();
        continue;
      }
      if (feed.live) return;
      const isCountable = rows.taken > 0 && rows.lastRow === rows.taken;
      const unread = (feed.totalRows ?? 0) - rows.taken;
      if (
        isCountable &&
        unread > 0 &&
        performance.now() > listUntil &&
        this.settleUnread(feed.sink, rows.taken + 1, unread)
      )
        return;
      await rows.read();
    }
  }

  /** Returns false while a ledger holds a verdict for any of these rows. */
  private settleUnread(sink: string, firstRow: number, count: number): boolean {
    const position = this.nextPosition;
    if (position <= this.lastEarlierVerdict) return false;
    const unread: Ack = { sink, row: firstRow, subject: null, id: null, outcome: 'unsent' };
    const ack: Ack = this.wasKilled ? { ...unread, outcome: 'unknown', error: cutShort } : unread;
    this.ledger.append({ position, ack, digest: 0 }, this.feedIndex, count);
    for (let n = 0; n < count && this.onAcks; n++) this.report({ ...ack, row: firstRow + n });
    this.nextPosition += count;
    return true;
  }

  private report(ack: Ack): void {
    if (this.onAcks && this.unreported.push(ack) >= mostAcksPerCall) this.flush();
  }

  private flush(): void {
    this.ledger.flush();
    if (this.ledger.failure && !this.early) this.halt('broken', this.ledger.failure);
    const acks = this.unreported;
    if (acks.length === 0) return;
    this.unreported = [];
    try {
      this.onAcks?.(acks);
    } catch (error) {
      this.onAcks = undefined;
      this.halt('broken', failureOf(error));
    }
  }
}
