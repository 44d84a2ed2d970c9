import { isDeepStrictEqual } from 'node:util';
import { masked } from '../../../../shared/job/secrets/masked';
import { explain } from '../../../../shared/pipeline/explain';
import { compilePipeline } from '../../../../shared/pipeline/pipeline';
import type { MessagePreview, SinkRow } from '../../../../shared/view/job';
import { originOf } from '../../../../shared/view/row-numbers';
import type { AnalysedJob } from './analysed-job';
import { previewRun } from './analysis';
import { stagesFrom } from './input-count';

export function previewMessage(open: AnalysedJob, sinkRow: SinkRow): MessagePreview | undefined {
  const analysis = open.lastGood;
  if (!analysis) return undefined;
  const { job, outline, context, loaded } = analysis;
  const origin = originOf(outline, sinkRow);
  const sink = job.sinks.find(({ name }) => name === sinkRow.sink);
  const input = origin && sink?.inputs[origin.input];
  const [stages] = input ? stagesFrom(open.pages, analysis, input, origin.index, 1) : [];
  const row = origin && stages?.at(-1)?.[origin.nth];
  if (!sink || !row) return undefined;
  const pipeline = compilePipeline(job, sink, previewRun(context));
  const computed = pipeline.withColumns(row.value, sinkRow.row);
  const explanation =
    'failure' in computed || sink.output.kind === 'bridge' ? undefined : explain(sink, computed);
  const { message, failure, diverted } = pipeline.toOutgoing(row, sinkRow.row);
  if (failure) return { explanation, failure };
  const hidesSecret = !isDeepStrictEqual(masked(message, loaded.secrets.unwritten), { ...message });
  return { explanation, hidesSecret, diverted, message };
}
