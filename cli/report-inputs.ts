import { statSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { FailureError } from '../shared/run/failure';
import type { JobFlags } from './flags';
import { jobPaths, openJob } from './job-argument';

/** The same for every name of one file, links included. Undefined when there is no such file. */
function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev} ${ino}`;
  } catch {
    return undefined;
  }
}

function rowFilesOfJob(path: string, flags: JobFlags): readonly string[] {
  try {
    const { sources = [], bench } = openJob(path, flags).job ?? {};
    const read = sources.flatMap(({ rows }) => (rows.kind === 'file' ? rows.files : []));
    // A fixture that cannot be read gives no rows, and is worth keeping all the same.
    const named = [bench?.rows, ...Object.values(bench?.sources ?? {})].flatMap(
      (fixture) => fixture?.file ?? [],
    );
    return [...read, ...named.map((file) => resolve(dirname(path), file))];
  } catch {
    // The job's own turn will say what is wrong with it.
    return [];
  }
}

/** An argument may be a folder, even one that holds no job. */
function rowFilesOf(argument: string, flags: JobFlags): string[] {
  try {
    return jobPaths([argument]).flatMap((path) => rowFilesOfJob(path, flags));
  } catch {
    return [];
  }
}

/** Fixtures and reports share the extensions .csv and .jsonl, so a slip could replace one with the other. */
export function reportsOverRows(
  reports: readonly string[],
  args: readonly string[],
  flags: JobFlags,
): string[] {
  const existing = reports.filter((report) => extname(report).toLowerCase() !== '.xml' && identityOf(report));
  if (existing.length === 0) return [];
  const rowFiles = [String(flags.rows ?? ''), ...args.flatMap((path) => rowFilesOf(path, flags))];
  const taken = new Set(rowFiles.map(identityOf));
  return existing.filter((path) => taken.has(identityOf(path)));
}

export function refuseReportOverRows(
  reports: readonly string[],
  paths: readonly string[],
  flags: JobFlags,
): void {
  const [report] = reportsOverRows(reports, paths, flags);
  if (report === undefined) return;
  throw new FailureError({
    code: 'report-unwritable',
    message: `The report would overwrite ${report}, which the rows come from.`,
    next: 'Give the report another name.',
  });
}
