import type { Bench } from '../../../shared/job/bench';
import type { Job } from '../../../shared/job/job';
import type { LoadedJob } from '../../../shared/job/read/load';
import type { RecordsChoice } from '../../../shared/kinesis/record';
import { FailureError } from '../../../shared/run/failure';
import { isError } from '../../../shared/text/diagnostic';
import type { TextVersion } from '../../../shared/view/document';
import { loadFile } from '../../engine/job/load-file';
import { isAllowedPath } from '../storage/allowed-paths';

/** All that a worker thread needs in order to load the open job. */
export interface JobInput extends TextVersion {
  readonly text: string;
  readonly path?: string;
  readonly variables: ReadonlyMap<string, string>;
  readonly records?: RecordsChoice;
  /** The files and folders that the job may read. */
  readonly reach: readonly string[];
}

export function loadInput(
  { text, path, variables, records, reach }: JobInput,
  overrides?: Partial<Bench>,
): LoadedJob {
  return loadFile(
    text,
    { path, variables, records, mayRead: (file) => isAllowedPath(reach, file) },
    overrides,
  );
}

export function runnableJob(input: JobInput): Job {
  const { job, diagnostics } = loadInput(input);
  const error = diagnostics.find(isError);
  if (job && !error) return job;
  throw new FailureError({ code: 'invalid-job', message: `The job cannot run. ${error?.message}` });
}
