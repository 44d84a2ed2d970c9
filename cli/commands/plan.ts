import { plannedRows, type PlannedRow } from '../../electron/engine/run/planned-rows';
import { jsonLine } from '../../electron/engine/reports/json-lines';
import type { Job } from '../../shared/job/job';
import { failureOf } from '../../shared/run/failure';
import { counted } from '../../shared/text/figures';
import { exitCodes, raiseExitCode } from '../exit-code';
import { jobCommand, type JobFlags } from '../flags';
import { watchForInterruption } from '../interruption';
import { runnableJob } from '../job-argument';
import { messageJson, messageText } from '../print/message';
import { printFailure, printRowFailure, printWarning, results } from '../print/terminal';

function asJson(job: string, { sink, outgoing }: PlannedRow, { codec }: Job): string {
  const { row, sourceRow, message, diverted } = outgoing;
  if (!message) {
    const { failure, intendedSubject } = outgoing;
    return jsonLine({
      type: 'error',
      row,
      sourceRow,
      subject: intendedSubject ?? null,
      error: failure,
      job,
      sink,
    });
  }
  return jsonLine({ type: 'message', row, sourceRow, ...messageJson(message, codec), diverted, job, sink });
}

function asText({ sink, outgoing: { row, message } }: PlannedRow, { sinks, codec }: Job): string {
  return message ? messageText(`${sinks.length > 1 ? `${sink} ` : ''}row ${row}`, message, codec) : '';
}

async function plan(path: string, flags: JobFlags): Promise<void> {
  const job = runnableJob(path, flags);
  const signal = watchForInterruption();
  const withSink = job.sinks.length > 1;
  const stopsAtBadRow = job.bench.onError === 'stop' && job.bench.dlq === undefined;
  const counts = { messages: 0, badRows: 0 };
  try {
    for await (const batch of plannedRows(job)) {
      const stop = stopsAtBadRow ? batch.findIndex(({ isUnexpected }) => isUnexpected) : -1;
      const rows = stop < 0 ? batch : batch.slice(0, stop + 1);
      if (!flags.quiet)
        results.write(rows.map((row) => (flags.json ? asJson(path, row, job) : asText(row, job))).join(''));
      for (const { sink, outgoing, isUnexpected } of rows) {
        counts[outgoing.failure ? 'badRows' : 'messages']++;
        if (outgoing.failure)
          printRowFailure(path, withSink ? sink : undefined, outgoing.row, outgoing.failure);
        if (outgoing.diverted && !flags.quiet) printWarning(outgoing.diverted.message);
        if (isUnexpected) raiseExitCode(exitCodes.failed);
      }
      if (results.isBackedUp) await results.drained();
      if (stop >= 0 || signal.aborted) break;
    }
  } catch (error) {
    // Rows that cannot be read further end a run in the same way as a bad row does.
    printFailure(failureOf(error), path);
    if (flags.json) results.write(jsonLine({ type: 'error', error: failureOf(error), job: path }));
    raiseExitCode(exitCodes.failed);
  }
  const bad = counts.badRows > 0 ? `, ${counted(counts.badRows, 'bad row')}` : '';
  if (!flags.json) results.line(`${counted(counts.messages, 'message')}${bad}. Nothing was sent.`);
  else if (flags.quiet) results.write(jsonLine({ type: 'summary', ...counts, job: path }));
}

export const command = jobCommand('plan', 'offline')
  .description('Print the messages that a run would send.')
  .argument('<job>', 'A job file.')
  .action(plan);
