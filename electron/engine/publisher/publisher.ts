import type { RunOptions } from '../../../shared/job/bench';
import type { Ack } from '../../../shared/run/ack';
import type { Failure } from '../../../shared/run/failure';
import type { Feed } from '../feed';
import { maskedFailure } from '../masked-ack';
import type { Connection } from '../nats/connection';
import type { Stored } from '../nats/reply';
import { Slices } from '../slices';
import { Courier, type Deliveries } from './courier';
import { deadLetterOf } from './dead-letter';
import { confirmedAck, Flight, givenUpAck, unconfirmedAck } from './flight';
import { Lanes } from './lanes';
import { Pace } from './pace';

/** What a publisher needs from its run. */
export interface Supervisor {
  readonly id: string;
  readonly options: RunOptions;
  readonly isPaused: boolean;
  /** Whether the lost-ack drill discards the first ack of this row. */
  dropsAck(row: number): boolean;
  settle(flight: Flight, ack: Ack): void;
  halt(ending: 'broken', failure: Failure): void;
}

/** Rows that are read and ready. `take` returns nothing when more must be awaited. */
export interface RowSupply {
  readonly isExhausted: boolean;
  readonly hasRow: boolean;
  take(): Flight | undefined;
  /** Asks for more rows, and calls back once there is news. */
  refill(onNews: () => void): void;
}

/** How far the publisher reads past rows that wait for their lane, to find rows of other lanes. */
const mostWaitingRows = 16_384;

/** A wide window of large payloads would otherwise fill the memory. */
const mostBytesUnderWay = 32 * 2 ** 20;

/** Publishes one feed: decides which row goes next, and gives each row that it takes exactly one outcome. */
export class Publisher implements Deliveries {
  readonly courier: Courier;
  private readonly lanes = new Lanes();
  private readonly pace: Pace;
  /** Rows whose lane has come free. */
  private readonly released: Flight[] = [];
  private underWay = 0;
  private bytesUnderWay = 0;
  private halted = false;
  private wake: (() => void) | undefined;

  constructor(
    private readonly feed: Feed,
    connection: Connection,
    private readonly run: Supervisor,
  ) {
    this.courier = new Courier(connection, feed.target, run.options, this);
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
    this.courier.stopRetrying();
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

  onAck(flight: Flight, reply: Stored): void {
    const { sink } = this.feed;
    const { message, rowFailure } = flight;
    if (rowFailure && message) {
      const deadLetter = {
        subject: message.subject,
        stream: reply.stream,
        domain: reply.domain,
        seq: reply.seq,
      };
      this.finish(flight, { ...unconfirmedAck(sink, flight.outgoing, 'failed', rowFailure), deadLetter });
    } else if (message && !flight.droppedAck && !this.halted && this.run.dropsAck(flight.outgoing.row)) {
      flight.droppedAck = reply;
      flight.uncertain = true;
      this.courier.send(flight, message);
    } else this.finish(flight, confirmedAck(sink, flight, reply, performance.now()));
  }

  onGivenUp(flight: Flight): void {
    const { sink, secrets } = this.feed;
    const { outgoing, failure, rowFailure, uncertain } = flight;
    if (rowFailure) {
      const fate = `Its dead letter ${uncertain ? 'is in doubt' : 'was not stored'}. ${failure?.message ?? ''}`;
      const error = { ...rowFailure, message: `${rowFailure.message} ${fate}`.trim() };
      return this.finish(flight, unconfirmedAck(sink, outgoing, 'failed', error));
    }
    const deadLetter =
      failure &&
      !uncertain &&
      !this.halted &&
      deadLetterOf(outgoing, maskedFailure(failure, secrets), this.run.id, sink);
    if (deadLetter) {
      flight.rowFailure = failure;
      flight.failure = undefined;
      flight.retries = 0;
      return this.courier.send(flight, deadLetter);
    }
    this.finish(flight, givenUpAck(sink, flight));
  }

  /** Starts as many rows as may go. Returns how long to wait before trying again, if no event will say. */
  private launchRows(rows: RowSupply, slices: Slices): number | undefined {
    const { courier, run, released, lanes } = this;
    while (!slices.isOver()) {
      if (this.halted) {
        const flight = released.pop();
        if (!flight) return undefined;
        this.launch(flight);
        continue;
      }
      if (released.length === 0 && !rows.hasRow) {
        rows.refill(this.onRoom);
        return undefined;
      }
      if (run.isPaused || courier.isReconnecting || this.underWay + 1 > courier.mostUnderWay)
        return undefined;
      if (this.bytesUnderWay >= mostBytesUnderWay) return undefined;
      // A failure is on its way, and it may stop the run.
      if (courier.diagnosing > 0 && run.options.onError === 'stop') return undefined;
      if (released.length === 0) {
        const flight = lanes.waiting < mostWaitingRows ? rows.take() : undefined;
        if (!flight) return undefined;
        if (!lanes.enter(flight)) continue;
        released.push(flight);
      }
      const waitMs = released[0]?.kept ? 0 : this.pace.take();
      if (waitMs > 0) return waitMs;
      const flight = released.shift();
      if (flight) this.launch(flight);
    }
    return 0;
  }

  private launch(flight: Flight): void {
    const { message, failure } = flight.outgoing;
    this.underWay++;
    this.bytesUnderWay += message?.data.length ?? 0;
    if (flight.kept) return this.finish(flight, flight.kept);
    if (!this.halted) {
      if (message) return this.courier.send(flight, message);
      flight.failure = failure;
    }
    this.onGivenUp(flight);
  }

  private finish(flight: Flight, ack: Ack): void {
    this.underWay--;
    this.bytesUnderWay -= flight.outgoing.message?.data.length ?? 0;
    const next = this.lanes.leave(flight);
    if (next) this.released.push(next);
    this.run.settle(flight, ack);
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
