import { setTimeout as sleep } from 'node:timers/promises';
import type { Message } from '../../../shared/message/message';
import type { RunOptions } from '../../../shared/job/bench';
import { failureOf, type Failure } from '../../../shared/run/failure';
import type { Target } from '../../../shared/run/target';
import { connect, type Connection, type PublishListener } from '../nats/connection';
import { sizeOf } from '../nats/frame';
import type { PublishReply, Refused, Stored } from '../nats/reply';
import { ackInBatch, AtomicBatches, refusedWithBatch, uncommitted } from './atomic-batches';
import { Diagnosis, earlySilenceMs, type Unanswered, type AttemptResult } from './diagnosis';
import type { PendingPublish } from './pending-publish';
import { deniedFailure, maxPayloadFailure, refusalFailure } from './refusal';

export interface Deliveries {
  onAck(pending: PendingPublish, reply: Stored): void;
  /** No further attempt will be made. The publish's `failure` says why, unless it was never sent. */
  onGivenUp(pending: PendingPublish): void;
  /** The connection is gone for good. */
  onBroken(failure: Failure): void;
  /** There may be room for more rows. */
  onRoom(): void;
}

/** From 2.11, what a cluster says in place of a duplicate ack until the first message is stored. */
const sameIdStillReplicating = 10158;
const busyDelayMs = 50;
const pulseTimeoutMs = 2000;

export function backoffMs(retry: number): number {
  return Math.min(500 * 2 ** retry, 5000);
}

function attemptOf({ message, sentAt, strayReply }: PendingPublish): Unanswered {
  return { subject: message?.subject ?? '', sentAt, strayReply };
}

/**
 * Takes messages to one target, over as many attempts and connections as `retries` allows.
 *
 * A publish is in one of two states until the sender hands it back through `onAck` or `onGivenUp`:
 *
 * - Awaiting its ack (`awaitingAck`). An ack ends it. Silence, a stray reply or "no responders" starts a diagnosis,
 *   during which it stays in this state, so a late ack still counts. `overdue` marks those past their deadline.
 * - Resting between two attempts (`resting`), either for its backoff or until there is a connection again.
 *
 * Every failed attempt goes through `conclude`, which rests the publish if the cause was an outage and it has
 * retries left, and otherwise gives it up. A busy server is the exception: it costs no retry, and halves the window.
 *
 * The sender itself is connected, reconnecting or done. When the connection is lost, `recover` marks every awaited
 * publish as uncertain and rests it, and sends them again in row order once it has a new connection. After
 * `stopRetrying` no publish rests any more, and `abandon` also stops waiting for acks.
 */
export class Sender implements PublishListener {
  /** How many failed attempts are waiting for their diagnosis. */
  diagnosing = 0;
  isReconnecting = false;

  /** How many rows may wait for an answer: the job's window, or less while the server pushes back. */
  private window: number;
  /** By ticket, in the order sent, which is also the order of their deadlines. */
  private readonly awaitingAck = new Map<number, PendingPublish>();
  /** Publishes between two attempts, with the timer of their backoff. Without one they wait for a connection. */
  private readonly resting = new Map<PendingPublish, NodeJS.Timeout | undefined>();
  private readonly overdue = new Set<PendingPublish>();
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

  send(pending: PendingPublish, message: Message): void {
    const { connection } = this;
    pending.message = message;
    if (this.isReconnecting) return void this.resting.set(pending, undefined);
    if (!connection.isOpen && this.noMoreAttempts.signal.aborted) return this.deliveries.onGivenUp(pending);
    if (sizeOf(message) > connection.facts.maxPayload) {
      return this.conclude(pending, { failure: maxPayloadFailure(message, connection.facts.maxPayload) });
    }
    pending.attempts++;
    pending.strayReply = false;
    pending.questioned = false;
    pending.sentAt = performance.now();
    pending.ticket = connection.publish(message);
    this.awaitingAck.set(pending.ticket, pending);
    this.ackTimer ??= setTimeout(this.checkDeadlines, this.options.ackTimeoutMs);
    this.watchForSilence();
  }

  onReply(ticket: number, reply: PublishReply): void {
    const pending = this.awaitingAck.get(ticket);
    if (!pending?.message) return;
    const { message } = pending;
    if (reply.kind === 'ack') {
      this.awaitingAck.delete(ticket);
      this.ackedSentAt = pending.sentAt;
      this.diagnosis.noteAck(message.subject, reply);
      if (this.window < this.options.window) this.window += 1 / this.window;
      if (reply.batchSize) this.ackBatch(pending, reply, reply.batchSize);
      this.deliveries.onAck(pending, reply);
    } else if (reply.kind === 'refused') {
      this.awaitingAck.delete(ticket);
      this.onRefused(pending, message, reply);
    } else if (reply.kind === 'no-responders') {
      this.diagnose(pending, this.diagnosis.ofNoResponders(this.connection, message.subject));
    } else if (reply.kind === 'empty' && this.batches.hold(pending)) {
      pending.questioned = true;
      this.deliveries.onRoom();
    } else {
      pending.strayReply = true;
      if (!pending.questioned) this.diagnose(pending, this.question(pending));
    }
  }

  onDenied(subject: string): void {
    // Denials come in the order sent, one for each publish.
    for (const [ticket, pending] of this.awaitingAck) {
      const { message } = pending;
      if (message?.subject !== subject) continue;
      this.awaitingAck.delete(ticket);
      return this.conclude(pending, { failure: deniedFailure(subject) });
    }
  }

  /** Lets the attempts under way finish, and retries nothing. */
  stopRetrying(): void {
    this.noMoreAttempts.abort();
    this.isReconnecting = false;
    for (const pending of this.takeResting()) this.deliveries.onGivenUp(pending);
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

  private onRefused(pending: PendingPublish, message: Message, reply: Refused): void {
    const failure = refusalFailure(reply, message);
    const now = performance.now();
    const isBusy = failure.code === 'server-busy';
    if ((isBusy || reply.errCode === sameIdStillReplicating) && !this.noMoreAttempts.signal.aborted) {
      // The refusals of one burst halve the window once.
      if (isBusy && pending.sentAt > this.slowedAt) {
        this.window = Math.max(1, this.window / 2);
        this.slowedAt = now;
      }
      pending.busySince ||= now;
      pending.failure = failure;
      if (now - pending.busySince < this.options.ackTimeoutMs) return this.rest(pending, busyDelayMs);
    }
    for (const row of this.batches.takeCommittedBy(pending)) {
      this.awaitingAck.delete(row.ticket);
      this.conclude(row, {
        failure: refusedWithBatch(attemptOf(row).subject, failure),
        uncertain: pending.uncertain,
      });
    }
    this.conclude(pending, {
      failure,
      outage: ['stream-unavailable', 'write-in-flight'].includes(failure.code),
    });
  }

  private ackBatch(last: PendingPublish, commit: Stored, batchSize: number): void {
    for (const row of this.batches.takeCommittedBy(last)) {
      this.awaitingAck.delete(row.ticket);
      this.deliveries.onAck(row, ackInBatch(row, commit, batchSize));
    }
  }

  /** Each attempt is asked about once, as soon after it was sent as there is reason to. */
  private question(pending: PendingPublish): Promise<AttemptResult | undefined> {
    pending.questioned = true;
    return this.diagnosis.ofMissingAck(this.connection, attemptOf(pending));
  }

  /** The ticket stays valid meanwhile, so a late ack still wins. */
  private diagnose(pending: PendingPublish, result: Promise<AttemptResult | undefined>): void {
    const { ticket } = pending;
    this.diagnosing++;
    void result.then((result) => {
      this.diagnosing--;
      if (result && this.awaitingAck.get(ticket) === pending) {
        this.awaitingAck.delete(ticket);
        this.conclude(pending, result);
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
    for (const pending of this.awaitingAck.values()) {
      if (pending.sentAt > sentBefore) return this.watchForSilence();
      if (!pending.questioned) this.diagnose(pending, this.question(pending));
    }
  };

  private readonly checkDeadlines = (): void => {
    const { ackTimeoutMs } = this.options;
    this.ackTimer = undefined;
    for (const pending of this.awaitingAck.values()) {
      const leftMs = pending.sentAt + ackTimeoutMs - performance.now();
      if (leftMs > 0) {
        this.ackTimer = setTimeout(this.checkDeadlines, leftMs);
        return;
      }
      if (this.overdue.has(pending)) continue;
      this.overdue.add(pending);
      this.diagnose(
        pending,
        this.explainSilence(pending).finally(() => this.overdue.delete(pending)),
      );
    }
  };

  private async explainSilence(pending: PendingPublish): Promise<AttemptResult> {
    const { ackTimeoutMs, retries } = this.options;
    const { connection } = this;
    const attempt = attemptOf(pending);
    if (this.batches.held.has(pending))
      return { failure: uncommitted(attempt.subject, ackTimeoutMs), uncertain: true };
    if (retries > 0) this.pulseCheck ??= this.replaceIfDead(connection);
    const result = pending.questioned ? undefined : await this.question(pending);
    return result ?? this.diagnosis.ofTimeout(connection, attempt, ackTimeoutMs);
  }

  /** A network can drop a connection without a word, and retries on it would all be wasted. */
  private async replaceIfDead(connection: Connection): Promise<void> {
    const failure = await connection.rtt(pulseTimeoutMs).then(() => undefined, failureOf);
    this.pulseCheck = undefined;
    if (!failure || !connection.isOpen) return;
    void connection.close();
    await this.recover(failure);
  }

  private conclude(pending: PendingPublish, { failure, uncertain, outage }: AttemptResult): void {
    this.batches.held.delete(pending);
    // A later refusal does not explain why an earlier attempt is in doubt.
    if (uncertain || !pending.uncertain || !pending.failure) pending.failure = failure;
    pending.uncertain ||= uncertain === true;
    if (outage && pending.retries < this.options.retries && !this.noMoreAttempts.signal.aborted) {
      this.rest(pending, backoffMs(pending.retries++));
    } else this.deliveries.onGivenUp(pending);
  }

  private rest(pending: PendingPublish, delayMs: number): void {
    const resend = (): void => {
      this.resting.delete(pending);
      if (pending.message) this.send(pending, pending.message);
    };
    this.resting.set(pending, this.isReconnecting ? undefined : setTimeout(resend, delayMs));
  }

  private takeResting(): PendingPublish[] {
    const publishes = [...this.resting.keys()].sort((a, b) => a.position - b.position);
    for (const timer of this.resting.values()) clearTimeout(timer);
    this.resting.clear();
    return publishes;
  }

  private cutOff(reason: (subject: string) => Failure): void {
    const publishes = [...this.awaitingAck.values()];
    this.awaitingAck.clear();
    clearTimeout(this.ackTimer);
    this.ackTimer = undefined;
    for (const pending of publishes) {
      this.conclude(pending, {
        failure: reason(pending.message?.subject ?? ''),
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
      for (const pending of this.takeResting()) if (pending.message) this.send(pending, pending.message);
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
