import { gridColumns, listedRow } from '../../../../shared/grid/listed-rows';
import { suppliedRow } from '../../../../shared/grid/supplied-rows';
import type { GridRow, RowPage, RowQuery } from '../../../../shared/view/grid';
import { lastGoodAnalysis } from './analyse';
import { sentRows, type SentRow } from './sent-rows';
import { readSourcePage } from './source-page';

/** The page without its acks, and for each row the number under which to look for one. */
export async function rowPage(
  query: RowQuery,
): Promise<{ page: RowPage; sent: (SentRow | undefined)[] } | undefined> {
  const analysis = lastGoodAnalysis();
  const source = analysis?.job.sources.find(({ name }) => name === query.source);
  if (!analysis || !source) return undefined;
  const { input, loaded, outline, context } = analysis;
  const { offset, limit } = query;
  const total = outline.sources.find(({ name }) => name === source.name)?.rowCount ?? 0;
  const listed = source.rows.kind === 'inline';
  const columns = gridColumns(loaded, source);
  let rows: GridRow[] = [];
  if (source.rows.kind === 'inline' && loaded.kind === 'seatunnel') {
    rows = source.rows.items
      .slice(offset, offset + limit)
      .map((item) => listedRow(loaded, source, columns, item));
  } else if (offset < total && source.hasWholeSchema) {
    const read = await readSourcePage(source, context, offset, Math.min(limit, total - offset));
    rows = read.map((row) => suppliedRow(row, source.fields, loaded.secrets));
  }
  const { document, version } = input;
  return {
    page: { document, version, source: source.name, listed, columns, total, offset, rows },
    sent: sentRows(analysis, { ...query, limit: rows.length }),
  };
}
