import type { Range, TextEdit } from './range';

export interface QuickFix {
  readonly title: string;
  readonly edits: readonly TextEdit[];
}

/** A finding about a file. A fault inside an included file is placed on the `include` that brought it in. */
export interface Diagnostic extends Range {
  /** A note only informs, so `--strict` lets it pass. */
  readonly severity: 'error' | 'warning' | 'note';
  /** Stable and kebab-case, such as `unknown-option`. */
  readonly code: string;
  readonly message: string;
  /** Set when it is about a fixture that the job does not name, and so has no place in the job's text. */
  readonly fixture?: string;
  readonly fixes?: readonly QuickFix[];
}

export function isError({ severity }: Pick<Diagnostic, 'severity'>): boolean {
  return severity === 'error';
}
