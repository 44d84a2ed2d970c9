import { isDeepStrictEqual } from 'node:util';
import { masked } from '../../../../shared/job/secrets/masked';
import type { Message } from '../../../../shared/message/message';
import {
  decodePayload,
  encodePayload,
  type DecodedPayload,
  type UnfitPayload,
} from '../../../../shared/message/payload-codec';
import { explain } from '../../../../shared/pipeline/explain';
import { compilePipeline } from '../../../../shared/pipeline/pipeline';
import { utf8 } from '../../../../shared/schema/java-text';
import { asWritten } from '../../../../shared/streams/replay';
import type { StoredMessage } from '../../../../shared/streams/stream';
import type { MessagePreview, SinkRow } from '../../../../shared/view/job';
import { originOf } from '../../../../shared/view/row-numbers';
import type { AnalysedJob } from './analysed-job';
import { previewRun } from './analysis';
import { compositionOf } from './composition';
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
  const written =
    'failure' in computed || sink.output.kind === 'bridge'
      ? {}
      : {
          explanation: explain(sink, computed),
          composition: compositionOf(analysis, sink, origin, computed),
        };
  const { message, failure, diverted } = pipeline.toOutgoing(row, sinkRow.row);
  if (failure) return { ...written, failure };
  const hidesSecret = !isDeepStrictEqual(masked(message, loaded.secrets.unwritten), { ...message });
  return {
    ...written,
    hidesSecret,
    diverted,
    message,
    decoded: job.codec && decodePayload(job.codec, message.data),
  };
}

/** Why this JSON does not fit the job's `bench.payload`, if it does not. */
export function payloadMisfit({ lastGood }: AnalysedJob, json: string): UnfitPayload | undefined {
  const encoded = lastGood?.job.codec && encodePayload(lastGood.job.codec, utf8(json));
  return encoded && 'failure' in encoded ? encoded : undefined;
}

/** The list is empty for a job without typed payloads. */
export function decodePayloads({ lastGood }: AnalysedJob, messages: readonly Message[]): DecodedPayload[] {
  const codec = lastGood?.job.codec;
  return codec ? messages.map(({ data }) => decodePayload(codec, data)) : [];
}

/** Stored messages with their payloads as the job's rows write them, and how many would be encoded to other bytes. */
export function writtenMessages(
  { lastGood }: AnalysedJob,
  stored: readonly StoredMessage[],
): { messages: readonly StoredMessage[]; altered: number } {
  const codec = lastGood?.job.codec;
  if (!codec) return { messages: stored, altered: 0 };
  const messages = stored.map((message) => asWritten(message, codec));
  const isAltered = ({ data }: Message, at: number): boolean => {
    const again = encodePayload(codec, data);
    return 'failure' in again || Buffer.compare(again, stored[at]?.data ?? data) !== 0;
  };
  return { messages, altered: messages.filter(isAltered).length };
}
