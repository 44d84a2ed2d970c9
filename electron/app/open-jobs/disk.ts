import { stampOf } from '../storage/file-stamp';
import type { OpenJob } from './open-job';

const lookEveryMs = 200;
const mostWatched = 50;

/** Notes a path's stamp, and says whether it differs from the one that was noted before. */
function hasChanged({ stamps }: OpenJob, path: string): boolean {
  const [before, now] = [stamps.get(path), stampOf(path)];
  stamps.set(path, now);
  return before !== now;
}

function lookAtDisk(job: OpenJob): void {
  const { document, folder } = job;
  if (document.path !== undefined && folder !== undefined && hasChanged(job, document.path)) {
    document.compareWithDisk();
    job.showDocument();
  }
  // The folder is watched for an include or a fixture that does not exist yet.
  const paths = [...(job.analysis.result?.files.slice(0, mostWatched) ?? []), ...(folder ? [folder] : [])];
  if (paths.filter((path) => hasChanged(job, path)).length > 0) job.changed();
}

/**
 * Keeps looking at the files of the job on show. It polls, since a watcher loses a folder that is removed and made
 * again, and some file systems have none. A hidden job is looked at when it comes on show.
 */
export function watchDisk(shownJob: () => OpenJob): void {
  setInterval(() => {
    try {
      lookAtDisk(shownJob());
    } catch (error) {
      shownJob().notifyFailure(error);
    }
  }, lookEveryMs).unref();
}
