import { createHash } from 'node:crypto';
import type { Bench } from '../../../shared/job/bench';
import type { Job } from '../../../shared/job/job';
import type { LoadedJob } from '../../../shared/job/read/load';
import type { RecordsChoice } from '../../../shared/kinesis/record';
import { FailureError } from '../../../shared/run/failure';
import { isError } from '../../../shared/text/diagnostic';
import type { TextVersion } from '../../../shared/view/document';
import { loadFile } from '../../engine/job/load-file';
import { isAllowedPath, realPath } from '../storage/allowed-paths';
import { stampOf } from '../storage/file-stamp';

/** All that a worker thread needs in order to load the open job. */
export interface JobInput extends TextVersion {
  readonly text: string;
  readonly path?: string;
  readonly variables: ReadonlyMap<string, string>;
  /** Stands for the values of the variables, which may be secrets, in a digest that is stored. */
  readonly variablesId?: string;
  readonly records?: RecordsChoice;
  /** The files and folders that the job may read. */
  readonly allowedPaths: readonly string[];
}

export type LoadedInput = LoadedJob & {
  /** The real paths of the includes and fixtures that were read. */
  readonly files: readonly string[];
  /** A digest that changes with the text, the variables and those files. A verdict holds for one revision. */
  readonly revision: string;
};

export function loadInput(input: JobInput, overrides?: Partial<Bench>): LoadedInput {
  const { text, path, variables, records, allowedPaths } = input;
  const read = new Set<string>();
  const mayRead = (file: string): boolean => {
    const isAllowed = isAllowedPath(allowedPaths, file);
    if (isAllowed) read.add(realPath(file));
    return isAllowed;
  };
  const loaded = loadFile(text, { path, variables, records, mayRead }, overrides);
  const files = [...read];
  const revision = createHash('sha256')
    .update(text)
    .update(JSON.stringify([input.variablesId, records, files.map(stampOf)]))
    .digest('hex');
  return { ...loaded, files, revision };
}

export function runnableJob(input: JobInput): Job & Pick<LoadedInput, 'revision'> {
  const { job, diagnostics, revision } = loadInput(input);
  const error = diagnostics.find(isError);
  if (job && !error) return { ...job, revision };
  throw new FailureError({ code: 'invalid-job', message: `The job cannot run. ${error?.message}` });
}
