import { maskValues } from '../../../../shared/job/secrets/secrets';
import { frameHead } from '../../../../shared/message/wire';
import { explain } from '../../../../shared/pipeline/explain';
import { compilePipeline } from '../../../../shared/pipeline/pipeline';
import type { MessagePreview, SinkRow } from '../../../../shared/view/job';
import { sourceRowOf } from '../../../../shared/view/row-numbers';
import { lastGoodAnalysis } from './analyse';
import { hideSecrets } from './hide-secrets';
import { readSourcePage } from './source-page';

/** Stands for `{{run}}`, which has no value until a run starts. */
const previewRunId = 'RUN';

export async function previewMessage(sinkRow: SinkRow): Promise<MessagePreview | undefined> {
  const analysis = lastGoodAnalysis();
  if (!analysis) return undefined;
  const { job, outline, context, loaded } = analysis;
  const place = sourceRowOf(outline, sinkRow);
  const sink = job.sinks.find(({ name }) => name === sinkRow.sink);
  const source = job.sources.find(({ name }) => name === place?.source);
  const [row] = source && place ? await readSourcePage(source, context, place.index, 1) : [];
  if (!sink || !place || !row) return undefined;
  const hide = (text: string): string => maskValues(text, loaded.secrets.unwritten);
  const pipeline = compilePipeline(job, sink, previewRunId);
  const computed = pipeline.withColumns(row, sinkRow.row);
  const explanation =
    'failure' in computed || sink.output.kind === 'bridge' ? undefined : explain(sink, computed, hide);
  const { message, failure, diverted } = pipeline.toOutgoing(
    { value: row, sourceRow: place.index + 1 },
    sinkRow.row,
  );
  if (failure) return { explanation, failure: { ...failure, message: hide(failure.message) } };
  const shown = hideSecrets(message);
  const hidesSecret =
    frameHead(shown, '') !== frameHead(message, '') || Buffer.compare(shown.data, message.data) !== 0;
  return { explanation, hidesSecret, diverted, message: shown };
}
