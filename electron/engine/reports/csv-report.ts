import { type Ack, rowsIn } from '../../../shared/run/ack';
import { inert } from '../../../shared/text/inert';
import { type JobResult, verdictWordOf, causeOf } from './job-result';
import { roundedMs } from './json-lines';

type Cell = string | number | boolean | null | undefined;

const columns: Record<string, (ack: Partial<Ack>) => Cell> = {
  sink: (ack) => ack.sink,
  row: (ack) => ack.row,
  subject: (ack) => ack.subject,
  id: (ack) => ack.id,
  outcome: (ack) => ack.outcome,
  stream: (ack) => ack.stream,
  seq: (ack) => ack.seq,
  duplicate: (ack) => (ack.seq === undefined ? undefined : ack.outcome === 'duplicate'),
  latency_ms: (ack) => ack.latencyMs && roundedMs(ack.latencyMs),
  error: (ack) => ack.error?.code,
  message: (ack) => ack.error?.message,
  dead_letter_stream: (ack) => ack.deadLetter?.stream,
  dead_letter_seq: (ack) => ack.deadLetter?.seq,
};

/** A spreadsheet runs text that starts like a formula, also after a semicolon where that is its separator. */
const formulaStart = /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

function cellText(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = inert(cell).replace(formulaStart, "$1'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

const readers = Object.values(columns);
const record = (cells: readonly Cell[]): string => `${cells.map(cellText).join(',')}\r\n`;

/** Every line gives its job's verdict, and a job's first line gives the cause. A job without rows still has a line. */
export function* csvReport(results: readonly JobResult[]): Iterable<string> {
  // Without the byte-order mark, Excel does not read UTF-8.
  yield `\ufeff${record(['job', ...Object.keys(columns), 'verdict', 'cause'])}`;
  for (const result of results) {
    const verdict = verdictWordOf(result);
    let cause = causeOf(result);
    const acks: Iterable<Partial<Ack>> =
      'failure' in result
        ? [{ error: result.failure }]
        : rowsIn(result.ledger.totals()) > 0
          ? result.ledger.acks()
          : [{}];
    for (const ack of acks) {
      yield record([result.job, ...readers.map((read) => read(ack)), verdict, cause]);
      cause = undefined;
    }
  }
}
