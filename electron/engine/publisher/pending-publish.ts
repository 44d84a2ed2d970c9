import { idHeader } from '../../../shared/message/headers';
import type { Message, Outgoing } from '../../../shared/message/message';
import type { Ack, Outcome } from '../../../shared/run/ack';
import type { Failure } from '../../../shared/run/failure';
import type { Stored } from '../nats/reply';

/** One row, from the moment the publisher takes it until it has its outcome. */
export class PendingPublish {
  /** What is being sent: the row's message, and later perhaps its dead letter. */
  message: Message | undefined;
  ticket = 0;
  sentAt = 0;
  attempts = 0;
  retries = 0;
  /** When the server first said that it was too busy for this row. */
  busySince = 0;
  /** Some attempt got no finding. */
  uncertain = false;
  /** Something other than a stream answered this attempt. */
  strayReply = false;
  /** The server has been asked why this attempt has no ack yet. */
  questioned = false;
  /** The lost-ack drill discarded this ack. */
  droppedAck: Stored | undefined = undefined;
  /** Why the last attempt did not succeed. */
  failure: Failure | undefined = undefined;
  /** Why the row failed, once its dead letter is on the way. */
  rowFailure: Failure | undefined = undefined;
  /** The outcome that it keeps from before the run was resumed. */
  kept: Ack | undefined = undefined;
  nextInLane: PendingPublish | undefined = undefined;
  /** The size of what it holds to be sent. */
  readonly bytes: number;

  constructor(
    readonly position: number,
    readonly outgoing: Outgoing,
  ) {
    const { message, deadLetter } = outgoing;
    this.message = message;
    const headerBytes = message?.headers.reduce((sum, [, value]) => sum + value.length, 0) ?? 0;
    this.bytes = (message?.data.length ?? 0) + headerBytes + (deadLetter?.data?.length ?? 0);
  }
}

export const cutShort: Failure = {
  code: 'interrupted',
  message: 'The run was cut short before this row had a finding, so it may or may not be stored.',
  next: 'Resume the run. A row with an id is safe to send again.',
};

/** A subject that was refused may be of any length. */
const longestShownSubject = 1024;

function idOf(message: Message | undefined): string | null {
  return message?.id ?? message?.headers.find(([key]) => key === idHeader)?.[1] ?? null;
}

/** The ack of a row that no stream confirmed. */
export function unconfirmedAck(sink: string, outgoing: Outgoing, outcome: Outcome, error?: Failure): Ack {
  const { row, sourceRow, message } = outgoing;
  const subject = message ? message.subject : outgoing.intendedSubject?.slice(0, longestShownSubject);
  const ack = {
    sink,
    row,
    ...(sourceRow && { sourceRow }),
    subject: subject ?? null,
    id: idOf(message),
    outcome,
  };
  return error ? { ...ack, error } : ack;
}

/** The ack of a row that gets no further attempt, or none at all. */
export function givenUpAck(sink: string, { outgoing, uncertain, failure }: PendingPublish): Ack {
  if (uncertain) return unconfirmedAck(sink, outgoing, 'unknown', failure ?? cutShort);
  return unconfirmedAck(sink, outgoing, failure ? 'failed' : 'unsent', failure);
}

export function confirmedAck(sink: string, pending: PendingPublish, reply: Stored, now: number): Ack {
  const { row, sourceRow, message } = pending.outgoing;
  const ack: { -readonly [Key in keyof Ack]: Ack[Key] } = {
    sink,
    row,
    subject: message?.subject ?? null,
    id: idOf(message),
    outcome: reply.duplicate ? 'duplicate' : 'stored',
    stream: reply.stream,
    seq: reply.seq,
    latencyMs: Math.round((now - pending.sentAt) * 1000) / 1000,
  };
  if (sourceRow !== undefined) ack.sourceRow = sourceRow;
  if (reply.domain !== undefined) ack.domain = reply.domain;
  // Only a duplicate shows that a row in doubt from before a resume was really sent then.
  const attempts = Math.max(pending.attempts, pending.uncertain && reply.duplicate ? 2 : 1);
  return attempts > 1 ? { ...ack, attempts } : ack;
}
