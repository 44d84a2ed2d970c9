import { FailureError } from '../../../../shared/run/failure';
import type { Verification } from '../../../../shared/streams/verification';
import { parseAddresses } from '../../../engine/nats/address';
import { aimJob, type Destination, type Play } from '../../../engine/run/play';
import { fingerprintOf } from '../../../engine/run/resume';
import { feedsOf } from '../../../engine/sources/feeds';
import { verify } from '../../../engine/checks/verify';
import { runnableJob, type JobInput } from '../job-input';
import type { JobInEngine } from './job-in-engine';
import { endedRun } from './shown-run';

export function rememberFeeds({ acks, feedsOfLedgers, sinceReset }: JobInEngine, { run, feeds }: Play): void {
  for (const ledger of feedsOfLedgers.keys())
    if (!acks.ledgers.includes(ledger)) feedsOfLedgers.delete(ledger);
  feedsOfLedgers.set(run.ledger, feeds);
  sinceReset.add(run.ledger.directory);
}

function refuse(code: string, message: string, next = 'Publish again.'): never {
  throw new FailureError({ code, message, next });
}

function stopVerifying(open: JobInEngine): void {
  open.verifying.abort();
}

function beginVerifying(open: JobInEngine): AbortSignal {
  stopVerifying(open);
  open.verifying = new AbortController();
  return open.verifying.signal;
}

function verifyRun(open: JobInEngine): Promise<Verification> {
  const runs = open.acks.ledgers.flatMap((ledger) => {
    const feeds = open.feedsOfLedgers.get(ledger);
    return feeds ? { ledger, feeds } : [];
  });
  if (runs.length === 0) refuse('no-run', 'There is no run to verify.', 'Publish first.');
  return verify(runs, beginVerifying(open));
}

/** The history keeps acks and not messages, so the open job has to give them again. */
async function verifyPastRun(
  open: JobInEngine,
  input: JobInput,
  destination: Destination,
): Promise<Verification> {
  const signal = beginVerifying(open);
  const { ledger, view } = endedRun(open);
  const { id, replay } = ledger.header;
  if (destination.kind === 'sandbox' && !open.sinceReset.has(ledger.directory))
    refuse('no-run', 'The sandbox has been emptied since that run, so there is nothing to read back.');
  if (!replay || view.extent !== 'whole')
    refuse(
      'no-run',
      'That run sent only some of the rows, and the history can give again only the messages of a whole run.',
    );
  const job = runnableJob(input);
  if ((await fingerprintOf(job)) !== replay.fingerprint) {
    const message = 'The job or its fixture has changed since that run, so there is nothing to compare with.';
    refuse('job-changed', message, 'Undo the change, or publish again.');
  }
  const asItRan = aimJob({ ...job, bench: { ...job.bench, seed: replay.seed } }, destination);
  const feeds = feedsOf(asItRan, { runId: id, clock: new Date(replay.clock), freshIds: replay.freshIds });
  const sentTo = view.progress.server?.url;
  if (sentTo && !feeds.some(({ target }) => parseAddresses(target.url).some(({ url }) => url === sentTo)))
    refuse(
      'target-changed',
      `That run went to ${sentTo}, which its target no longer names.`,
      'Restore the url, or publish again.',
    );
  return verify([{ ledger, feeds }], signal);
}

export const verifyFunctions = { verifyRun, verifyPastRun, stopVerifying };
