import { setTimeout as sleep } from 'node:timers/promises';
import type { Message } from '../../../shared/message/message';
import type { RunOptions } from '../../../shared/job/bench';
import { failureOf, type Failure } from '../../../shared/run/failure';
import type { Target } from '../../../shared/run/target';
import { connect, type Connection, type PublishListener } from '../nats/connection';
import { sizeOf } from '../nats/frame';
import type { PublishReply, Refused, Stored } from '../nats/reply';
import { ackInBatch, AtomicBatches, refusedWithBatch, uncommitted } from './atomic-batches';
import { Diagnosis, earlySilenceMs, type Unanswered, type Verdict } from './diagnosis';
import type { Flight } from './flight';
import { deniedFailure, maxPayloadFailure, refusalFailure } from './refusal';

export interface Deliveries {
  onAck(flight: Flight, reply: Stored): void;
  /** No further attempt will be made. The flight's `failure` says why, unless it was never sent. */
  onGivenUp(flight: Flight): void;
  /** The connection is gone for good. */
  onBroken(failure: Failure): void;
  /** There may be room for more rows. */
  onRoom(): void;
}

/** From 2.11, what a cluster says in place of a duplicate ack until the first message is stored. */
const sameIdStillReplicating = 10158;
const busyDelayMs = 50;
const pulseTimeoutMs = 2000;

function backoffMs(retry: number): number {
  return Math.min(500 * 2 ** retry, 5000);
}

function attemptOf({ message, sentAt, strayReply }: Flight): Unanswered {
  return { subject: message?.subject ?? '', sentAt, strayReply };
}

/** Takes messages to one target, over as many attempts and connections as `retries` allows. */
export class Courier implements PublishListener {
  /** How many failed attempts are waiting for their diagnosis. */
  diagnosing = 0;
  isReconnecting = false;

  /** How many rows may wait for an answer: the job's window, or less while the server pushes back. */
  private window: number;
  /** By ticket, in the order sent, which is also the order of their deadlines. */
  private readonly awaitingAck = new Map<number, Flight>();
  /** Flights between two attempts, with the timer of their backoff. Without one they wait for a connection. */
  private readonly resting = new Map<Flight, NodeJS.Timeout | undefined>();
  private readonly overdue = new Set<Flight>();
  private readonly diagnosis = new Diagnosis();
  private readonly batches = new AtomicBatches();
  private readonly noMoreAttempts = new AbortController();
  private ackTimer: NodeJS.Timeout | undefined;
  private silenceTimer: NodeJS.Timeout | undefined;
  /** When the attempt that got the latest ack was sent. */
  private ackedSentAt = 0;
  private pulseCheck: Promise<void> | undefined;
  private slowedAt = 0;

  constructor(
    public connection: Connection,
    private readonly target: Target,
    private readonly options: RunOptions,
    private readonly deliveries: Deliveries,
  ) {
    this.window = options.window;
    this.adopt(connection);
  }

  /** The rows of an atomic batch leave the window, since their acks come only with a later row's. */
  get mostUnderWay(): number {
    return this.window + this.batches.held.size;
  }

  send(flight: Flight, message: Message): void {
    const { connection } = this;
    flight.message = message;
    if (this.isReconnecting) return void this.resting.set(flight, undefined);
    if (!connection.isOpen && this.noMoreAttempts.signal.aborted) return this.deliveries.onGivenUp(flight);
    if (sizeOf(message) > connection.facts.maxPayload) {
      return this.conclude(flight, { failure: maxPayloadFailure(message, connection.facts.maxPayload) });
    }
    flight.attempts++;
    flight.strayReply = false;
    flight.questioned = false;
    flight.sentAt = performance.now();
    flight.ticket = connection.publish(message);
    this.awaitingAck.set(flight.ticket, flight);
    this.ackTimer ??= setTimeout(this.checkDeadlines, this.options.ackTimeoutMs);
    this.watchForSilence();
  }

  onReply(ticket: number, reply: PublishReply): void {
    const flight = this.awaitingAck.get(ticket);
    if (!flight?.message) return;
    const { message } = flight;
    if (reply.kind === 'ack') {
      this.awaitingAck.delete(ticket);
      this.ackedSentAt = flight.sentAt;
      this.diagnosis.noteAck(message.subject, reply);
      if (this.window < this.options.window) this.window += 1 / this.window;
      if (reply.batchSize) this.ackBatch(flight, reply, reply.batchSize);
      this.deliveries.onAck(flight, reply);
    } else if (reply.kind === 'refused') {
      this.awaitingAck.delete(ticket);
      this.onRefused(flight, message, reply);
    } else if (reply.kind === 'no-responders') {
      this.diagnose(flight, this.diagnosis.ofNoResponders(this.connection, message.subject));
    } else if (reply.kind === 'empty' && this.batches.hold(flight)) {
      flight.questioned = true;
      this.deliveries.onRoom();
    } else {
      flight.strayReply = true;
      if (!flight.questioned) this.diagnose(flight, this.question(flight));
    }
  }

  onDenied(subject: string): void {
    // Denials come in the order sent, one for each publish.
    for (const [ticket, flight] of this.awaitingAck) {
      const { message } = flight;
      if (message?.subject !== subject) continue;
      this.awaitingAck.delete(ticket);
      return this.conclude(flight, { failure: deniedFailure(subject) });
    }
  }

  /** Lets the attempts under way finish, and retries nothing. */
  stopRetrying(): void {
    this.noMoreAttempts.abort();
    this.isReconnecting = false;
    for (const flight of this.takeResting()) this.deliveries.onGivenUp(flight);
  }

  /** Hangs up. Whatever still waits for its ack is left in doubt, for the given reason. */
  abandon(reason: (subject: string) => Failure): void {
    this.stopRetrying();
    void this.connection.close();
    this.cutOff(reason);
  }

  private adopt(connection: Connection): void {
    this.connection = connection;
    connection.listen(this);
    void connection.closed.then((failure) => failure && this.recover(failure));
  }

  private onRefused(flight: Flight, message: Message, reply: Refused): void {
    const failure = refusalFailure(reply, message);
    const now = performance.now();
    const isBusy = failure.code === 'server-busy';
    if ((isBusy || reply.errCode === sameIdStillReplicating) && !this.noMoreAttempts.signal.aborted) {
      // The refusals of one burst halve the window once.
      if (isBusy && flight.sentAt > this.slowedAt) {
        this.window = Math.max(1, this.window / 2);
        this.slowedAt = now;
      }
      flight.busySince ||= now;
      flight.failure = failure;
      if (now - flight.busySince < this.options.ackTimeoutMs) return this.rest(flight, busyDelayMs);
    }
    for (const row of this.batches.takeCommittedBy(flight)) {
      this.awaitingAck.delete(row.ticket);
      this.conclude(row, {
        failure: refusedWithBatch(attemptOf(row).subject, failure),
        uncertain: flight.uncertain,
      });
    }
    this.conclude(flight, {
      failure,
      outage: ['stream-unavailable', 'write-in-flight'].includes(failure.code),
    });
  }

  private ackBatch(last: Flight, commit: Stored, batchSize: number): void {
    for (const row of this.batches.takeCommittedBy(last)) {
      this.awaitingAck.delete(row.ticket);
      this.deliveries.onAck(row, ackInBatch(row, commit, batchSize));
    }
  }

  /** Each attempt is asked about once, as soon after it was sent as there is reason to. */
  private question(flight: Flight): Promise<Verdict | undefined> {
    flight.questioned = true;
    return this.diagnosis.ofMissingAck(this.connection, attemptOf(flight));
  }

  /** The ticket stays valid meanwhile, so a late ack still wins. */
  private diagnose(flight: Flight, finding: Promise<Verdict | undefined>): void {
    const { ticket } = flight;
    this.diagnosing++;
    void finding.then((verdict) => {
      this.diagnosing--;
      if (verdict && this.awaitingAck.get(ticket) === flight) {
        this.awaitingAck.delete(ticket);
        this.conclude(flight, verdict);
      }
      this.deliveries.onRoom();
    });
  }

  private watchForSilence(): void {
    this.silenceTimer ??= setTimeout(this.questionSilent, earlySilenceMs / 2, this.ackedSentAt).unref();
  }

  private readonly questionSilent = (ackedSentAtBefore: number): void => {
    this.silenceTimer = undefined;
    // While acks flow, a row that none has overtaken is only waiting its turn, and questions would add to the load.
    const overtakenBefore = this.ackedSentAt === ackedSentAtBefore ? Infinity : this.ackedSentAt;
    const sentBefore = Math.min(performance.now() - earlySilenceMs, overtakenBefore);
    for (const flight of this.awaitingAck.values()) {
      if (flight.sentAt > sentBefore) return this.watchForSilence();
      if (!flight.questioned) this.diagnose(flight, this.question(flight));
    }
  };

  private readonly checkDeadlines = (): void => {
    const { ackTimeoutMs } = this.options;
    this.ackTimer = undefined;
    for (const flight of this.awaitingAck.values()) {
      const leftMs = flight.sentAt + ackTimeoutMs - performance.now();
      if (leftMs > 0) {
        this.ackTimer = setTimeout(this.checkDeadlines, leftMs);
        return;
      }
      if (this.overdue.has(flight)) continue;
      this.overdue.add(flight);
      this.diagnose(
        flight,
        this.explainSilence(flight).finally(() => this.overdue.delete(flight)),
      );
    }
  };

  private async explainSilence(flight: Flight): Promise<Verdict> {
    const { ackTimeoutMs, retries } = this.options;
    const { connection } = this;
    const attempt = attemptOf(flight);
    if (this.batches.held.has(flight))
      return { failure: uncommitted(attempt.subject, ackTimeoutMs), uncertain: true };
    if (retries > 0) this.pulseCheck ??= this.replaceIfDead(connection);
    const verdict = flight.questioned ? undefined : await this.question(flight);
    return verdict ?? this.diagnosis.ofTimeout(connection, attempt, ackTimeoutMs);
  }

  /** A network can drop a connection without a word, and retries on it would all be wasted. */
  private async replaceIfDead(connection: Connection): Promise<void> {
    const failure = await connection.rtt(pulseTimeoutMs).then(() => undefined, failureOf);
    this.pulseCheck = undefined;
    if (!failure || !connection.isOpen) return;
    void connection.close();
    await this.recover(failure);
  }

  private conclude(flight: Flight, { failure, uncertain, outage }: Verdict): void {
    this.batches.held.delete(flight);
    // A later refusal does not explain why an earlier attempt is in doubt.
    if (uncertain || !flight.uncertain || !flight.failure) flight.failure = failure;
    flight.uncertain ||= uncertain === true;
    if (outage && flight.retries < this.options.retries && !this.noMoreAttempts.signal.aborted) {
      this.rest(flight, backoffMs(flight.retries++));
    } else this.deliveries.onGivenUp(flight);
  }

  private rest(flight: Flight, delayMs: number): void {
    const resend = (): void => {
      this.resting.delete(flight);
      if (flight.message) this.send(flight, flight.message);
    };
    this.resting.set(flight, this.isReconnecting ? undefined : setTimeout(resend, delayMs));
  }

  private takeResting(): Flight[] {
    const flights = [...this.resting.keys()].sort((a, b) => a.position - b.position);
    for (const timer of this.resting.values()) clearTimeout(timer);
    this.resting.clear();
    return flights;
  }

  private cutOff(reason: (subject: string) => Failure): void {
    const flights = [...this.awaitingAck.values()];
    this.awaitingAck.clear();
    clearTimeout(this.ackTimer);
    this.ackTimer = undefined;
    for (const flight of flights) {
      this.conclude(flight, {
        failure: reason(flight.message?.subject ?? ''),
        uncertain: true,
        outage: true,
      });
    }
  }

  private async recover(lost: Failure): Promise<void> {
    const { signal } = this.noMoreAttempts;
    this.isReconnecting = this.options.retries > 0 && !signal.aborted;
    if (!this.isReconnecting) this.deliveries.onBroken(lost);
    this.cutOff((subject) => ({
      ...lost,
      message: `${lost.message} The message for "${subject}" may or may not be stored.`,
    }));
    let lastTry = lost;
    for (let retry = 0; retry < this.options.retries && !signal.aborted; retry++) {
      try {
        await sleep(backoffMs(retry), undefined, { signal });
        this.adopt(await connect(this.target, signal));
      } catch (error) {
        lastTry = failureOf(error);
        continue;
      }
      this.isReconnecting = false;
      for (const flight of this.takeResting()) if (flight.message) this.send(flight, flight.message);
      return this.deliveries.onRoom();
    }
    if (signal.aborted) return;
    const next = 'Bring the server back and resume the run, or raise bench.retries.';
    this.deliveries.onBroken({
      ...lost,
      message: `${lost.message} Reconnecting failed: ${lastTry.message}`,
      next,
    });
  }
}
