import type { Outcome } from './ack';

/** One thing that `bench.expect` asked for and the run did not show. */
export interface Miss {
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

export interface Verdict {
  /** The run finished, every expectation and each key's order held, and no row failed or is unknown unless expected to. */
  readonly passed: boolean;
  /** How many expectations the job states. */
  readonly expectations: number;
  /** The first hundred. */
  readonly misses: readonly Miss[];
  readonly missCount: number;
  /** Failed and unknown rows that no expectation names. */
  readonly unexpectedRows: number;
}

/** What a miss is about, such as "stored rows" or "row 4 outcome". */
export function missSubject({ key, sink, row }: Miss): string {
  if (row === undefined) return key === 'stream' ? key : `${key} rows`;
  return [sink, `row ${row}`, key !== 'row' && key].filter(Boolean).join(' ');
}

export function describeMiss(miss: Miss): string {
  return `${missSubject(miss)}: expected ${miss.expected}, actual ${miss.actual ?? 'none'}`;
}
