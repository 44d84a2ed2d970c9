import { maskMessage, type Secrets } from '../../../shared/job/secrets';
import type { Message } from '../../../shared/message/message';
import { outgoingMapper } from '../../../shared/message/to-outgoing';
import type { MessagePreview, SinkRow } from '../../../shared/view/job';
import { sourceRowOf } from '../../../shared/view/row-numbers';
import { lastGoodAnalysis } from './analyse';
import { readSourcePage } from './source-page';

/** Stands for `{{run}}`, which has no value until a run starts. */
const previewRunId = 'RUN';

function masked({ subject, id, headers, data }: Message, secrets: Secrets): Message {
  const hide = (text: string): string => maskMessage(text, secrets);
  const payload = Buffer.from(data);
  const tainted = secrets.values.some((secret) => payload.includes(secret));
  return {
    subject: hide(subject),
    id: id && hide(id),
    headers: headers.map(([key, value]) => [key, hide(value)]),
    // A copy, since a view would take its whole buffer across.
    data: new Uint8Array(tainted ? Buffer.from(hide(payload.toString())) : data),
  };
}

export async function previewMessage(sinkRow: SinkRow): Promise<MessagePreview | undefined> {
  const analysis = lastGoodAnalysis();
  if (!analysis) return undefined;
  const { job, outline, context, loaded } = analysis;
  const place = sourceRowOf(outline, sinkRow);
  const sink = job.sinks.find(({ name }) => name === sinkRow.sink);
  const source = sink?.inputs.find(({ name }) => name === place?.source);
  const [row] = source && place ? await readSourcePage(source, context, place.index, 1) : [];
  if (!sink || !row) return undefined;
  const { message, failure } = outgoingMapper(sink, job.bench, previewRunId)(row, sinkRow.row);
  if (failure) return { failure: { ...failure, message: maskMessage(failure.message, loaded.secrets) } };
  return { message: masked(message, loaded.secrets) };
}
