import type { Failure } from '../run/failure';
import { figure } from '../text/figures';

const readBackResults = ['matched', 'gone', 'rewritten', 'mismatched'] as const;

type ReadBackResult = (typeof readBackResults)[number];

/** An acked sequence that does not hold exactly what was sent. Only `mismatched` counts against the run. */
export interface Finding {
  readonly result: Exclude<ReadBackResult, 'matched'>;
  readonly sink: string;
  readonly row: number;
  readonly stream: string;
  readonly seq: number;
  readonly message: string;
}

export interface Verification extends Readonly<Record<ReadBackResult, number>> {
  /** Every acked sequence was read, and none is a mismatch. */
  readonly passed: boolean;
  /** The first hundred of each result, mismatches first. */
  readonly findings: readonly Finding[];
  /** What kept it from reading them all. */
  readonly failure?: Failure;
}

export function describeVerification(verification: Verification): string {
  return readBackResults
    .filter((result) => result === 'matched' || verification[result] > 0)
    .map((result) => `${figure(verification[result])} ${result}`)
    .join(', ');
}

export function describeFinding({ row, stream, seq, result, message }: Finding): string {
  return `Row ${row}, ${stream} #${seq}, ${result}: ${message}`;
}
