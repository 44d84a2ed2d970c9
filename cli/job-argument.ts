import { statSync } from 'node:fs';
import { readJobText } from '../electron/engine/job/job-file';
import { findJobs } from '../electron/engine/job/job-folder';
import { refuseMissingRecords } from '../electron/engine/kinesis/records-file';
import { loadFile } from '../electron/engine/job/load-file';
import { checkRows } from '../shared/job/check/check-rows';
import type { Job } from '../shared/job/job';
import type { LoadedJob } from '../shared/job/read/load';
import { isBridgePath } from '../shared/kinesis/record';
import { FailureError, failureOf } from '../shared/run/failure';
import { isError } from '../shared/text/diagnostic';
import { overridesOf, variablesOf, type JobFlags } from './flags';
import { locationOf, placed, printDiagnostics } from './print/diagnostics';
import { printInferredSchemas } from './print/schemas';

type OpenedJob = LoadedJob & { readonly path: string; readonly text: string };

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // Reading it as a job will say what is wrong with it.
    return false;
  }
}

function jobsIn(folder: string): string[] {
  try {
    return findJobs(folder);
  } catch (error) {
    throw new FailureError({
      code: 'file-unreadable',
      message: `The folder ${folder} cannot be read whole: ${failureOf(error).message}.`,
      next: 'Check its permissions, or name the jobs themselves.',
    });
  }
}

/** The jobs that the arguments name, with each folder replaced by the jobs in it. */
export function jobPaths(args: readonly string[]): string[] {
  return args.flatMap((path) => {
    const jobs = isFolder(path) ? jobsIn(path) : [path];
    if (jobs.length > 0) return jobs;
    throw new FailureError({
      code: 'no-jobs',
      message: `The folder ${path} holds no job.`,
      next: "A job's name ends in .conf.",
    });
  });
}

export function openJob(path: string, flags: JobFlags): OpenedJob {
  const text = readJobText(path);
  const overrides = overridesOf(flags);
  const { stream, shard, isLive } = flags;
  if ((stream ?? shard) !== undefined && !isBridgePath(path)) {
    const message = `--stream and --shard are for a bridge config's records, and ${path} is a SeaTunnel job.`;
    throw new FailureError({ code: 'usage', message, next: 'Leave them out.' });
  }
  const records = { file: overrides.rows?.file, stream, shard, isLive };
  const hasOtherTarget = (flags.sandbox ?? flags.url ?? flags.context) !== undefined;
  const loaded = loadFile(text, { path, variables: variablesOf(flags), records, hasOtherTarget }, overrides);
  return { ...loaded, path, text };
}

/** Prints the errors that keep a job from being used, and returns what to throw. */
export function refuse(opened: OpenedJob, shown = opened.diagnostics.filter(isError)): FailureError {
  printDiagnostics(opened, shown);
  const [first] = placed(opened.text, shown.filter(isError));
  const message = first ? `${locationOf(opened.path, first)}: ${first.message}` : `${opened.path} is no job.`;
  return new FailureError({ code: 'invalid-job', message });
}

/** Prints the job's diagnostics, and throws unless it can run. A bad row is left for the run to reach. */
export function runnableJob(path: string, flags: JobFlags): Job {
  const opened = openJob(path, flags);
  const { job, diagnostics } = opened;
  if (!job || diagnostics.some(isError)) throw refuse(opened, flags.quiet ? undefined : [...diagnostics]);
  if (!flags.quiet)
    printDiagnostics(opened, [...diagnostics, ...checkRows(opened).filter((found) => !isError(found))]);
  if (!flags.quiet) printInferredSchemas(job);
  refuseMissingRecords(job);
  return job;
}
