import { existsSync, statSync } from 'node:fs';
import type { JobResult } from '../electron/engine/reports/job-result';
import { isReport, prepareReport, writeReport } from '../electron/engine/reports/report';
import type { Failure } from '../shared/run/failure';
import type { JobFlags } from './flags';
import { reportFailure } from './report-failure';
import { refuseReportOverRows, reportsOverRows } from './report-inputs';

export interface ReportFlags extends JobFlags {
  readonly report?: readonly string[];
}

const unfinished: Failure = {
  code: 'interrupted',
  message: 'The run has not ended, or was killed before it could write its results.',
  next: 'Wait for it, or run it again.',
};

async function writeFailure(reports: readonly string[], failure: Failure): Promise<void> {
  // The command fails, or will try these files again, so a write that fails here needs no message of its own.
  await Promise.allSettled(reports.map((report) => writeReport(report, [{ job: 'sinkbench', failure }])));
}

/** Checks the reports before anything is sent, and marks older ones as failed in case this process is killed. */
export async function beginReports(paths: readonly string[], flags: ReportFlags): Promise<void> {
  const { report: reports = [] } = flags;
  reports.forEach(prepareReport);
  refuseReportOverRows(reports, paths, flags);
  const older = reports.filter((report) => statSync(report, { throwIfNoEntry: false })?.isFile());
  await writeFailure(older, unfinished);
}

/** A report that cannot be written fails the command, and the others are still written. */
export async function finishReports(played: readonly JobResult[], flags: ReportFlags): Promise<void> {
  for (const report of flags.report ?? [])
    await writeReport(report, played).catch((error: unknown) => reportFailure(error, flags));
}

/**
 * Writes why a command ended before it had results. Its arguments may be wrong, so an existing file is replaced only
 * when it is an older report that no rows are known to come from.
 */
export async function failReports(
  failure: Failure,
  args: readonly string[],
  flags: ReportFlags,
): Promise<void> {
  const { report: reports = [] } = flags;
  const kept = reportsOverRows(reports, args, flags);
  const isFree = (report: string): boolean =>
    existsSync(report) ? isReport(report) && !kept.includes(report) : !report.includes('://');
  await writeFailure(reports.filter(isFree), failure);
}
