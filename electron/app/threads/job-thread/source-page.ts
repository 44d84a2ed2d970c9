import { configToJson } from '../../../../shared/hocon/to-json';
import type { Source, GeneratedRows } from '../../../../shared/job/job';
import type { Row, BadRow } from '../../../../shared/schema/row';
import { type GeneratedReader, generatedRows } from '../../../engine/sources/generated-rows';
import { inlineRows } from '../../../engine/sources/inline-rows';
import type { RowContext } from '../../../engine/sources/row-reader';
import { Slices } from '../../../engine/system/slices';

/** Reads some rows of a source, as a run would read them. */
export class SourcePages {
  /** The last reader of generated rows. It keeps its bookmarks through edits that leave its source as it is. */
  private generated: { readonly recipe: string; readonly reader: GeneratedReader } | undefined;

  async read(source: Source, context: RowContext, offset: number, count: number): Promise<(Row | BadRow)[]> {
    const page: (Row | BadRow)[] = [];
    for await (const batch of this.batches(source, context, offset, count)) {
      page.push(...batch.slice(0, count - page.length));
      if (page.length === count) break;
    }
    return page;
  }

  /** The rows from `offset` on. It lets other requests in between its batches. */
  async *batches(
    source: Source,
    context: RowContext,
    offset: number,
    count = Infinity,
  ): AsyncIterable<readonly (Row | BadRow)[]> {
    const slices = new Slices(1);
    for await (const batch of this.rowsFrom(source, context, offset, count)) {
      yield batch;
      if (slices.isOver()) await slices.next();
    }
  }

  /** The rows from `offset` on, without a pause. The last batch may go past `count`. */
  rowsFrom(
    source: Source,
    context: RowContext,
    offset: number,
    count: number,
  ): Iterable<readonly (Row | BadRow)[]> {
    const { rows, fields } = source;
    switch (rows.kind) {
      case 'unsupported':
        return [];
      case 'file':
        return rows.batches(offset);
      case 'inline':
        return inlineRows(
          { ...rows, copies: 1, items: rows.items.slice(offset, offset + count) },
          fields,
          context,
        ).batches();
      case 'generated':
        return this.generatedFrom(rows, source, context, offset);
    }
  }

  private *generatedFrom(
    rows: GeneratedRows,
    source: Source,
    context: RowContext,
    offset: number,
  ): Iterable<readonly Row[]> {
    const recipe = [context.seed, rows.count, source.name, configToJson(source.block)].join('\n');
    if (this.generated?.recipe !== recipe)
      this.generated = { recipe, reader: generatedRows(rows, source, context) };
    for (const { first, rows: batch } of this.generated.reader.batchesNear(offset))
      yield batch.slice(Math.max(0, offset - first));
  }
}
