import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { diskFailure } from '../electron/engine/ledger/ledger-failure';
import { holdsRun } from '../electron/engine/ledger/run-header';
import { newRunId } from '../electron/engine/ledger/run-id';
import { claimFolder, isClaimed, removePrivateFolder } from '../electron/sandbox/private-folder';
import { triedIn } from '../shared/run/ack';
import { FailureError } from '../shared/run/failure';
import type { RunProgress } from '../shared/run/progress';

const keptForMs = 14 * 24 * 3600 * 1000;

function journalsFolder(): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const usual = join(
    homedir(),
    process.platform === 'darwin' ? 'Library/Application Support' : '.local/state',
  );
  return join(XDG_STATE_HOME || LOCALAPPDATA || usual, 'sinkbench', 'journals');
}

/** The names of a job's journals all start with this, and go on with a run id, which sorts by time. */
function prefixOf(job: string): string {
  return `${createHash('sha256').update(realpathSync(job)).digest('hex').slice(0, 16)}-`;
}

/** Oldest first. */
function journalsIn(folder: string, prefix = ''): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  const names = readdirSync(folder).filter((name) => name.startsWith(prefix));
  return names.sort().map((name) => join(folder, name));
}

/** A folder for a new run of this job that outlasts the process. Undefined where none can be made, as with a read-only home. */
export function newJournal(job: string): string | undefined {
  try {
    for (const journal of journalsIn(journalsFolder())) {
      const changedAt = statSync(journal, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (Date.now() - changedAt > keptForMs && !isClaimed(journal)) removePrivateFolder(journal);
    }
    const journal = join(journalsFolder(), prefixOf(job) + newRunId());
    mkdirSync(journal, { recursive: true, mode: 0o700 });
    claimFolder(journal);
    return journal;
  } catch {
    return undefined;
  }
}

/** The journal of this job's last unfinished run. */
export function journalToResume(job: string): string {
  const journal = journalsIn(journalsFolder(), prefixOf(job)).findLast(holdsRun);
  if (journal === undefined) {
    throw new FailureError({
      code: 'nothing-to-resume',
      message: `${job} has no unfinished run to resume.`,
      next: 'Run it without --resume.',
    });
  }
  if (isClaimed(journal)) {
    throw new FailureError({
      code: 'still-running',
      message: `The last run of ${job} is still going on.`,
      next: 'Wait for it to end, or stop it.',
    });
  }
  try {
    claimFolder(journal);
  } catch (error) {
    throw new FailureError(diskFailure(journal, error));
  }
  return journal;
}

export function hasTriedRows({ totals }: RunProgress): boolean {
  return triedIn(totals) > 0;
}

export function isResumable(progress: RunProgress): boolean {
  if (progress.failure?.code === 'stream-restarted') return false;
  return hasTriedRows(progress) && (progress.ending !== 'finished' || progress.totals.unknown > 0);
}

/** A job keeps the journal of its last run only. */
export function removeEarlierJournals(journal: string): void {
  const name = basename(journal);
  for (const other of journalsIn(dirname(journal), name.slice(0, name.indexOf('-') + 1))) {
    if (other < journal && !isClaimed(other)) removePrivateFolder(other);
  }
}
