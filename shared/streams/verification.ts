import type { Failure } from '../run/failure';
import { counted, figure } from '../text/figures';

const readBackResults = ['matched', 'gone', 'rewritten', 'mismatched', 'unseen'] as const;

export type ReadBackCounts = Readonly<Record<ReadBackResult, number>>;

type ReadBackResult = (typeof readBackResults)[number];

/** An acked sequence that was not seen to hold exactly what was sent. `mismatched` and `unseen` count against the run. */
export interface Discrepancy {
  readonly result: Exclude<ReadBackResult, 'matched'>;
  readonly sink: string;
  readonly row: number;
  readonly stream: string;
  readonly domain?: string;
  readonly seq: number;
  readonly message: string;
}

export interface Verification extends ReadBackCounts {
  /** Every acked sequence was asked for, and `verificationFailure` finds no fault. */
  readonly passed: boolean;
  /** The first hundred of each result, those that fail first. */
  readonly discrepancies: readonly Discrepancy[];
  /** What kept it from reading them all. */
  readonly failure?: Failure;
}

const comparedIn = ({ matched, rewritten, mismatched }: ReadBackCounts): number =>
  matched + rewritten + mismatched;

export function describeVerification(counts: ReadBackCounts): string {
  return readBackResults
    .filter((result) => result === 'matched' || counts[result] > 0)
    .map((result) => `${figure(counts[result])} ${result}`)
    .join(', ');
}

/** The first thing to say of a verification, ahead of its counts. */
export function headlineOf(verification: Verification): string {
  if (comparedIn(verification) === 0 && (verification.unseen > 0 || !verification.failure))
    return 'Nothing was compared';
  if (verification.failure) return 'Not finished';
  if (verification.mismatched > 0) return 'The stream differs';
  return verification.unseen > 0 ? 'Not all could be seen' : 'No mismatch';
}

/** Why these counts do not pass. A run without a single ack has claimed nothing, and so has nothing to fail on. */
export function verificationFailure(counts: ReadBackCounts): Failure | undefined {
  if (counts.mismatched > 0)
    return {
      code: 'verify-mismatch',
      message: `The stream differs from what was sent at ${counted(counts.mismatched, 'acked sequence')}.`,
      next: 'See whether the stream was made again.',
    };
  if (counts.unseen > 0)
    return {
      code: 'verify-unseen',
      message: `${counted(counts.unseen, 'acked message')} could not be read back from the stream that acked.`,
      next: "Publish as a user of the stream's own account who may use its JetStream API, or do without Verify.",
    };
  if (counts.gone === 0 || comparedIn(counts) > 0) return undefined;
  return {
    code: 'verify-nothing',
    message: 'Every acked message was gone before it could be read back.',
    next: 'Verify on a stream that keeps its messages, or while its consumers are stopped.',
  };
}

export function describeDiscrepancy({ row, stream, seq, result, message }: Discrepancy): string {
  return `Row ${row}, ${stream} #${seq}, ${result}: ${message}`;
}
