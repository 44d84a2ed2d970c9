import { counted } from '../text/figures';
import type { DrillCounts, RunProgress } from './progress';

/** What the order check, a resume and the lost-ack drill have to report, as sentences. */
export function findingsOf({ order, drill, keptRows }: RunProgress): string[] {
  const findings = (order?.examples ?? []).map(
    ({ key, row, stream, seq, afterSeq }) =>
      `Key ${key}: row ${row} is ${stream} #${seq}, ahead of an earlier row at #${afterSeq}.`,
  );
  if (order?.keysOutOfOrder === 0) findings.push("Every key's rows were stored in row order.");
  else if (order) findings.push(`${counted(order.keysOutOfOrder, 'key')} stored out of row order.`);
  if (keptRows) findings.push(`Resumed after ${counted(keptRows, 'settled row')}.`);
  if (drill) {
    const told = ({ droppedAcks, storedTwice }: DrillCounts): string =>
      `${counted(droppedAcks, 'ack')} dropped, ${counted(storedTwice, 'row')} stored twice.`;
    const sinks = Object.entries(drill.sinks);
    findings.push(`Lost-ack drill: ${told(drill)}`);
    if (sinks.length > 1) findings.push(...sinks.map(([sink, counts]) => `  ${sink}: ${told(counts)}`));
  }
  return findings;
}
