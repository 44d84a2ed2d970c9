import { setImmediate } from 'node:timers/promises';
import type { Sink, Source } from '../../../shared/job/job';
import type { Pipeline } from '../../../shared/pipeline/pipeline';
import { keepsRowCount, type TransformedRow } from '../../../shared/pipeline/run-transforms';
import { FailureError } from '../../../shared/run/failure';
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
        next: 'Give it a file of rows with --source or bench.sources.',
      });
  }
}

/** The rows that reach a sink. */
interface SinkRows {
  /** Undefined when it is not known without reading them all. */
  readonly total?: number;
  /** Starts from the first row each time, and gives the same rows each time. */
  batches(): AsyncIterable<readonly TransformedRow[]>;
}

/** A few listed rows are read once, and fill whole batches however often they are repeated. */
async function* repeatedFew(
  onePass: AsyncIterable<readonly TransformedRow[]>,
  total: number,
): AsyncIterable<readonly TransformedRow[]> {
  const rows: TransformedRow[] = [];
  for await (const batch of onePass) rows.push(...batch);
  const full = Array.from({ length: Math.ceil(batchSize / rows.length) }, () => rows).flat();
  for (let left = total; left > 0; left -= full.length) yield full.slice(0, left);
}

/** The rows of a sink's inputs after their transforms, one source after the other, `repeat` times over. */
export function sinkRows(
  { inputs }: Sink,
  pipeline: Pipeline,
  repeat: number,
  context: RowContext,
): SinkRows {
  const readers = inputs.map(({ source, transforms }) => ({
    reader: sourceRows(source, context),
    transforms,
  }));
  const once = readers.reduce(
    (sum, { reader, transforms }) => sum + (keepsRowCount(transforms) ? (reader.total ?? NaN) : NaN),
    0,
  );
  async function* passes(count: number): AsyncIterable<readonly TransformedRow[]> {
    let serial = 0;
    for (let pass = 0; pass < count && once !== 0; pass++) {
      for (const { reader, transforms } of readers) {
        let sourceRow = 1;
        for await (const batch of reader.batches()) {
          let pieces = 0;
          for (const stages of pipeline.transform(transforms, batch, { sourceRow, serial })) {
            const rows = stages.at(-1) ?? [];
            yield rows;
            // Rows that are all dropped, or that are slow, give the publisher no reason to pause. Stop must still be heard.
            if (rows.length === 0 || pieces++ > 0) await setImmediate();
          }
          sourceRow += batch.length;
          serial += batch.length;
        }
      }
    }
  }
  const areFew =
    once > 0 &&
    once < batchSize &&
    inputs.every(({ source, transforms }) => source.rows.kind === 'inline' && transforms.length === 0);
  return {
    total: Number.isNaN(once) ? undefined : once * repeat,
    batches: () => (repeat > 1 && areFew ? repeatedFew(passes(1), once * repeat) : passes(repeat)),
  };
}
