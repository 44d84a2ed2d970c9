import { crc32 } from 'node:zlib';
import type { RunOptions } from '../../../shared/job/bench';
import { masked } from '../../../shared/job/secrets/masked';
import { maskValues } from '../../../shared/job/secrets/secrets';
import type { Ack } from '../../../shared/run/ack';
import { failureOf, type Failure } from '../../../shared/run/failure';
import type { RunProgress } from '../../../shared/run/progress';
import type { Ledger } from '../ledger/ledger';
import { Drill } from '../publisher/drill';
import { Latencies } from '../publisher/latencies';
import { cutShort, type PendingPublish } from '../publisher/pending-publish';
import type { Feed } from '../sources/feed';
import type { Continuation, EarlierAttempts } from './earlier-attempts';
import { KeyOrder } from './key-order';

export interface RecordingPlan extends Continuation {
  /** Published one after the other. */
  readonly feeds: readonly Feed[];
  readonly options: RunOptions;
  /** Gets each row's ack once, in the order they settle. If it throws, the run ends with that failure. */
  readonly onAcks?: (acks: readonly Ack[]) => void;
}

const mostAcksPerCall = 2048;

/** Most acks hold no secret, and are not copied. Verify and resume mask a subject and an id in this same way. */
function maskedAck(ack: Ack, secrets: readonly string[]): Ack {
  const { subject, id, error } = ack;
  if (!error && !secrets.some((secret) => subject?.includes(secret) || id?.includes(secret))) return ack;
  return {
    ...masked(ack, secrets),
    subject: subject && maskValues(subject, secrets),
    id: id && maskValues(id, secrets),
  };
}

/**
 * Writes each row's outcome to the ledger, counts it, and passes it to `onAcks`. It masks the job's secrets first, so
 * nothing that reads acks, from the ledger or as they come, has to.
 */
export class Recorder {
  readonly drill: Drill;
  private readonly latencies = new Latencies();
  private readonly order = new KeyOrder();
  private readonly secrets: readonly string[] | undefined;
  private keptRows = 0;
  private mayBeStoredTwice: number;
  private onAcks: RecordingPlan['onAcks'];
  private unreported: Ack[] = [];

  constructor(
    private readonly plan: RecordingPlan,
    private readonly ledger: Ledger,
    private readonly earlier: EarlierAttempts,
    private readonly onBroken: (failure: Failure) => void,
  ) {
    this.drill = new Drill(plan.options);
    this.secrets = plan.feeds[0]?.secrets;
    this.onAcks = plan.onAcks;
    this.mayBeStoredTwice = plan.resumption?.mayBeStoredTwice ?? 0;
  }

  /** Returns the ack as it was recorded, or undefined for a row that keeps its outcome from an earlier attempt. */
  record(pending: PendingPublish, unmasked: Ack, sink: number): Ack | undefined {
    const { position, outgoing, droppedAck } = pending;
    let ack = this.secrets ? maskedAck(unmasked, this.secrets) : unmasked;
    if (outgoing.lane !== undefined) this.order.note(outgoing.lane, ack);
    if (pending.kept) return void (this.keptRows += Number(ack.outcome !== 'unsent'));
    if (this.earlier.mayRepeat(pending, ack)) {
      ack = { ...ack, mayBeStoredTwice: true };
      this.mayBeStoredTwice++;
    }
    const digest = outgoing.message ? crc32(outgoing.message.data) : 0;
    this.ledger.append({ position, ack, digest }, sink);
    if (ack.latencyMs !== undefined) this.latencies.add(ack.latencyMs);
    if (droppedAck) this.drill.note(droppedAck, ack);
    this.report(ack);
    return ack;
  }

  /** Records `count` consecutive rows that a halted run did not read, as one entry of the ledger. */
  recordUnread(position: number, first: Pick<Ack, 'sink' | 'row'>, sink: number, count: number): void {
    const unread: Ack = { ...first, subject: null, id: null, outcome: 'unsent' };
    const ack: Ack = this.earlier.wasKilled ? { ...unread, outcome: 'unknown', error: cutShort } : unread;
    this.ledger.append({ position, ack, digest: 0 }, sink, count);
    for (let n = 0; n < count && this.onAcks; n++) this.report({ ...ack, row: first.row + n });
  }

  counts(): Pick<RunProgress, 'totals' | 'keptRows' | 'mayBeStoredTwice' | 'latency' | 'order' | 'drill'> {
    const order = this.order.report();
    const examples = order?.examples.map((example) => ({
      ...example,
      key: masked(example.key, this.secrets),
    }));
    return {
      totals: this.ledger.totals(),
      keptRows: this.plan.resumed && this.keptRows,
      mayBeStoredTwice: this.mayBeStoredTwice || undefined,
      latency: this.latencies.percentiles(),
      order: order && examples && { ...order, examples },
      drill: this.drill.report(),
    };
  }

  flush(): void {
    this.ledger.flush();
    if (this.ledger.failure) this.onBroken(this.ledger.failure);
    const acks = this.unreported;
    if (acks.length === 0) return;
    this.unreported = [];
    try {
      this.onAcks?.(acks);
    } catch (error) {
      this.onAcks = undefined;
      this.onBroken(failureOf(error));
    }
  }

  private report(ack: Ack): void {
    if (this.onAcks && this.unreported.push(ack) >= mostAcksPerCall) this.flush();
  }
}
