import type { Failure } from '../run/failure';
import type { ServerFacts } from '../run/target';

export interface Binding {
  readonly stream: string;
  readonly pattern: string;
}

export interface NearPattern extends Binding {
  /** The tokens that differ, counted from 0. */
  readonly subjectTokens: readonly number[];
  readonly patternTokens: readonly number[];
  /** The same in a sentence. */
  readonly difference: string;
}

/** What helps with a subject that no stream takes. */
export interface Remedy {
  readonly nearest: readonly NearPattern[];
  /** A stream that would take it, and overlaps no other. */
  readonly newStream: Binding;
  /** The `nats stream add` for that stream. */
  readonly command: string;
}

/** Where a subject lands. It is `unknown` when the server would not list its streams. */
export type Landing =
  | ({ readonly status: 'bound'; readonly duplicateWindowMs: number } & Binding)
  | { readonly status: 'unbound' | 'unknown' };

export type SubjectBinding = Landing & {
  readonly sink: string;
  readonly subject: string;
  /** 0 for a subject that only dead letters go to. */
  readonly rows: number;
  readonly firstRow?: number;
};

export interface BindingWarning extends Failure {
  readonly stream?: string;
}

export interface BindingSummary extends Readonly<Record<Landing['status'], number>> {
  readonly servers: readonly ServerFacts[];
  readonly rows: number;
  /** Rows that have no message, and so no subject. */
  readonly badRows: number;
  readonly warnings: readonly BindingWarning[];
  /** Why some server's streams could not be listed. */
  readonly failure?: Failure;
}
