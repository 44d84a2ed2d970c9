import type { RunOptions } from '../../../shared/job/bench';
import { masked } from '../../../shared/job/secrets/masked';
import type { Ack } from '../../../shared/run/ack';
import type { Failure } from '../../../shared/run/failure';
import type { Feed } from '../sources/feed';
import type { Connection } from '../nats/connection';
import type { Stored } from '../nats/reply';
import { Slices } from '../system/slices';
import { Sender, type Deliveries } from './sender';
import { deadLetterOf } from './dead-letter';
import { confirmedAck, PendingPublish, givenUpAck, unconfirmedAck } from './pending-publish';
import { Lanes } from './lanes';
import { Pace } from './pace';

/** What a publisher needs from its run. */
export interface Supervisor {
  readonly id: string;
  readonly options: RunOptions;
  readonly isPaused: boolean;
  /** Whether the lost-ack drill discards the first ack of this row. */
  dropsAck(row: number): boolean;
  settle(pending: PendingPublish, ack: Ack): void;
  halt(ending: 'broken', failure: Failure): void;
}

/** Rows that are read and ready. `take` returns nothing when more must be awaited. */
export interface RowSupply {
  readonly isExhausted: boolean;
  readonly hasRow: boolean;
  take(): PendingPublish | undefined;
  /** Asks for more rows, and calls back once there is news. */
  refill(onNews: () => void): void;
}

/** A wide window of large payloads would otherwise fill the memory. */
const mostBytesUnderWay = 32 * 2 ** 20;

/** Publishes one feed: decides which row goes next, and gives each row that it takes exactly one outcome. */
export class Publisher implements Deliveries {
  readonly sender: Sender;
  private readonly lanes = new Lanes();
  private readonly pace: Pace;
  /** Rows whose lane has come free. */
  private readonly released: PendingPublish[] = [];
  private underWay = 0;
  private bytesUnderWay = 0;
  private halted = false;
  private wake: (() => void) | undefined;

  constructor(
    private readonly feed: Feed,
    connection: Connection,
    private readonly run: Supervisor,
  ) {
    this.sender = new Sender(connection, feed.target, run.options, this);
    this.pace = new Pace(run.options.rate);
  }

  /** Resolves when no row is under way, and there are no more or it was halted. */
  async publish(rows: RowSupply): Promise<void> {
    const slices = new Slices();
    for (;;) {
      const waitMs = this.launchRows(rows, slices);
      if (this.underWay === 0 && this.released.length === 0 && (this.halted || rows.isExhausted)) return;
      if (waitMs === 0) await slices.next();
      else await this.sleep(waitMs);
    }
  }

  /** Sends no further row. Those under way may still get their acks. */
  halt(): void {
    this.halted = true;
    this.sender.stopRetrying();
    this.onRoom();
  }

  readonly onRoom = (): void => {
    const { wake } = this;
    this.wake = undefined;
    wake?.();
  };

  onBroken(failure: Failure): void {
    this.run.halt('broken', failure);
  }

  onAck(pending: PendingPublish, reply: Stored): void {
    const { sink } = this.feed;
    const { message, rowFailure } = pending;
    if (rowFailure && message) {
      const deadLetter = {
        subject: message.subject,
        stream: reply.stream,
        domain: reply.domain,
        seq: reply.seq,
      };
      this.finish(pending, { ...unconfirmedAck(sink, pending.outgoing, 'failed', rowFailure), deadLetter });
    } else if (message && !pending.droppedAck && !this.halted && this.run.dropsAck(pending.outgoing.row)) {
      pending.droppedAck = reply;
      pending.uncertain = true;
      this.sender.send(pending, message);
    } else this.finish(pending, confirmedAck(sink, pending, reply, performance.now()));
  }

  onGivenUp(pending: PendingPublish): void {
    const { sink, secrets } = this.feed;
    const { outgoing, failure, rowFailure, uncertain } = pending;
    if (rowFailure) {
      const fate = `Its dead letter ${uncertain ? 'is in doubt' : 'was not stored'}. ${failure?.message ?? ''}`;
      const error = { ...rowFailure, message: `${rowFailure.message} ${fate}`.trim() };
      return this.finish(pending, unconfirmedAck(sink, outgoing, 'failed', error));
    }
    const deadLetter =
      failure &&
      !uncertain &&
      !this.halted &&
      deadLetterOf(outgoing, masked(failure, secrets), this.run.id, sink);
    if (deadLetter) {
      pending.rowFailure = failure;
      pending.failure = undefined;
      pending.retries = 0;
      return this.sender.send(pending, deadLetter);
    }
    this.finish(pending, givenUpAck(sink, pending));
  }

  /** Starts as many rows as may go. Returns how long to wait before trying again, if no event will say. */
  private launchRows(rows: RowSupply, slices: Slices): number | undefined {
    const { sender, run, released, lanes } = this;
    while (!slices.isOver()) {
      if (this.halted) {
        const pending = released.pop();
        if (!pending) return undefined;
        this.launch(pending);
        continue;
      }
      if (released.length === 0 && !rows.hasRow) {
        rows.refill(this.onRoom);
        return undefined;
      }
      if (run.isPaused || sender.isReconnecting || this.underWay + 1 > sender.mostUnderWay) return undefined;
      if (this.bytesUnderWay >= mostBytesUnderWay) return undefined;
      // A failure is on its way, and it may stop the run.
      if (sender.diagnosing > 0 && run.options.onError === 'stop') return undefined;
      if (released.length === 0) {
        const pending = lanes.isFull ? undefined : rows.take();
        if (!pending) return undefined;
        if (!lanes.enter(pending)) continue;
        released.push(pending);
      }
      const waitMs = released[0]?.kept ? 0 : this.pace.take();
      if (waitMs > 0) return waitMs;
      const pending = released.shift();
      if (pending) this.launch(pending);
    }
    return 0;
  }

  private launch(pending: PendingPublish): void {
    const { message, failure } = pending.outgoing;
    this.underWay++;
    this.bytesUnderWay += pending.bytes;
    if (pending.kept) return this.finish(pending, pending.kept);
    if (!this.halted) {
      if (message) return this.sender.send(pending, message);
      pending.failure = failure;
    }
    this.onGivenUp(pending);
  }

  private finish(pending: PendingPublish, ack: Ack): void {
    this.underWay--;
    this.bytesUnderWay -= pending.bytes;
    const next = this.lanes.leave(pending);
    if (next) this.released.push(next);
    this.run.settle(pending, ack);
    this.onRoom();
  }

  private sleep(limitMs: number | undefined): Promise<void> {
    return new Promise((resolve) => {
      const timer = limitMs === undefined ? undefined : setTimeout(this.onRoom, limitMs);
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
