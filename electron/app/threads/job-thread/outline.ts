import { basename } from 'node:path';
import type { Job, Sink, Source } from '../../../../shared/job/job';
import type { BridgeView, JobOutline, SinkView, SourceView } from '../../../../shared/view/job';
import { parseAddresses } from '../../../engine/nats/address';
import type { RowContext } from '../../../engine/sources/row-reader';
import { sourceRows } from '../../../engine/sources/sink-rows';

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

function sinkView(sink: Sink): SinkView {
  const { name, fields, output } = sink;
  return {
    name,
    fields,
    output,
    inputs: sink.inputs.map(({ source }) => source.name),
    url: showableUrl(sink.target.url),
  };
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

export function outlineOf(job: Job, context: RowContext): JobOutline {
  return {
    sources: job.sources.map((source) => sourceView(source, context)),
    sinks: job.sinks.map(sinkView),
    bench: job.bench,
    bridge: bridgeView(job),
  };
}
