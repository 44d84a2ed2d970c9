import { gridColumns, listedRow } from '../../../../shared/grid/listed-rows';
import { suppliedRow } from '../../../../shared/grid/supplied-rows';
import type { Source } from '../../../../shared/job/job';
import type { Failure } from '../../../../shared/run/failure';
import type { GridRow, RowQuery, RowPage } from '../../../../shared/view/grid';
import { sinkRowsOf } from '../../../../shared/view/row-numbers';
import type { AnalysedJob } from './analysed-job';
import type { GoodAnalysis } from './analysis';
import { batchCheckOf } from './row-failure';
import type { SentRow } from './sent-rows';

/** Splits ascending indexes into stretches without a gap, each of which takes one read. */
function stretchesOf(indexes: readonly number[]): { first: number; count: number }[] {
  const stretches: { first: number; count: number }[] = [];
  for (const index of indexes) {
    const last = stretches.at(-1);
    if (last && last.first + last.count === index) last.count++;
    else stretches.push({ first: index, count: 1 });
  }
  return stretches;
}

async function suppliedRows(
  open: AnalysedJob,
  analysis: GoodAnalysis,
  source: Source,
  indexes: readonly number[],
): Promise<GridRow[]> {
  const check = batchCheckOf(analysis, source);
  const rows: GridRow[] = [];
  for (const { first, count } of source.hasWholeSchema ? stretchesOf(indexes) : []) {
    const read = await open.pages.read(source, analysis.context, first, count);
    const problems = new Map<number, Failure>();
    for (const piece of check(read, first)) {
      for (const problem of piece) problems.set(problem.index, problem);
      // Each further row might take as long. The scan comes to them in the background.
      if (piece.some(({ code }) => code === 'pattern-too-slow')) break;
    }
    rows.push(
      ...read.map((row, at) =>
        suppliedRow(row, source.fields, analysis.loaded.secrets, problems.get(first + at)),
      ),
    );
  }
  return rows;
}

/** The page without its acks, and for each row the number under which to look for one. */
export async function rowPage(
  open: AnalysedJob,
  query: RowQuery,
): Promise<{ page: RowPage; sent: (SentRow | undefined)[] } | undefined> {
  const analysis = open.lastGood;
  const source = analysis?.job.sources.find(({ name }) => name === query.source);
  if (!analysis || !source) return undefined;
  const { input, loaded, outline } = analysis;
  const total = outline.sources.find(({ name }) => name === source.name)?.rowCount ?? 0;
  const indexes = query.indexes.filter((index) => index < total);
  const columns = gridColumns(loaded, source);
  const listed = source.rows.kind === 'inline' ? source.rows.items : undefined;
  const rows =
    listed && loaded.kind === 'seatunnel'
      ? indexes
          .flatMap((index) => listed[index] ?? [])
          .map((item) => listedRow(loaded, source, columns, item))
      : await suppliedRows(open, analysis, source, indexes);
  const { document, version } = input;
  const sink = outline.sinks.find(({ name }) => name === query.sink);
  return {
    page: {
      document,
      version,
      source: source.name,
      listed: listed !== undefined,
      columns,
      total,
      indexes,
      rows,
    },
    sent: open.sentRows.find(
      analysis,
      query.sink,
      indexes.map((index) => ({
        index,
        row: sink && sinkRowsOf(outline, sink, { source: source.name, index })[0],
      })),
    ),
  };
}
