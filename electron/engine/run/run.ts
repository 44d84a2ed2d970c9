import type { RunOptions } from '../../../shared/job/bench';
import { masked } from '../../../shared/job/secrets/masked';
import type { Outgoing } from '../../../shared/message/message';
import { rowsIn, type Ack } from '../../../shared/run/ack';
import { FailureError, failureOf, type Failure } from '../../../shared/run/failure';
import type { RunProgress } from '../../../shared/run/progress';
import type { ServerFacts } from '../../../shared/run/target';
import type { Feed } from '../sources/feed';
import { Ledger } from '../ledger/ledger';
import type { Replay } from '../ledger/run-header';
import { connect, type Connection } from '../nats/connection';
import { FeedReader } from '../publisher/feed-reader';
import { cutShort, PendingPublish, givenUpAck } from '../publisher/pending-publish';
import { Publisher, type Supervisor } from '../publisher/publisher';
import { EarlierAttempts } from './earlier-attempts';
import { Recorder, type RecordingPlan } from './recorder';
import { Slices } from '../system/slices';
import { StreamWatch } from './stream-watch';

export interface RunPlan extends RecordingPlan {
  readonly id: string;
  /** Where the ledger goes. It is created if need be. */
  readonly directory: string;
  /** Kept in the ledger, so that the run can be resumed. */
  readonly replay?: Replay;
  /** Is told why a row that was stored went to a fallback subject. It must not throw. */
  readonly onDiverted?: (reason: Failure) => void;
  readonly onSettled?: (ack: Ack) => void;
  /** A failed or unknown row that this accepts does not stop the run. */
  readonly isExpected?: (ack: Ack) => boolean;
}

/** One attempt to publish a job's rows, from connecting to the last row's outcome. */
export interface Run {
  readonly ledger: Ledger;
  /** Resolves when every row has an outcome and every socket is closed. It never rejects. */
  readonly ended: Promise<RunProgress>;
  progress(): RunProgress;
  /** Sends nothing more. Rows whose acks do not come within a moment are unknown. */
  stop(): void;
  pause(): void;
  resume(): void;
}

type Ending = NonNullable<RunProgress['ending']>;

const flushEveryMs = 20;
/** The ledger's send limit is raised by a window's worth of rows, and at least by this many. */
const leastLimitStep = 64;
const stopGraceMs = 100;
/** After a halt, keep reading for this long to record the unsent rows' subjects. The rest are only counted. */
const listUnsentMs = 50;
/** Behind a filter, rows cannot be counted without reading them. After this long they are left uncounted. */
const countUnsentMs = 1000;

/** Throws `FailureError` when the ledger cannot be written. */
export function startRun(plan: RunPlan): Run {
  return new ActiveRun(plan);
}

/** Connects, publishes the feeds one after the other, and decides when the run ends. */
class ActiveRun implements Run, Supervisor {
  readonly id: string;
  readonly options: RunOptions;
  readonly ledger: Ledger;
  readonly ended: Promise<RunProgress>;
  isPaused = false;

  private readonly earlier: EarlierAttempts;
  private readonly recorder: Recorder;
  private readonly halting = new AbortController();
  private unchecked: readonly string[] | undefined;
  private streamWatch: StreamWatch | undefined;
  private startedAt = performance.now();
  private earlyEnd: { ending: Ending; failure?: Failure } | undefined;
  private end: RunProgress | undefined;
  private server: ServerFacts | undefined;
  private publisher: Publisher | undefined;
  private feedIndex = 0;
  private nextPosition = 0;
  private hasUnreadRows: true | undefined;

  constructor(private readonly plan: RunPlan) {
    const { id, feeds, options, directory, replay, resumed } = plan;
    this.id = id;
    this.options = options;
    this.ledger = resumed ?? Ledger.create(directory, { id, sinks: feeds.map((feed) => feed.sink), replay });
    this.earlier = new EarlierAttempts(plan);
    this.recorder = new Recorder(plan, this.ledger, this.earlier, (failure) => this.halt('broken', failure));

    this.unchecked = plan.resumption?.unchecked;
    resumed?.reopen(replay);
    if (resumed?.failure) {
      resumed.close();
      throw new FailureError(resumed.failure);
    }
    this.ended = this.publishAll();
  }

  progress(): RunProgress {
    if (this.end) return this.end;
    const lengths = this.plan.feeds.map((feed) => feed.totalRows);
    return {
      id: this.id,
      state: this.state(),
      ...this.recorder.counts(),
      totalRows: lengths.every((length) => length !== undefined)
        ? lengths.reduce((a, b) => a + b, 0)
        : undefined,
      elapsedMs: performance.now() - this.startedAt,
      resendWarning: this.plan.resumption?.resendWarning,
      unchecked: this.unchecked,
      server: this.publisher?.sender.connection.facts ?? this.server,
    };
  }

  stop(): void {
    this.halt('stopped');
    setTimeout(() => this.disconnect(), stopGraceMs).unref();
  }

  pause(): void {
    this.isPaused = true;
  }

  resume(): void {
    this.isPaused = false;
    this.publisher?.onRoom();
  }

  dropsAck(row: number): boolean {
    return this.recorder.drill.drops(row);
  }

  halt(ending: Ending, failure?: Failure): void {
    this.earlyEnd ??= { ending, failure: masked(failure, this.plan.feeds[0]?.secrets) };
    this.halting.abort();
    this.publisher?.halt();
  }

  settle(pending: PendingPublish, unmasked: Ack): void {
    const { outgoing } = pending;
    const ack = this.recorder.record(pending, unmasked, this.feedIndex);
    if (!ack) return;
    this.streamWatch?.note(pending, ack);
    this.plan.onSettled?.(ack);
    if (outgoing.diverted && ack.seq !== undefined) this.plan.onDiverted?.(outgoing.diverted);
    this.plan.feeds[this.feedIndex]?.onSettled?.(outgoing, ack);
    if (this.earlyEnd || !ack.error || ack.deadLetter || this.options.onError === 'continue') return;
    if (!this.plan.isExpected?.(ack)) this.halt('bad-row', ack.error);
  }

  private state(): RunProgress['state'] {
    if (this.earlyEnd) return 'stopping';
    if (!this.server) return 'connecting';
    if (this.publisher?.sender.isReconnecting) return 'reconnecting';
    return this.isPaused ? 'paused' : 'publishing';
  }

  private async publishAll(): Promise<RunProgress> {
    const flusher = setInterval(() => this.recorder.flush(), flushEveryMs);
    const connections = await this.connectAll();
    for (const [index, feed] of this.plan.feeds.entries()) {
      this.feedIndex = index;
      await this.publishFeed(feed, connections[index]).catch((error: unknown) =>
        this.halt('broken', failureOf(error)),
      );
    }
    await Promise.all(connections.map((connection) => connection?.close()));
    clearInterval(flusher);
    this.recorder.flush();
    const progress = this.progress();
    const totalRows = rowsIn(progress.totals);
    // A resend that goes well still leaves the rows unsent that it was not for.
    const ending = progress.totals.unsent > 0 ? 'stopped' : 'finished';
    this.end = {
      ...progress,
      totalRows,
      hasUnreadRows: this.hasUnreadRows,
      state: 'ended',
      ending,
      ...this.earlyEnd,
    };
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
    if (!this.earlyEnd) this.startedAt = performance.now();
    return connections;
  }

  private async publishFeed(feed: Feed, connection: Connection | undefined): Promise<void> {
    const rows = new FeedReader(feed, (outgoing) => this.pendingOf(outgoing));
    try {
      if (connection && !this.earlyEnd) {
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
      this.disconnect();
      await this.settleUnsent(feed, rows);
    } finally {
      this.disconnect();
      await rows.close();
    }
    if (rows.failure) this.halt('bad-row', rows.failure);
  }

  private disconnect(): void {
    this.publisher?.sender.abandon((subject) => ({
      ...cutShort,
      message: `The run was stopped before the ack for "${subject}" came, so the message may or may not be stored.`,
    }));
  }

  private pendingOf(outgoing: Outgoing): PendingPublish {
    const pending = new PendingPublish(this.nextPosition++, outgoing);
    const { position } = pending;
    this.earlier.recall(pending, this.feedIndex, !this.earlyEnd);
    if (this.earlyEnd || pending.kept) return pending;
    if (position >= this.ledger.sendLimit)
      this.ledger.raiseSendLimit(position + Math.max(this.options.window, leastLimitStep));
    // A row is not sent unless the ledger can show that it may have been.
    if (this.ledger.failure) this.halt('broken', this.ledger.failure);
    return pending;
  }

  private async settleUnsent(feed: Feed, rows: FeedReader): Promise<void> {
    const slices = new Slices();
    const haltedAt = performance.now();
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
      // A row that an earlier attempt tried must be read, so that it keeps its outcome.
      const mayBeSkipped = isCountable && unread > 0 && this.nextPosition > this.earlier.lastTried;
      const readForMs = performance.now() - haltedAt;
      const isUncountable = feed.totalRows === undefined && this.nextPosition > this.earlier.lastTried;
      if (isUncountable && readForMs > countUnsentMs) return void (this.hasUnreadRows = true);
      if (mayBeSkipped && readForMs > listUnsentMs) {
        const first = { sink: feed.sink, row: rows.taken + 1 };
        this.recorder.recordUnread(this.nextPosition, first, this.feedIndex, unread);
        this.nextPosition += unread;
        return;
      }
      await rows.read();
    }
  }
}
