import { setImmediate } from 'node:timers/promises';
import { type ResentRows, type Ack, rowsIn } from '../../../shared/run/ack';
import { FailureError } from '../../../shared/run/failure';
import type { Ledger } from '../ledger/ledger';
import { wasSent } from '../ledger/record';
import type { Feed } from '../sources/feed';

// A resend is a further attempt of a run that sends only some of its rows. The usual reason for one is that a row was
// corrected, so the job may have changed, as long as every row that was stored would still be the same message.

export function resendFilter(rows: ResentRows): (ack: Ack) => boolean {
  if (typeof rows === 'string') return ({ outcome }) => outcome === rows;
  const numbers = new Set(rows.rows);
  return ({ sink, row }) => sink === rows.sink && numbers.has(row);
}

function refuseChanged(how: string): never {
  throw new FailureError({
    code: 'job-changed',
    message: `${how}, so a resend would not belong to that run.`,
    next: 'Undo the change, or start a new run with Publish or Publish Selected Rows.',
  });
}

/** Throws `FailureError` unless the feeds still give the ledger's rows in their places, and its confirmed messages. */
export async function checkResend(
  ledger: Ledger,
  feeds: readonly Feed[],
  rows: ResentRows,
  isSameJob: boolean,
): Promise<void> {
  const stranger =
    typeof rows === 'string' ? undefined : rows.rows.find((row) => !ledger.ackOf(rows.sink, row));
  if (stranger !== undefined) {
    const next = 'Send it with Publish Selected Rows.';
    throw new FailureError({ code: 'no-run', message: `Row ${stranger} has no ack in that run.`, next });
  }
  if (isSameJob) return;
  if (feeds.map(({ sink }) => sink).join() !== ledger.header.sinks.join())
    refuseChanged('The job has other sinks now');
  let position = 0;
  for (const { sink, secrets, batches } of feeds) {
    for await (const batch of batches()) {
      for (const { row, message } of batch) {
        const ack = ledger.ackAt(position++);
        if (ack && (ack.sink !== sink || ack.row !== row)) refuseChanged('Rows were added or removed');
        const stored = ack?.seq === undefined ? undefined : ledger.entryOf(sink, row);
        if (stored && !(message && wasSent(stored, message, secrets)))
          refuseChanged(`Row ${row} has changed since it was stored`);
      }
      await setImmediate();
    }
  }
  if (position < rowsIn(ledger.totals())) refuseChanged('Rows were removed');
}
