import {
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FailureError, failureOf } from '../../shared/run/failure';
import { identityOf, isRunning, processNamespace, type ProcessIdentity } from './process-identity';

/** Says whose a folder is, so that a later start can tell what a hard kill left from what is still in use. */
interface Claim {
  readonly version: 1;
  readonly namespace: string;
  readonly owner?: ProcessIdentity;
  readonly server?: ProcessIdentity;
}

const folderName = /^sinkbench-(?:sandbox|run)-(\d+)-\w{6}$/;
const claimFile = 'owner.json';

/** A new temporary folder that only this user can read. Making one clears those that a hard kill left. */
export function createPrivateFolder(purpose: 'sandbox' | 'run'): string {
  try {
    clearAbandonedFolders();
    const folder = mkdtempSync(join(tmpdir(), `sinkbench-${purpose}-${process.pid}-`));
    claimFolder(folder);
    return folder;
  } catch (error) {
    throw new FailureError({
      code: 'temporary-folder',
      message: `No folder can be made in ${tmpdir()}: ${failureOf(error).message}.`,
      next: 'Free some space there, or set TMPDIR to a folder that you can write to.',
    });
  }
}

export function claimFolder(folder: string, serverPid?: number): void {
  const claim: Claim = {
    version: 1,
    namespace: processNamespace(),
    owner: identityOf(process.pid),
    server: serverPid === undefined ? undefined : identityOf(serverPid),
  };
  const path = join(folder, claimFile);
  writeFileSync(`${path}.new`, JSON.stringify(claim));
  renameSync(`${path}.new`, path);
}

function claimOf(folder: string): Claim {
  return JSON.parse(readFileSync(join(folder, claimFile), 'utf8')) as Claim;
}

/** Whether the process that claimed the folder is still running. */
export function isClaimed(folder: string): boolean {
  try {
    const { owner } = claimOf(folder);
    return owner !== undefined && isRunning(owner);
  } catch {
    return false;
  }
}

export function killServerOf(folder: string): void {
  const { server } = claimOf(folder);
  if (server && isRunning(server)) process.kill(server.pid, 'SIGKILL');
}

export function removePrivateFolder(folder: string): void {
  // A server that was just killed may hold its files a moment longer.
  rmSync(folder, { recursive: true, force: true, maxRetries: 10, retryDelay: 20 });
}

function clearIfAbandoned(folder: string, ownerPid: number): void {
  const stats = lstatSync(folder);
  if (!stats.isDirectory() || stats.uid !== (process.getuid?.() ?? stats.uid)) return;
  if (readdirSync(folder).includes(claimFile)) {
    const { version, namespace, owner } = claimOf(folder);
    if (version !== 1 || namespace !== processNamespace() || !owner || isRunning(owner)) return;
    killServerOf(folder);
  } else if (identityOf(ownerPid)) {
    return;
  }
  removePrivateFolder(folder);
}

/** Ends the servers and removes the folders whose Sinkbench is gone. */
function clearAbandonedFolders(): void {
  for (const name of readdirSync(tmpdir())) {
    const ownerPid = folderName.exec(name)?.[1];
    try {
      if (ownerPid) clearIfAbandoned(join(tmpdir(), name), Number(ownerPid));
    } catch {
      // Another start is clearing the same folder, or it is not ours to read. Neither should stop this one.
    }
  }
}
