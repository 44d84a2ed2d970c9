import { stringify } from 'lossless-json';
import type { Ack } from '../../../shared/run/ack';
import type { Miss } from '../../../shared/run/verdict';
import { parseExactly } from '../../../shared/streams/golden';
import { unicodeEscape } from '../../../shared/text/unicode-escape';
import type { JobResult } from './job-result';

/** Escapes the control characters that JSON may leave raw and a terminal obeys. */
export function inertJson(json: string): string {
  return json.replace(/[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, unicodeEscape);
}

export const jsonLine = (object: object): string => `${inertJson(JSON.stringify(object))}\n`;

export const roundedMs = (milliseconds: number): number => Math.round(milliseconds * 1000) / 1000;

export function ackLine(job: string, ack: Ack): string {
  const { sink, row, subject, id, outcome, stream, seq, latencyMs, attempts, error, deadLetter } = ack;
  return jsonLine({
    type: 'ack',
    row,
    sourceRow: ack.sourceRow,
    subject,
    id,
    outcome,
    stream,
    domain: ack.domain,
    seq,
    duplicate: seq === undefined ? undefined : outcome === 'duplicate',
    latencyMs: latencyMs === undefined ? undefined : roundedMs(latencyMs),
    attempts,
    mayBeStoredTwice: ack.mayBeStoredTwice,
    error,
    deadLetter,
    job,
    sink,
  });
}

/** A stream's expected and actual values go in as the JSON that they are, so that no digit is lost. */
function missLine(miss: Miss, job: string): string {
  if (!('kind' in miss)) return jsonLine({ type: 'miss', ...miss, job });
  const valueOf = (json: string | null): unknown => {
    try {
      return json && parseExactly(json);
    } catch {
      // It was cut short, or a secret in it was masked.
      return json;
    }
  };
  return `${inertJson(stringify({ type: 'miss', ...miss, expected: valueOf(miss.expected), actual: valueOf(miss.actual), job }) ?? '')}\n`;
}

/** What follows a job's acks: its misses and its summary, or why it did not run. */
export function closingLines(result: JobResult): string {
  const { job } = result;
  if ('failure' in result) return jsonLine({ type: 'error', error: result.failure, job });
  const { id, totals, elapsedMs, ending, failure, latency, drill } = result.progress;
  const { passed, misses, missCount, checks } = result.verdict;
  const { sinks } = result.ledger.header;
  const summary = jsonLine({
    type: 'summary',
    ...totals,
    elapsedMs: roundedMs(elapsedMs),
    passed,
    misses: missCount,
    ending,
    error: failure,
    latencyMs: latency && {
      p50: roundedMs(latency.p50),
      p95: roundedMs(latency.p95),
      p99: roundedMs(latency.p99),
    },
    drill,
    mayBeStoredTwice: result.progress.mayBeStoredTwice,
    hasUnreadRows: result.progress.hasUnreadRows,
    unchecked: result.progress.unchecked?.length ? result.progress.unchecked : undefined,
    ...Object.fromEntries(
      checks.map((check) => [check.name, check.summary ?? (check.failure && { error: check.failure })]),
    ),
    run: id,
    job,
    sink: sinks.length === 1 ? sinks[0] : null,
  });
  return [
    ...misses.map((miss) => missLine(miss, job)),
    ...checks.flatMap(({ name, lines = [] }) => lines.map((line) => jsonLine({ type: name, ...line, job }))),
    summary,
  ].join('');
}

export function* jsonLinesReport(results: readonly JobResult[]): Iterable<string> {
  for (const result of results) {
    if ('ledger' in result) for (const ack of result.ledger.acks()) yield ackLine(result.job, ack);
    yield closingLines(result);
  }
}
