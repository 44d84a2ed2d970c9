import { isDeepStrictEqual } from 'node:util';
import { masked } from '../../../../shared/job/secrets/masked';
import { explain } from '../../../../shared/pipeline/explain';
import { compilePipeline } from '../../../../shared/pipeline/pipeline';
import type { MessagePreview, SinkRow } from '../../../../shared/view/job';
import { sourceRowOf } from '../../../../shared/view/row-numbers';
import type { AnalysedJob } from './analysed-job';

/** Stands for `{{run}}`, which has no value until a run starts. */
const previewRunId = 'RUN';

export async function previewMessage(
  open: AnalysedJob,
  sinkRow: SinkRow,
): Promise<MessagePreview | undefined> {
  const analysis = open.lastGood;
  if (!analysis) return undefined;
  const { job, outline, context, loaded } = analysis;
  const place = sourceRowOf(outline, sinkRow);
  const sink = job.sinks.find(({ name }) => name === sinkRow.sink);
  const source = job.sources.find(({ name }) => name === place?.source);
  const [row] = source && place ? await open.pages.read(source, context, place.index, 1) : [];
  if (!sink || !place || !row) return undefined;

  const pipeline = compilePipeline(job, sink, previewRunId);
  const computed = pipeline.withColumns(row, sinkRow.row);
  const explanation =
    'failure' in computed || sink.output.kind === 'bridge' ? undefined : explain(sink, computed);
  const { message, failure, diverted } = pipeline.toOutgoing(
    { value: row, sourceRow: place.index + 1 },
    sinkRow.row,
  );
  if (failure) return { explanation, failure };
  const hidesSecret = !isDeepStrictEqual(masked(message, loaded.secrets.unwritten), { ...message });
  return { explanation, hidesSecret, diverted, message };
}
