import { ackLine } from '../../electron/engine/reports/json-lines';
import type { Ack, Outcome } from '../../shared/run/ack';
import { duration } from '../../shared/text/figures';
import type { OutputFlags } from '../flags';
import { Table, type Cell } from './table';
import { results, type Style } from './terminal';

export const outcomeLooks: Record<Outcome, { readonly sign: string; readonly style: Style }> = {
  stored: { sign: '✓', style: 'green' },
  duplicate: { sign: '=', style: 'cyan' },
  failed: { sign: '✗', style: 'red' },
  unknown: { sign: '?', style: 'yellow' },
  unsent: { sign: '-', style: 'dim' },
};

/** A terminal draws lines far slower than a server acks them, and nobody reads a million. */
const mostOnTerminal = 200;

function noteOf({ error, deadLetter, attempts }: Ack): string {
  return [
    error?.code,
    deadLetter && `dead letter ${deadLetter.stream} #${deadLetter.seq}`,
    attempts && `${attempts} attempts`,
  ]
    .filter(Boolean)
    .join(', ');
}

function ackTable(withSink: boolean): (acks: readonly Ack[]) => void {
  const table = new Table([
    { title: 'row', alignRight: true },
    // Wide enough for every outcome, so that the columns stay put.
    { title: 'outcome    ' },
    { title: 'subject' },
    { title: 'id' },
    { title: 'stream' },
    { title: 'seq', alignRight: true },
    { title: 'latency', alignRight: true },
  ]);
  const cellsOf = (ack: Ack): Cell[] => {
    const { sign, style } = outcomeLooks[ack.outcome];
    return [
      { text: withSink ? `${ack.sink} ${ack.row}` : String(ack.row) },
      { text: `${sign} ${ack.outcome}`, style },
      { text: ack.subject ?? '-' },
      { text: ack.id ?? '-' },
      { text: ack.stream ?? '-' },
      { text: String(ack.seq ?? '-') },
      { text: ack.latencyMs === undefined ? '-' : duration(ack.latencyMs), style: 'dim' },
      { text: noteOf(ack), style },
    ];
  };
  let room = results.isTerminal ? mostOnTerminal : Infinity;
  return (acks) => {
    if (room < 0) return;
    table.print(acks.slice(0, room).map(cellsOf));
    room -= acks.length;
    if (room < 0) results.line(results.paint('dim', '  … a pipe, --json or --report gets every row'));
  };
}

/** Prints acks as the flags ask, or with --quiet is undefined. */
export function ackPrinter(
  job: string,
  sinks: number,
  flags: OutputFlags,
): ((acks: readonly Ack[]) => void) | undefined {
  if (flags.quiet) return undefined;
  return flags.json
    ? (acks) => results.write(acks.map((ack) => ackLine(job, ack)).join(''))
    : ackTable(sinks > 1);
}
