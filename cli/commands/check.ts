import { jsonLine } from '../../electron/engine/reports/json-lines';
import { checkRows } from '../../shared/job/check/check-rows';
import { exactnessOf } from '../../shared/job/check/exactness';
import { type Job } from '../../shared/job/job';
import { failureOf, type Failure } from '../../shared/run/failure';
import { isError } from '../../shared/text/diagnostic';
import { counted } from '../../shared/text/figures';
import { inert } from '../../shared/text/inert';
import { exitCodes, raiseExitCode } from '../exit-code';
import { jobCommand, type JobFlags } from '../flags';
import { jobPaths, openJob } from '../job-argument';
import { placed, printDiagnostics } from '../print/diagnostics';
import { inferredSchemas, printInferredSchemas } from '../print/schemas';
import { printFailure, results } from '../print/terminal';
import { reportFailure } from '../report-failure';

const mostBadRows = 20;

/** The first rows that have no message although the job expects them to. */
async function unexpectedRows(job: Job): Promise<Failure[]> {
  // Loaded only now: most jobs list their rows, and those have been checked in the text.
  const { plannedRows } = await import('../../electron/engine/run/planned-rows');
  const failures: Failure[] = [];
  try {
    for await (const batch of plannedRows(job)) {
      failures.push(
        ...batch.flatMap(({ outgoing, isUnexpected }) => (isUnexpected && outgoing.failure) || []),
      );
      if (failures.length >= mostBadRows) break;
    }
  } catch (error) {
    failures.push(failureOf(error));
  }
  return failures.slice(0, mostBadRows);
}

/** Whether some rows are not in the job's text, so that only reading them can show their faults. */
const readsFiles = ({ sinks }: Job): boolean =>
  sinks.some((sink) =>
    sink.inputs.some(({ source: { rows }, transforms }) =>
      rows.kind === 'file'
        ? rows.files.length > 0
        : rows.kind === 'unsupported' || (rows.kind === 'generated' && transforms.length > 0),
    ),
  );

async function checkJob(path: string, flags: JobFlags): Promise<void> {
  const opened = openJob(path, flags);
  const job = opened.diagnostics.some(isError) ? undefined : opened.job;
  let inRows = checkRows(opened);
  let inFiles: Failure[] = [];
  if (job && readsFiles(job)) inFiles = await unexpectedRows(job);
  else if (job?.bench.expect && inRows.some(isError) && (await unexpectedRows(job)).length === 0) {
    inRows = inRows.filter((found) => !isError(found));
  }
  const diagnostics = [...opened.diagnostics, ...inRows];
  const warnings = diagnostics.filter(({ severity }) => severity === 'warning').length;
  const errors = diagnostics.filter(isError).length + inFiles.length;
  const isInvalid = !job || (flags.strict === true && warnings > 0);
  const passed = !isInvalid && errors === 0;
  if (!passed) raiseExitCode(isInvalid ? exitCodes.invalid : exitCodes.failed);
  const { exact, reasons } = job ? exactnessOf(job, diagnostics) : { exact: false, reasons: [] };

  if (flags.json) {
    for (const { severity, code, message, line, column, fixture } of flags.quiet
      ? []
      : placed(opened.text, diagnostics)) {
      const place = fixture === undefined ? { line, column } : { line: null, column: null, fixture };
      results.write(jsonLine({ type: 'diagnostic', severity, code, message, ...place, job: path }));
    }
    for (const schema of job && !flags.quiet ? inferredSchemas(job) : [])
      results.write(jsonLine({ type: 'schema', ...schema, job: path }));
    for (const error of flags.quiet ? [] : inFiles)
      results.write(jsonLine({ type: 'error', error, job: path }));
    return results.write(jsonLine({ type: 'summary', passed, errors, warnings, exact, job: path }));
  }
  if (job && !flags.quiet) printInferredSchemas(job);
  printDiagnostics(opened, flags.quiet ? diagnostics.filter(isError) : diagnostics);
  for (const failure of inFiles) printFailure(failure, path);
  const found = [errors > 0 && counted(errors, 'error'), warnings > 0 && counted(warnings, 'warning')].filter(
    Boolean,
  );
  const exactness = exact ? ' SeaTunnel-exact.' : ` Not SeaTunnel-exact. ${reasons.join(' ')}`;
  const sign = passed ? results.paint('green', '✓') : results.paint('red', '✗');
  results.line(
    `${sign} ${inert(path)}: ${found.join(', ') || 'no problems'}.${job && opened.kind === 'seatunnel' && errors === 0 ? inert(exactness) : ''}`,
  );
}

export const command = jobCommand('check', 'offline')
  .description('Report the errors and warnings in jobs.')
  .argument('<job...>', 'Job files, or folders of them.')
  .option('--strict', 'Fail on any warning.')
  .action(async (args: string[], flags: JobFlags) => {
    for (const path of jobPaths(args))
      await checkJob(path, flags).catch((error: unknown) => reportFailure(error, flags, path));
  });
