import type { Source } from '../../../../shared/job/job';
import { compilePipeline } from '../../../../shared/pipeline/pipeline';
import type { Failure } from '../../../../shared/run/failure';
import type { Row, BadRow } from '../../../../shared/schema/row';
import { isError } from '../../../../shared/text/diagnostic';
import type { GoodAnalysis } from './analysis';

export type RowFailure = (row: Row | BadRow, index: number) => Failure | undefined;

/** Says why a run would fail a row of this source: it cannot be read, or some sink can make no message of it. */
export function rowFailureOf({ job, loaded }: GoodAnalysis, source: Source): RowFailure {
  // A broken mapping would fail every row for the same reason.
  const sinks = loaded.diagnostics.some(isError) ? [] : job.sinks;
  const ways = sinks.flatMap((sink) =>
    sink.inputs
      .filter((input) => input.source === source)
      .map(({ transforms }) => ({ transforms, pipeline: compilePipeline(job, sink, 'run') })),
  );
  return (row, index) => {
    if ('failure' in row) return { ...row.failure, message: `Row ${index + 1}: ${row.failure.message}` };
    for (const { transforms, pipeline } of ways) {
      for (const transformed of pipeline.transform(transforms, [row], index + 1)) {
        const { failure } = pipeline.toOutgoing(transformed, index + 1);
        if (failure) return failure;
      }
    }
    return undefined;
  };
}
