import type { Failure } from './failure';

export const outcomes = ['stored', 'duplicate', 'failed', 'unknown', 'unsent'] as const;

export type Outcome = (typeof outcomes)[number];

export type Totals = Readonly<Record<Outcome, number>>;

export const rowsIn = (totals: Totals): number => outcomes.reduce((sum, outcome) => sum + totals[outcome], 0);

/** The rows that were sent or failed. */
export const triedIn = (totals: Totals): number => rowsIn(totals) - totals.unsent;

/** Where an ack says that a message is. */
export interface StoredAt {
  readonly stream: string;
  readonly domain?: string;
  readonly seq: number;
}

/** What became of one row. */
export interface Ack {
  readonly sink: string;
  readonly row: number;
  /** Behind transforms: the number of the source's row that it was made from. */
  readonly sourceRow?: number;
  /** Null when the row never became a message, or a halted run did not read that far. */
  readonly subject: string | null;
  /** The id that the server saw, whether it came from the id field or from the row's headers. */
  readonly id: string | null;
  readonly outcome: Outcome;
  readonly stream?: string;
  /** The JetStream domain of the server that stored it, if that has one. */
  readonly domain?: string;
  readonly seq?: number;
  readonly latencyMs?: number;
  /** Present when a confirmed row was sent more than once. */
  readonly attempts?: number;
  /** An unconfirmed attempt may have stored the row too, and no id kept the stream from storing it again. */
  readonly mayBeStoredTwice?: true;
  readonly error?: Failure;
  readonly deadLetter?: StoredAt & { readonly subject: string };
}

export interface AckFilter {
  /** Empty for all. */
  readonly outcomes: readonly Outcome[];
  /** Sought in the subject, id, stream and error code. Empty for all. */
  readonly search: string;
}

export const everyAck: AckFilter = { outcomes: [], search: '' };

export function isEveryAck({ outcomes: chosen, search }: AckFilter): boolean {
  return chosen.length === 0 && search === '';
}

/** For a duplicate: the row of the same run that stored its sequence. There is none when an earlier run did. */
export interface FirstUse {
  readonly sink: string;
  readonly row: number;
  readonly samePayload: boolean;
}

/** The rows of a run that a resend is for: those with an outcome, or some of one sink's by their numbers. */
export type ResentRows = 'failed' | 'unknown' | { readonly sink: string; readonly rows: readonly number[] };
