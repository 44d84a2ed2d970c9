import { FailureError } from '../../../shared/run/failure';
import type { Verification } from '../../../shared/streams/verification';
import type { Feed } from '../../engine/feed';
import type { Ledger } from '../../engine/ledger/ledger';
import type { Play } from '../../engine/play';
import { verify } from '../../engine/streams/verify';
import { shownLedgers } from './shown-acks';

/** Feeds hold their whole job, so only those of the shown ledgers are kept. */
const feedsOfLedgers = new Map<Ledger, readonly Feed[]>();
let verifying = new AbortController();

export function rememberFeeds({ run, feeds }: Play): void {
  const shown = shownLedgers();
  for (const ledger of feedsOfLedgers.keys()) if (!shown.includes(ledger)) feedsOfLedgers.delete(ledger);
  feedsOfLedgers.set(run.ledger, feeds);
}

function verifyRun(): Promise<Verification> {
  const runs = shownLedgers().flatMap((ledger) => {
    const feeds = feedsOfLedgers.get(ledger);
    return feeds ? { ledger, feeds } : [];
  });
  if (runs.length === 0) {
    throw new FailureError({
      code: 'no-run',
      message: 'Only the run that was just published can be verified: the history keeps acks, not messages.',
      next: 'Publish first.',
    });
  }
  stopVerifying();
  verifying = new AbortController();
  return verify(runs, verifying.signal);
}

function stopVerifying(): void {
  verifying.abort();
}

export const verifyFunctions = { verifyRun, stopVerifying };
