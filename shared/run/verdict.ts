import { shortened } from '../text/shortened';
import type { Outcome } from './ack';
import type { Failure } from './failure';
import type { RunProgress } from './progress';

/** Something that `bench.expect` asked of the acks, and that they did not show. */
export interface AckMiss {
  /**
   * An outcome for a total, else the part of a row's ack. `row` means that the run has no such row, and `sent` that it
   * has none at all.
   */
  readonly key: Outcome | 'outcome' | 'stream' | 'subject' | 'error' | 'row' | 'sent';
  readonly sink?: string;
  readonly row?: number;
  readonly expected: string | number;
  /** Null when there is none. */
  readonly actual: string | number | null;
}

/** Something that `bench.expect.streams` asked of a stream, and that it did not show. */
export interface StreamMiss {
  readonly key: `streams.${string}`;
  readonly stream: string;
  readonly kind: 'changed' | 'missing' | 'extra' | 'order' | 'count' | 'consumer' | 'lost' | 'unreadable';
  readonly seq?: number;
  /** The place of the expected message among those listed, from 1. */
  readonly message?: number;
  readonly path?: string;
  /** Both are JSON text. Null stands for a field or a message that is not there. */
  readonly expected: string | null;
  readonly actual: string | null;
  /** A sentence, for the kinds that two values cannot explain. */
  readonly reason?: string;
}

export type Miss = AckMiss | StreamMiss;

export interface FieldPair {
  readonly path: string;
  /** Undefined when that message lacks the field. */
  readonly expected?: string;
  readonly actual?: string;
  readonly differs: boolean;
}

/** An expected message beside the one that came, for the window. One side is absent for a missing or an extra message. */
export interface MessagePair extends Pick<StreamMiss, 'stream' | 'kind' | 'seq' | 'message'> {
  readonly fields: readonly FieldPair[];
}

/** How a run compares with some of its job's expectations. */
interface ExpectationCounts {
  /** How many expectations were compared. */
  readonly expectations: number;
  /** The first `mostMissesKept` of the `missCount` misses. */
  readonly misses: readonly Miss[];
  readonly missCount: number;
  /** Failed and unknown rows that no expectation names. */
  readonly unexpectedRows: number;
}

/**
 * What a check found out about one thing, as plain data that is stored with the run. It passes unless it has a
 * failure, a miss or an unexpected row.
 */
export interface CheckResult extends Partial<ExpectationCounts> {
  /** The name of its JUnit case, its key in the JSON summary, and the `type` of its JSON lines. */
  readonly name: string;
  readonly failure?: Failure;
  /** The failure kept the check from finishing. JUnit calls that an error. */
  readonly isUnfinished?: boolean;
  /** What the terminal, JUnit and the window say of it, besides the failure and the misses. */
  readonly sentences?: readonly string[];
  /** Its value in the JSON summary. Without one, a failure is given there as `{ error }`. */
  readonly summary?: object;
  /** The first few messages that differ. */
  readonly pairs?: readonly MessagePair[];
  /** JSON lines to print ahead of the summary. */
  readonly lines?: readonly object[];
}

/** Whether a whole run passed, and why. The counts are the sums over its checks. */
export interface Verdict extends ExpectationCounts {
  /** The run finished, and every check passed. */
  readonly passed: boolean;
  readonly checks: readonly CheckResult[];
}

export const mostMissesKept = 100;

export function verdictOf({ ending }: RunProgress, checks: readonly CheckResult[]): Verdict {
  const sum = (key: Exclude<keyof ExpectationCounts, 'misses'>): number =>
    checks.reduce((total, check) => total + (check[key] ?? 0), 0);
  return {
    passed:
      ending === 'finished' &&
      !checks.some((check) => check.failure || check.missCount || check.unexpectedRows),
    expectations: sum('expectations'),
    misses: checks.flatMap(({ misses = [] }) => misses).slice(0, mostMissesKept),
    missCount: sum('missCount'),
    unexpectedRows: sum('unexpectedRows'),
    checks,
  };
}

/** What a miss is about, such as "stored rows" or "row 4 outcome". */
export function missSubject(miss: Miss): string {
  if ('kind' in miss)
    return [miss.stream, miss.seq !== undefined && `#${miss.seq}`, miss.path].filter(Boolean).join(' ');
  const { key, sink, row } = miss;
  if (row === undefined) return key === 'stream' ? key : `${key} rows`;
  return [sink, `row ${row}`, key !== 'row' && key].filter(Boolean).join(' ');
}

function describeStreamMiss({ kind, message, expected, actual, reason }: StreamMiss): string {
  const shown = (json: string | null): string => (json === null ? 'nothing' : shortened(json, 300));
  if (kind === 'missing') return `message ${message} is missing: ${shown(expected)}`;
  if (kind === 'extra') return `an extra message: ${shown(actual)}`;
  return reason ?? `expected ${shown(expected)}, got ${shown(actual)}`;
}

export function describeMiss(miss: Miss): string {
  if ('kind' in miss) return `${missSubject(miss)}: ${describeStreamMiss(miss)}`;
  return `${missSubject(miss)}: expected ${miss.expected}, actual ${miss.actual ?? 'none'}`;
}

/** A run that the user stopped has not passed, but nothing in it has failed either. */
export function runVerdictWord(
  { ending }: RunProgress,
  verdict: Verdict | undefined,
): 'passed' | 'failed' | 'stopped' {
  return verdict?.passed ? 'passed' : ending === 'stopped' ? 'stopped' : 'failed';
}
