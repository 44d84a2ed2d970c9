import { counted } from '../text/figures';
import type { Failure } from './failure';
import type { DrillCounts, RunProgress } from './progress';

/** Every row may be stored, and still a reader of the stream would get some key's rows in the wrong order. */
export function orderFailure({ order }: RunProgress): Failure | undefined {
  if (!order?.keysOutOfOrder) return undefined;
  return {
    code: 'out-of-order',
    message: `${counted(order.keysOutOfOrder, 'key')} stored out of row order.`,
    next: 'A later row was in the stream before this run sent an earlier one. Publish to a clean stream, or under new ids.',
  };
}

/** Says how many rows may be stored twice by sending them again. The count is Infinity when nothing limits it. */
export function resendWarningOf(count: number, areIdsForgotten = false): string | undefined {
  if (count === 0) return undefined;
  const rows = count === Infinity ? 'Any row that has no ack yet' : `Up to ${counted(count, 'row')}`;
  const reason = areIdsForgotten
    ? 'the stream may have forgotten their ids by now'
    : 'they have no ids by which the stream could drop a repeat';
  return `${rows} may be stored twice. The earlier attempt may have stored rows without an ack, and ${reason}.`;
}

/** What a resumed run has to say before it sends anything. */
export function resumeWarnings({ unchecked = [], resendWarning }: RunProgress): string[] {
  return resendWarning === undefined ? [...unchecked] : [...unchecked, resendWarning];
}

/** Why the streams may hold more or fewer rows than the totals say. */
export function doubtsOf({ unchecked = [], mayBeStoredTwice }: RunProgress): string[] {
  if (!mayBeStoredTwice) return [...unchecked];
  const repeats = `Up to ${counted(mayBeStoredTwice, 'row')} may be stored twice, after an attempt that got no ack.`;
  return [...unchecked, repeats];
}

/** What the order check, a resume and the lost-ack drill have to report, as sentences. */
export function runWarningsOf(progress: RunProgress): string[] {
  const { order, drill, keptRows } = progress;
  const findings = (order?.examples ?? []).map(
    ({ key, row, stream, seq, afterSeq }) =>
      `Key ${key}: row ${row} is ${stream} #${seq}, ahead of an earlier row at #${afterSeq}.`,
  );
  if (order) findings.push(orderFailure(progress)?.message ?? "Every key's rows were stored in row order.");
  if (keptRows) findings.push(`Resumed after ${counted(keptRows, 'settled row')}.`);
  findings.push(...doubtsOf(progress));
  if (drill) {
    const told = ({ droppedAcks, storedTwice }: DrillCounts): string =>
      `${counted(droppedAcks, 'ack')} dropped, ${counted(storedTwice, 'row')} stored twice.`;
    const sinks = Object.entries(drill.sinks);
    findings.push(`Lost-ack drill: ${told(drill)}`);
    if (sinks.length > 1) findings.push(...sinks.map(([sink, counts]) => `  ${sink}: ${told(counts)}`));
  }
  return findings;
}
