import type { Source } from '../../../shared/job/job';
import type { BadRow, Row } from '../../../shared/schema/row';
import type { RowContext } from '../../engine/sources/row-reader';
import { sourceRows } from '../../engine/sources/sink-rows';
import { Slices } from '../../engine/slices';

/** Some rows of a source, read as a run would read them. */
export async function readSourcePage(
  source: Source,
  context: RowContext,
  offset: number,
  count: number,
): Promise<(Row | BadRow)[]> {
  const { rows } = source;
  const listed = rows.kind === 'inline' && {
    ...rows,
    copies: 1,
    items: rows.items.slice(offset, offset + count),
  };
  const page: (Row | BadRow)[] = [];
  const slices = new Slices();
  let skip = listed || rows.kind === 'file' ? 0 : offset;
  const batches =
    rows.kind === 'file'
      ? rows.batches(offset)
      : sourceRows(listed ? { ...source, rows: listed } : source, context).batches();
  for await (const batch of batches) {
    page.push(...batch.slice(skip, skip + count - page.length));
    skip = Math.max(0, skip - batch.length);
    if (page.length === count) break;
    if (slices.isOver()) await slices.next();
  }
  return page;
}
