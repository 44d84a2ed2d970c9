// Reading a job of thousands of rows takes too long to do at each key. Most of its rows are as they were when it was
// last read, so a text without those gives the problems of the rest at once.
import type { Diagnostic } from '../text/diagnostic';
import { applyEdits } from '../text/range';
import { differenceOf } from './editor-text';
import { firstOver } from './row-numbers';

/** What is kept of the last text that was read in full. */
export interface ReadText {
  readonly text: string;
  /** For each list of rows, in the order of the text: where each row starts. */
  readonly rowStarts: readonly Uint32Array[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface Abridged {
  readonly text: string;
  /** Takes the diagnostics of the short text, and gives those of the whole, with the earlier ones of the rows left out. */
  restore(diagnostics: readonly Diagnostic[]): Diagnostic[];
}

export function abridge(before: ReadText, text: string): Abridged {
  const edit = differenceOf(before.text, text);
  const shift = (offset: number): number =>
    offset < edit.start ? offset : offset + text.length - before.text.length;
  const cuts = before.rowStarts
    .flatMap((starts, list) => {
      const nextList = before.rowStarts[list + 1]?.[0] ?? Infinity;
      // The first and the last row stay, and so do those that the edit touches.
      const last = starts.length - 1;
      const runs = [
        [1, Math.min(last, firstOver(starts, edit.start - 1) - 1)],
        [Math.max(1, firstOver(starts, edit.end)), last],
      ] as const;
      return runs
        .filter(([from, to]) => from < to)
        .map(([from, to]) => ({ start: starts[from] ?? 0, end: starts[to] ?? 0, rows: to - from, nextList }));
    })
    .sort((a, b) => a.start - b.start);
  const restored = (offset: number): number =>
    cuts.reduce((at, { start, end }) => (at >= shift(start) ? at + end - start : at), offset);
  const placed = (found: Diagnostic): Diagnostic => {
    const start = restored(found.start);
    const rowsBefore = cuts.reduce(
      (sum, cut) => sum + (shift(cut.end) <= start && start < shift(cut.nextList) ? cut.rows : 0),
      0,
    );
    const message = found.message.replace(
      /^Row (\d+)/,
      (_, row: string) => `Row ${Number(row) + rowsBefore}`,
    );
    return { ...found, message, start, end: restored(found.end - 1) + 1, fixes: undefined };
  };

  return {
    text: applyEdits(
      text,
      cuts.map(({ start, end }) => ({ start: shift(start), end: shift(start) + end - start, text: '' })),
    ),
    restore: (diagnostics) => [
      ...diagnostics.map(placed),
      ...before.diagnostics
        .filter((found) => cuts.some(({ start, end }) => found.start >= start && found.end <= end))
        .map((found) => ({ ...found, start: shift(found.start), end: shift(found.end), fixes: undefined })),
    ],
  };
}
