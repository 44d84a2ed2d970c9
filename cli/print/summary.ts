import type { JobResult, PlayedJob } from '../../electron/engine/reports/job-result';
import { Judge } from '../../electron/engine/checks/expectations';
import { jsonLine, roundedMs } from '../../electron/engine/reports/json-lines';
import { outcomes, type Totals } from '../../shared/run/ack';
import { doubtsOf, runWarningsOf } from '../../shared/run/run-warnings';
import type { RunProgress } from '../../shared/run/progress';
import { missSubject, type Verdict, type AckMiss, describeMiss } from '../../shared/run/verdict';
import { counted, duration, figure } from '../../shared/text/figures';
import { inert } from '../../shared/text/inert';
import { outcomeLooks } from './acks';
import { Table } from './table';
import { notes, printFailure, printRowFailure, results, verdictWord } from './terminal';

const mostExplained = 10;

const totalsText = (totals: Totals): string =>
  outcomes
    .filter((outcome) => outcome === 'stored' || totals[outcome] > 0)
    .map((outcome) => results.paint(outcomeLooks[outcome].style, `${figure(totals[outcome])} ${outcome}`))
    .join(', ');

/** Prints why rows went wrong, why the run ended early and why checks failed. Rows with one error code share a next step. */
export function printCauses({ job, ledger, progress, verdict, expect }: PlayedJob): void {
  const { isExpected } = new Judge(expect);
  const advised = new Set<string>();
  const wanted = Math.min(verdict.unexpectedRows, mostExplained);
  let explained = 0;
  for (const ack of wanted > 0 ? ledger.acks() : []) {
    if (!ack.error || isExpected(ack)) continue;
    // After a kill this is said of every remaining row.
    if (ack.error.code === 'interrupted' && advised.has('interrupted')) break;
    const next = advised.has(ack.error.code) ? undefined : ack.error.next;
    printRowFailure(job, ledger.header.sinks.length > 1 ? ack.sink : undefined, ack.row, {
      ...ack.error,
      next,
    });
    advised.add(ack.error.code);
    if (++explained === wanted) break;
  }
  const others = verdict.unexpectedRows - explained;
  if (others > 0) notes.line(`… and ${counted(others, 'more row')}; --json and --report give every cause.`);
  if (progress.failure && !advised.has(progress.failure.code)) printFailure(progress.failure, job);
  for (const { failure } of verdict.checks) if (failure) printFailure(failure, job);
}

function printMisses({ misses, missCount }: Verdict): void {
  if (missCount === 0) return;
  const ofAcks = misses.filter((miss): miss is AckMiss => !('kind' in miss));
  const ofStreams = misses.filter((miss) => 'kind' in miss);
  if (ofAcks.length > 0)
    new Table([{ title: 'missed' }, { title: 'expected' }, { title: 'actual' }]).print(
      ofAcks.map((miss) => [
        { text: missSubject(miss) },
        { text: String(miss.expected), style: 'green' },
        { text: String(miss.actual ?? 'none'), style: 'red' },
      ]),
    );
  for (const miss of ofStreams) results.line(`  ${results.paint('red', '✗')} ${inert(describeMiss(miss))}`);
  if (missCount > misses.length) results.line(`  … and ${figure(missCount - misses.length)} more`);
  results.line();
}

export function printSummary({ progress, verdict }: PlayedJob): void {
  const { totals, elapsedMs, latency, ending, keptRows = 0 } = progress;
  printMisses(verdict);
  const word = ending === 'stopped' ? results.paint('yellow', '■ Stopped') : verdictWord(verdict.passed);
  const sent = totals.stored + totals.duplicate - keptRows;
  const timing = [
    `in ${duration(elapsedMs)}`,
    sent >= 1000 && `${figure((1000 * sent) / elapsedMs)} rows/s`,
    latency && `p50 ${duration(latency.p50)}`,
    latency && sent >= 100 && `p99 ${duration(latency.p99)}`,
  ];
  results.line(`${word}  ${totalsText(totals)}  ${results.paint('dim', timing.filter(Boolean).join(', '))}`);
  if (verdict.missCount > 0) results.line(`  ${counted(verdict.missCount, 'expectation')} missed.`);
  else if (verdict.passed && verdict.expectations > 0)
    results.line(`  ${counted(verdict.expectations, 'expectation')} met.`);
  const doubts = doubtsOf(progress);
  const sentences = [...runWarningsOf(progress), ...verdict.checks.flatMap((check) => check.sentences ?? [])];
  for (const sentence of sentences)
    results.line(`  ${results.paint(doubts.includes(sentence) ? 'yellow' : undefined, inert(sentence))}`);
}

/** The one summary of several jobs. `asked` is more than were played when the run was interrupted. */
export function printTotal(played: readonly JobResult[], asked: number, json: boolean): void {
  const runs = played.flatMap((result) => ('progress' in result ? result.progress : []));
  const sum = (pick: (run: RunProgress) => number): number =>
    runs.reduce((total, run) => total + pick(run), 0);
  const totals = Object.fromEntries(outcomes.map((key) => [key, sum((run) => run.totals[key])])) as Totals;
  const elapsedMs = roundedMs(sum((run) => run.elapsedMs));
  const failedJobs = played
    .filter((result) => !('verdict' in result && result.verdict.passed))
    .map(({ job }) => job);
  const passedJobs = played.length - failedJobs.length;
  const passed = passedJobs === asked;
  if (json)
    return results.write(
      jsonLine({ type: 'total', ...totals, elapsedMs, passed, jobs: asked, passedJobs, failedJobs }),
    );
  results.line(
    `${verdictWord(passed)}  ${figure(passedJobs)} of ${counted(asked, 'job')} passed: ${totalsText(totals)}`,
  );
  for (const job of failedJobs) results.line(`  ${results.paint('red', '✗')} ${inert(job)}`);
}
