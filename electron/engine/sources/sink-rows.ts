import type { Sink, Source } from '../../../shared/job/job';
import { FailureError } from '../../../shared/run/failure';
import type { BadRow, Row } from '../../../shared/schema/row';
import { generatedRows } from './generated-rows';
import { inlineRows } from './inline-rows';
import { batchSize, type RowContext, type RowReader } from './row-reader';

export function sourceRows(source: Source, context: RowContext): RowReader {
  const { rows } = source;
  switch (rows.kind) {
    case 'inline':
      return inlineRows(rows, source.fields, context);
    case 'generated':
      return generatedRows(rows, source, context);
    case 'file':
      return rows;
    case 'unsupported':
      throw new FailureError({
        code: 'unsupported-source',
        message: `Sinkbench cannot run the source ${source.plugin}.`,
        next: 'Feed the sink from a file with --rows or bench.rows.',
      });
  }
}

/** A few listed rows are read once, and fill whole batches however often they are repeated. */
function repeatedFew(readers: readonly RowReader[], total: number): RowReader {
  return {
    total,
    async *batches() {
      const pass: (Row | BadRow)[] = [];
      for (const reader of readers) for await (const batch of reader.batches()) pass.push(...batch);
      const full = Array.from({ length: Math.ceil(batchSize / pass.length) }, () => pass).flat();
      for (let left = total; left > 0; left -= full.length) yield full.slice(0, left);
    },
  };
}

/** The rows of a sink's inputs, one source after the other, `repeat` times over. */
export function sinkRows({ inputs }: Sink, repeat: number, context: RowContext): RowReader {
  const readers = inputs.map((source) => sourceRows(source, context));
  const once = readers.reduce((sum, { total }) => sum + (total ?? NaN), 0);
  if (repeat > 1 && once > 0 && once < batchSize && inputs.every(({ rows }) => rows.kind === 'inline')) {
    return repeatedFew(readers, once * repeat);
  }
  return {
    total: Number.isNaN(once) ? undefined : once * repeat,
    async *batches() {
      for (let pass = 0; pass < repeat && once !== 0; pass++) {
        for (const reader of readers) yield* reader.batches();
      }
    },
  };
}
