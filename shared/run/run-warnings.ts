import { counted } from '../text/figures';
import type { DrillCounts, RunProgress } from './progress';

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

/** What a resume and the lost-ack drill have to report, as sentences. */
export function runWarningsOf(progress: RunProgress): string[] {
  const { drill, keptRows } = progress;
  const warnings = keptRows ? [`Resumed after ${counted(keptRows, 'settled row')}.`] : [];
  warnings.push(...doubtsOf(progress));
  if (progress.hasUnreadRows)
    warnings.push(
      'More rows were not sent than are counted, since the transforms did not reach the end of the source.',
    );
  if (drill) {
    const told = ({ droppedAcks, storedTwice }: DrillCounts): string =>
      `${counted(droppedAcks, 'ack')} dropped, ${counted(storedTwice, 'row')} stored twice.`;
    const sinks = Object.entries(drill.sinks);
    warnings.push(`Lost-ack drill: ${told(drill)}`);
    if (sinks.length > 1) warnings.push(...sinks.map(([sink, counts]) => `  ${sink}: ${told(counts)}`));
  }
  return warnings;
}
