import {
  block,
  word,
  type PlainEntry,
  type PlainObject,
  type PlainValue,
} from '../../../shared/hocon/write/plain';
import type { Expectations, RowExpectation } from '../../../shared/job/bench';
import type { Ack } from '../../../shared/run/ack';
import { FailureError } from '../../../shared/run/failure';
import { counted } from '../../../shared/text/figures';
import type { Ledger } from '../ledger/ledger';
import { Slices } from '../system/slices';

/** A run of up to this many rows is written row by row. Of a longer one, this many that were not stored. */
const mostRowsWritten = 50;

function incomplete(reason: string): FailureError {
  return new FailureError({
    code: 'run-incomplete',
    message: `This run cannot become the job's expectations, because ${reason}.`,
    next: 'Publish the whole job again, with on_error = continue if some rows are meant to fail.',
  });
}

async function eachAck(ledger: Ledger, visit: (ack: Ack) => void): Promise<void> {
  const slices = new Slices();
  for (const ack of ledger.acks()) {
    visit(ack);
    if (slices.isOver()) await slices.next();
  }
}

export async function refuseEarlierDuplicates(ledger: Ledger): Promise<void> {
  const unexplained = new Map<string | undefined, Set<number | undefined>>();
  await eachAck(ledger, ({ outcome, stream, seq }) => {
    if (outcome === 'duplicate') unexplained.set(stream, (unexplained.get(stream) ?? new Set()).add(seq));
  });
  // A row that was sent twice is a duplicate of its own first attempt.
  await eachAck(ledger, ({ outcome, stream, seq, attempts }) => {
    if (outcome === 'stored' || attempts) unexplained.get(stream)?.delete(seq);
  });
  const count = [...unexplained.values()].reduce((sum, { size }) => sum + size, 0);
  if (count === 0) return;
  throw new FailureError({
    code: 'earlier-duplicates',
    message: `An earlier run had already stored ${counted(count, 'id')} of this one, so a clean server would answer differently.`,
    next: 'Reset the sandbox and replay, then save that run.',
  });
}

/**
 * What `bench.expect` must say for this run to pass again on a clean server. Throws `run-incomplete` when some row has
 * no verdict, and `earlier-duplicates` when a clean replay is needed first.
 */
export async function expectationsOf(ledger: Ledger): Promise<Expectations> {
  const { id, sinks, end } = ledger.header;
  const { stored, duplicate, failed, unknown, unsent } = ledger.totals();
  if (unsent > 0) throw incomplete(`it left ${counted(unsent, 'row')} unsent`);
  if (unknown > 0) throw incomplete(`it has no verdict on ${counted(unknown, 'row')}`);
  if (duplicate > 0) await refuseEarlierDuplicates(ledger);

  const isShort = stored + duplicate + failed <= mostRowsWritten;
  const streams = new Set<string>();
  const written: Ack[] = [];
  let isWhole = end?.ending === 'finished';
  await eachAck(ledger, (ack) => {
    if (ack.stream !== undefined) streams.add(ack.stream);
    if ((isShort || ack.outcome !== 'stored') && written.length < mostRowsWritten) written.push(ack);
    // Stopping at a failed last row left nothing out.
    isWhole ||= end?.ending === 'bad-row' && ack.error !== undefined && ack.error.code === end.failure?.code;
  });
  if (!isWhole) throw incomplete('it did not finish');

  const stream = streams.size === 1 ? [...streams][0] : undefined;
  const rowOf = (ack: Ack): RowExpectation => ({
    row: ack.row,
    sink: sinks.length > 1 ? ack.sink : undefined,
    outcome: ack.outcome,
    stream: stream === undefined ? ack.stream : undefined,
    // A subject that holds the run's id differs each time.
    subject: ack.subject === null || ack.subject.includes(id) ? undefined : ack.subject,
    error: ack.error?.code,
  });
  return { totals: { stored, duplicate, failed }, stream, rows: written.map(rowOf) };
}

function entriesOf(values: Readonly<Record<string, string | number | undefined>>): PlainEntry[] {
  return Object.entries(values).flatMap(([key, value]): PlainEntry[] => {
    if (value === undefined) return [];
    if (typeof value === 'number') return [[key, { kind: 'number', text: String(value) }]];
    return [[key, key === 'subject' ? value : word(value)]];
  });
}

/** The value to write at `bench.expect`. */
export function expectBlock({ totals, stream, rows }: Expectations): PlainObject {
  const items = rows.map((row): PlainValue => ({ kind: 'object', entries: entriesOf({ ...row }) }));
  const listed: PlainEntry[] = items.length > 0 ? [['rows', { kind: 'list', items, block: true }]] : [];
  return block(...entriesOf({ ...totals, stream }), ...listed);
}
