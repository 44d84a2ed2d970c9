import type { EditorPosition, EditorRange } from '../../../../shared/view/editor-text';
import type { SourceRow } from '../../../../shared/view/source-row';
import type { AnalysedJob } from './analysed-job';

/** The row on the cursor's line, wherever in the line the cursor stands. */
export function rowAt(open: AnalysedJob, position: EditorPosition): SourceRow | undefined {
  const analysis = open.lastGood;
  if (!analysis) return undefined;
  const cursor = analysis.lines.offsetAt(position);
  const lineStart = analysis.lines.offsetAt({ ...position, column: 1 });
  const lineEnd = analysis.lines.offsetAt({ lineNumber: position.lineNumber + 1, column: 1 });
  for (const [from, to] of [
    [cursor, cursor + 1],
    [lineStart, lineEnd],
  ] as const) {
    for (const { name, rows } of analysis.job.sources) {
      const index =
        rows.kind === 'inline' ? rows.items.findIndex(({ start, end }) => start < to && end > from) : -1;
      if (index >= 0) return { source: name, index };
    }
  }
  return undefined;
}

export function rowRange(open: AnalysedJob, { source, index }: SourceRow): EditorRange | undefined {
  const analysis = open.lastGood;
  const rows = analysis?.job.sources.find(({ name }) => name === source)?.rows;
  const item = rows?.kind === 'inline' ? rows.items[index] : undefined;
  return item && analysis?.lines.rangeOf(item);
}
