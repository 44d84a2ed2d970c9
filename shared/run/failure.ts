/** Why something did not work, as plain data that can cross a thread, a process or a report. */
export interface Failure {
  /** Stable and kebab-case, such as `no-stream`. docs/errors.md lists them. */
  readonly code: string;
  /** One sentence that names the cause, with the row, field or subject. */
  readonly message: string;
  /** What to do about it. */
  readonly next?: string;
}

export class FailureError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

export function failureOf(error: unknown): Failure {
  if (error instanceof FailureError) return error.failure;
  return { code: 'unexpected', message: error instanceof Error ? error.message : String(error) };
}
