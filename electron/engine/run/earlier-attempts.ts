import { masked } from '../../../shared/job/secrets/masked';
import type { Ack } from '../../../shared/run/ack';
import { noSendLimit, type Ledger } from '../ledger/ledger';
import { cutShort, type PendingPublish, unconfirmedAck } from '../publisher/pending-publish';
import type { Feed } from '../sources/feed';
import type { Resumption } from './resume';

/** What a run is given when it goes on from another. */
export interface Continuation {
  /** The ledger of the run to go on with, opened for appending. Its confirmed rows are not sent again. */
  readonly resumed?: Ledger;
  /** What was learned from that ledger and its streams. */
  readonly resumption?: Resumption;
  /** Present in a resend, which sends the rows that this accepts, also confirmed ones, and no others. */
  readonly isResent?: (earlier: Ack) => boolean;
}

/** What the earlier attempts of a run say about each row: whether it is settled, and whether it may be stored. */
export class EarlierAttempts {
  /** A run that was killed may have sent rows of which its ledger knows nothing. */
  readonly wasKilled: boolean;
  /** The last position that has an outcome other than `unsent`, or -1. */
  readonly lastTried: number;
  private readonly sendLimit: number;

  constructor(private readonly from: Continuation & { readonly feeds: readonly Feed[] }) {
    const { resumed } = from;
    this.wasKilled = resumed !== undefined && !resumed.header.end;
    this.lastTried = resumed?.lastTried() ?? -1;
    this.sendLimit = resumed?.sendLimit ?? 0;
  }

  /** Marks a row as `kept` or `uncertain`, according to what the resumed ledger says of it. */
  recall(pending: PendingPublish, sink: number, willBeSent: boolean): void {
    const { resumed: ledger, isResent } = this.from;
    if (!ledger) return;
    const { position, outgoing } = pending;
    const earlier = ledger.ackAt(position);
    if (isResent) {
      const known = this.knownOutcome(ledger, pending, sink);
      if (!willBeSent || !isResent(known)) return void (pending.kept = known);
      if (known.seq !== undefined) return void (pending.uncertain = true);
    } else if (earlier?.seq !== undefined || earlier?.deadLetter) return void (pending.kept = earlier);
    if (!outgoing.message) return;
    if (earlier?.outcome !== 'failed') {
      pending.uncertain =
        this.wasKilled || (earlier ? earlier.outcome === 'unknown' : position < this.sendLimit);
      return;
    }
    // Earlier releases sent a failed row again without first noting it, as is done below.
    pending.uncertain = this.wasKilled && this.sendLimit === noSendLimit;
    if (!willBeSent) return;
    // If this attempt is killed, the ledger must not go on saying that the row is not stored.
    ledger.append({ position, ack: { ...earlier, outcome: 'unknown', error: cutShort }, digest: 0 }, sink);
    ledger.flush();
  }

  /** Gives a row's ack so far. It first writes one for a row that a killed attempt left without a true outcome. */
  private knownOutcome(ledger: Ledger, { position, outgoing }: PendingPublish, sink: number): Ack {
    const earlier = ledger.ackAt(position);
    const mayBeSent = this.wasKilled && position < this.sendLimit;
    if (earlier && !(mayBeSent && earlier.outcome === 'unsent')) return earlier;
    const unsent = masked(
      unconfirmedAck(ledger.header.sinks[sink] ?? '', outgoing, 'unsent'),
      this.from.feeds[sink]?.secrets,
    );
    const ack: Ack = mayBeSent ? { ...unsent, outcome: 'unknown', error: cutShort } : unsent;
    ledger.append({ position, ack, digest: 0 }, sink);
    return ack;
  }

  /** Whether a row that was in doubt may now be in its stream twice. The lost-ack drill counts its own rows. */
  mayRepeat({ position, uncertain, droppedAck, attempts }: PendingPublish, { outcome, id }: Ack): boolean {
    const { resumption } = this.from;
    if (!uncertain || outcome !== 'stored' || droppedAck) return false;
    const wasSentEarlier = position < this.sendLimit;
    if (id === null) return wasSentEarlier || attempts > 1;
    return wasSentEarlier && Date.now() > (resumption?.idsForgottenAt ?? Infinity);
  }
}
