import { configToJson } from '../../../../shared/hocon/to-json';
import type { GeneratedRows, Source } from '../../../../shared/job/job';
import type { BadRow, Row } from '../../../../shared/schema/row';
import { Slices } from '../../../engine/system/slices';
import { generatedRows, type GeneratedReader } from '../../../engine/sources/generated-rows';
import { inlineRows } from '../../../engine/sources/inline-rows';
import type { RowContext } from '../../../engine/sources/row-reader';

/** The last reader of generated rows. It keeps its bookmarks through edits that leave its source as it is. */
let kept: { readonly recipe: string; readonly reader: GeneratedReader } | undefined;

async function generatedPage(
  rows: GeneratedRows,
  source: Source,
  context: RowContext,
  offset: number,
  count: number,
): Promise<Row[]> {
  const recipe = [context.seed, rows.count, source.name, configToJson(source.block)].join('\n');
  if (kept?.recipe !== recipe) kept = { recipe, reader: generatedRows(rows, source, context) };
  const page: Row[] = [];
  const slices = new Slices();
  for (const { first, rows: batch } of kept.reader.batchesNear(offset)) {
    page.push(...batch.slice(Math.max(0, offset - first), offset + count - first));
    if (page.length === count) break;
    if (slices.isOver()) await slices.next();
  }
  return page;
}

/** Some rows of a source, read as a run would read them. */
export async function readSourcePage(
  source: Source,
  context: RowContext,
  offset: number,
  count: number,
): Promise<(Row | BadRow)[]> {
  const { rows, fields } = source;
  if (rows.kind === 'unsupported') return [];
  if (rows.kind === 'generated') return generatedPage(rows, source, context, offset, count);
  const batches =
    rows.kind === 'file'
      ? rows.batches(offset)
      : inlineRows(
          { ...rows, copies: 1, items: rows.items.slice(offset, offset + count) },
          fields,
          context,
        ).batches();
  const page: (Row | BadRow)[] = [];
  for await (const batch of batches) {
    page.push(...batch.slice(0, count - page.length));
    if (page.length === count) break;
  }
  return page;
}
