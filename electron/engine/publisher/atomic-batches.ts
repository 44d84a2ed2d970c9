// From 2.12 a stream can store a batch of messages all at once or not at all. It gives each message of the batch an
// empty reply, and acks only the last one, which commits the batch.
import type { Failure } from '../../../shared/run/failure';
import type { Stored } from '../nats/reply';
import type { PendingPublish } from './pending-publish';

function batchHeader({ message }: PendingPublish, name: 'Id' | 'Sequence' | 'Commit'): string | undefined {
  return message?.headers.find(([key]) => key === `Nats-Batch-${name}`)?.[1].trim();
}

/** The rows that a stream is holding until their batch is committed. */
export class AtomicBatches {
  readonly held = new Set<PendingPublish>();

  /** Call it for a row that got an empty reply. Returns whether that is because it belongs to a batch. */
  hold(pending: PendingPublish): boolean {
    if (!batchHeader(pending, 'Id') || batchHeader(pending, 'Commit')) return false;
    this.held.add(pending);
    return true;
  }

  /** Removes and returns the rows that this one commits. There are none unless it is the last of a batch. */
  takeCommittedBy(last: PendingPublish): PendingPublish[] {
    if (this.held.size === 0 || !batchHeader(last, 'Commit')) return [];
    const id = batchHeader(last, 'Id');
    const rows = [...this.held].filter(
      (row) => row.position < last.position && batchHeader(row, 'Id') === id,
    );
    for (const row of rows) this.held.delete(row);
    return rows;
  }
}

/** A batch is stored at consecutive sequences, and its ack names the last of them. */
export function ackInBatch(row: PendingPublish, commit: Stored, batchSize: number): Stored {
  return { ...commit, seq: commit.seq - batchSize + Number(batchHeader(row, 'Sequence')) };
}

export function uncommitted(subject: string, timeoutMs: number): Failure {
  return {
    code: 'batch-uncommitted',
    message: `The message for "${subject}" is part of an atomic batch whose commit was not acked within ${timeoutMs} ms, so it may or may not be stored.`,
    next: 'Give the last row of the batch the header Nats-Batch-Commit, and do not use order_by within a batch.',
  };
}

export function refusedWithBatch(subject: string, refusal: Failure): Failure {
  return {
    ...refusal,
    message: `The atomic batch that holds the message for "${subject}" was not committed. ${refusal.message}`,
  };
}
