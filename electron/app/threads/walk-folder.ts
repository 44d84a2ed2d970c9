import { once } from 'node:events';
import { basename, relative } from 'node:path';
import { failureOf } from '../../../shared/run/failure';
import type { FolderView } from '../../../shared/view/library';
import startFolderThread from './folder-thread?nodeWorker';

const mostListed = 500;

/** Finds a folder's jobs on a thread of its own, which ends when the answer is no longer wanted. */
export async function walkFolder(folder: string, signal: AbortSignal): Promise<FolderView> {
  const name = basename(folder);
  const thread = startFolderThread({ workerData: folder });
  try {
    const [paths] = (await once(thread, 'message', { signal })) as [string[]];
    const jobs = paths.slice(0, mostListed).map((path) => ({ path, name: relative(folder, path) }));
    const shortfall = paths.length > mostListed ? `Only the first ${mostListed} jobs are listed.` : undefined;
    return { name, jobs, shortfall };
  } catch (error) {
    return { name, jobs: [], shortfall: `The folder cannot be read: ${failureOf(error).message}` };
  } finally {
    // It may still fail before it has ended.
    void thread.on('error', () => undefined).terminate();
  }
}
