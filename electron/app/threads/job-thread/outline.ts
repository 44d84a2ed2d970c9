import { basename } from 'node:path';
import type { Job, Sink, Source, SinkInput } from '../../../../shared/job/job';
import { fieldOrigin } from '../../../../shared/pipeline/field-origin';
import type { BridgeView, JobOutline, SinkView, SourceView, InputView } from '../../../../shared/view/job';
import { parseAddresses } from '../../../engine/nats/address';
import type { RowContext } from '../../../engine/sources/row-reader';
import { sourceRows } from '../../../engine/sources/sink-rows';
import { InputCounts } from './input-count';

function sourceView(source: Source, context: RowContext): SourceView {
  const { name, plugin, fields, rows, fixture } = source;
  const view = { name, plugin, fields, fixture, kind: rows.kind, rowCount: 0, copies: 1 };
  if (rows.kind === 'inline') return { ...view, rowCount: rows.items.length, copies: rows.copies };
  if (rows.kind === 'file') return { ...view, rowCount: rows.total, files: rows.files };
  if (rows.kind === 'unsupported') return view;
  return { ...view, rowCount: sourceRows(source, context).total ?? 0 };
}

function showableUrl(urls: string): string {
  try {
    return parseAddresses(urls)
      .map(({ url }) => url)
      .join(',');
  } catch {
    // A URL that cannot be read cannot be told apart from its credentials.
    return '';
  }
}

function columnsOf(
  { source, transforms }: SinkInput,
  { fields }: Sink,
  { bench }: Job,
): InputView['columns'] {
  const byName = new Map(source.fields.map((field) => [field.name, field]));
  return new Map(
    fields.flatMap(({ name }) => {
      const origin = fieldOrigin(name, transforms, bench.columns);
      const column = 'column' in origin && byName.get(origin.column);
      return column ? [[name, column]] : [];
    }),
  );
}

function inputView(
  input: SinkInput,
  sources: readonly SourceView[],
  counts: InputCounts,
): Omit<InputView, 'columns'> {
  const source = input.source.name;
  const count = counts.of(input);
  const rowCountAt = (stage: number): number | undefined => {
    if (!count) return sources.find(({ name }) => name === source)?.rowCount;
    return count.isDone ? count.rowCounts[stage] : undefined;
  };
  const stages = input.transforms.map(({ name }, stage) => ({ name, rowCount: rowCountAt(stage) }));
  return { source, stages, sentUpTo: count && Uint32Array.from(count.sentUpTo) };
}

function sinkView(sink: Sink, job: Job, sources: readonly SourceView[], counts: InputCounts): SinkView {
  const { name, fields, inputFields, output } = sink;
  const inputs = sink.inputs.map((input) => ({
    ...inputView(input, sources, counts),
    columns: columnsOf(input, sink, job),
  }));
  return { name, fields, inputFields, output, inputs, url: showableUrl(sink.target.url) };
}

function bridgeView({ sinks }: Job): BridgeView | undefined {
  const output = sinks[0]?.output;
  if (output?.kind !== 'bridge') return undefined;
  const { config, context, records, route } = output;
  return {
    streams: config.routes.map(({ stream }) => stream),
    stream: route?.stream,
    shard: records.shard,
    recordsName: records.file && basename(records.file),
    context,
  };
}

export function outlineOf(job: Job, context: RowContext, counts: InputCounts): JobOutline {
  const sources = job.sources.map((source) => sourceView(source, context));
  return {
    sources,
    sinks: job.sinks.map((sink) => sinkView(sink, job, sources, counts)),
    bench: job.bench,
    bridge: bridgeView(job),
  };
}
