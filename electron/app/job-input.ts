import type { Bench } from '../../shared/job/bench';
import type { LoadedJob } from '../../shared/job/load';
import type { RecordsChoice } from '../../shared/kinesis/record';
import type { TextVersion } from '../../shared/view/document';
import { loadFile } from '../engine/load-file';
import { isWithin } from './reach';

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
  return loadFile(text, { path, variables, records, mayRead: (file) => isWithin(reach, file) }, overrides);
}
