import type { Source } from '../../../../shared/job/job';
import { compilePipeline } from '../../../../shared/pipeline/pipeline';
import type { Failure } from '../../../../shared/run/failure';
import type { Row, BadRow } from '../../../../shared/schema/row';
import { isError } from '../../../../shared/text/diagnostic';
import type { RowProblem } from '../../../../shared/view/grid';
import { type GoodAnalysis, previewRun } from './analysis';

/** Gives the problems of a batch in pieces, so that the caller can stop between slow ones. `first` is its first index. */
export type BatchCheck = (batch: readonly (Row | BadRow)[], first: number) => Iterable<readonly RowProblem[]>;

/** Says why a run would fail rows of this source: they cannot be read, a transform fails, or a sink can make no message. */
export function batchCheckOf({ job, loaded, context }: GoodAnalysis, source: Source): BatchCheck {
  // A broken mapping would fail every row for the same reason.
  const sinks = loaded.diagnostics.some(isError) ? [] : job.sinks;
  const ways = sinks.flatMap((sink) =>
    sink.inputs
      .filter((input) => input.source === source)
      .map(({ transforms }) => ({ transforms, pipeline: compilePipeline(job, sink, previewRun(context)) })),
  );
  return function* (batch, first) {
    const failed = new Set<number>();
    const problemOf = (index: number, failure: Failure | undefined): RowProblem[] => {
      if (!failure || failed.has(index)) return [];
      failed.add(index);
      return [{ index, ...failure }];
    };
    yield batch.flatMap((row, at) =>
      'failure' in row
        ? problemOf(first + at, { ...row.failure, message: `Row ${first + at + 1}: ${row.failure.message}` })
        : [],
    );
    for (const { transforms, pipeline } of ways) {
      for (const stages of pipeline.transform(transforms, batch, { sourceRow: first + 1, serial: first })) {
        yield (stages.at(-1) ?? []).flatMap((row, at) => {
          const number = row.sourceRow ?? first + at + 1;
          return problemOf(number - 1, pipeline.toOutgoing(row, number).failure);
        });
      }
    }
  };
}
