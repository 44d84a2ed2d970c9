import type { Diagnostic } from '../text/diagnostic';
import type { Range } from '../text/range';

export const maxTextBytes = 32 * 2 ** 20;
export const maxNesting = 128;
const maxGrowth = 64 * 2 ** 20;

/** Ends a reading at once: past a limit nothing more is worth reporting. */
export class LimitError extends Error {
  readonly diagnostic: Diagnostic;

  constructor({ start, end }: Range, code: string, message: string) {
    super(message);
    this.diagnostic = { start, end, severity: 'error', code, message };
  }
}

export function checkTextSize(text: string): void {
  // A UTF-16 unit takes one to three bytes, so most texts need no encoding to be judged.
  if (text.length * 3 <= maxTextBytes) return;
  if (text.length <= maxTextBytes && new TextEncoder().encode(text).length <= maxTextBytes) return;
  throw new LimitError(
    { start: 0, end: 0 },
    'job-too-large',
    'The job text is over the limit of 32 MiB. Move its rows to a fixture file.',
  );
}

export function checkNesting(depth: number, at: Range): void {
  if (depth <= maxNesting) return;
  throw new LimitError(
    at,
    'nesting-too-deep',
    `The nesting here is over the limit of ${maxNesting} levels. Flatten the value.`,
  );
}

/** Counts the text that substitutions, variables and includes add to a job. */
export class Growth {
  private total = 0;

  add(size: number, at: Range): void {
    this.total += size;
    if (this.total <= maxGrowth) return;
    throw new LimitError(
      at,
      'growth-too-large',
      'Substitutions and includes grow the job past the limit of 64 MiB. Look for values that repeat each other.',
    );
  }
}
