import { loadJob, type LoadedJob } from '../../shared/job/load';
import type { TextVersion } from '../../shared/view/document';
import { surroundingsOf } from '../engine/job-file';
import { isWithin } from './reach';

/** All that a worker thread needs in order to load the open job. */
export interface JobInput extends TextVersion {
  readonly text: string;
  readonly path?: string;
  readonly variables: ReadonlyMap<string, string>;
  /** The files and folders that the job may read. */
  readonly reach: readonly string[];
}

export function loadInput({ text, path, variables, reach }: JobInput): LoadedJob {
  return loadJob(text, surroundingsOf({ path, variables, mayRead: (file) => isWithin(reach, file) }));
}
