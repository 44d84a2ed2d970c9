import type { Sink, Source } from '../../../shared/job/job';
import { FailureError } from '../../../shared/run/failure';
import { generatedRows } from './generated-rows';
import { inlineRows } from './inline-rows';
import type { RowContext, RowReader } from './row-reader';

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

/** The rows of a sink's inputs, one source after the other, `repeat` times over. */
export function sinkRows({ inputs }: Sink, repeat: number, context: RowContext): RowReader {
  const readers = inputs.map((source) => sourceRows(source, context));
  const once = readers.reduce((sum, { total }) => sum + (total ?? NaN), 0);
  return {
    total: Number.isNaN(once) ? undefined : once * repeat,
    async *batches() {
      for (let pass = 0; pass < repeat && once !== 0; pass++) {
        for (const reader of readers) yield* reader.batches();
      }
    },
  };
}
