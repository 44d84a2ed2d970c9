import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { connect, type Connection } from '../../electron/engine/nats/connection';
import { payloadCodecOf } from '../../electron/engine/payloads/codec';
import { jsonLine } from '../../electron/engine/reports/json-lines';
import { listConsumers, listStreams } from '../../electron/engine/streams/list';
import { readStream } from '../../electron/engine/streams/read';
import { silence } from '../../electron/engine/streams/visible-streams';
import { payloadFormats, type PayloadCodec, type PayloadSettings } from '../../shared/message/payload-codec';
import { FailureError, failureOf } from '../../shared/run/failure';
import { parseReadStart, type ReadStart } from '../../shared/streams/read-start';
import { asWritten, replayRowOf } from '../../shared/streams/replay';
import type { Consumer, StoredMessage, Stream } from '../../shared/streams/stream';
import { counted } from '../../shared/text/figures';
import { withDestination } from '../destination';
import { outputOptions, targetOptions, type OutputFlags, type TargetFlags } from '../flags';
import { watchForInterruption } from '../interruption';
import { messageJson, messageText } from '../print/message';
import { streamLine, streamText } from '../print/streams';
import { printWarning, results } from '../print/terminal';

interface ReadFlags extends OutputFlags, TargetFlags {
  readonly from?: string;
  readonly subject?: string;
  readonly follow?: boolean;
  readonly limit?: number;
  readonly fixture?: boolean;
  readonly payload?: PayloadSettings['format'];
  readonly schema?: string;
  readonly message?: string;
}

const usage = (message: string, next: string): FailureError =>
  new FailureError({ code: 'usage', message, next });

/** Null, with a warning, when they cannot be listed. The stream itself is still worth showing. */
async function consumersOf(connection: Connection, stream: Stream): Promise<Consumer[] | null> {
  try {
    return await listConsumers(connection, stream);
  } catch (error) {
    if (!connection.isOpen) throw error;
    printWarning(`The consumers of ${stream.name} are not listed. ${failureOf(error).message}`);
    return null;
  }
}

async function printStreams(connection: Connection, flags: ReadFlags): Promise<void> {
  const { streams, silent } = await listStreams(connection);
  for (const stream of flags.quiet ? [] : streams) {
    results.write((flags.json ? streamLine : streamText)(stream, await consumersOf(connection, stream)));
  }
  if (!flags.json) results.line(`${counted(streams.length, 'stream')}.`);
  else if (flags.quiet) results.write(jsonLine({ type: 'summary', streams: streams.length }));
  if (silent.length > 0) throw new FailureError(silence(silent));
}

function lineOf(stream: string, message: StoredMessage, flags: ReadFlags, codec?: PayloadCodec): string {
  const { seq, time } = message;
  if (flags.json) return jsonLine({ type: 'message', stream, seq, time, ...messageJson(message, codec) });
  if (!flags.fixture) return messageText(`#${seq}  ${time}`, message, codec);
  const { headers, data, ...rest } = replayRowOf(codec ? asWritten(message, codec) : message);
  return jsonLine({
    ...rest,
    headers: Object.fromEntries(headers),
    data: Buffer.from(data).toString('base64'),
  });
}

function codecOf({ payload: format, schema, message }: ReadFlags): PayloadCodec | undefined {
  if (format) return payloadCodecOf({ format, schema, message }, schema && resolve(schema));
  if ((schema ?? message) === undefined) return undefined;
  throw usage('A schema needs its format.', `Add --payload with one of ${payloadFormats.join(', ')}.`);
}

async function printMessages(
  connection: Connection,
  stream: string,
  from: ReadStart,
  flags: ReadFlags,
): Promise<void> {
  const { subject: filter, follow, limit = Infinity } = flags;
  const codec = codecOf(flags);
  const signal = watchForInterruption();
  let messages = 0;
  for await (const batch of readStream(connection, { stream, from, filter, follow, signal })) {
    const wanted = batch.slice(0, limit - messages);
    messages += wanted.length;
    if (!flags.quiet) results.write(wanted.map((message) => lineOf(stream, message, flags, codec)).join(''));
    if (results.isBackedUp) await results.drained();
    if (messages === limit) break;
  }
  if (!flags.json && !flags.fixture) results.line(`${counted(messages, 'message')}.`);
  else if (flags.quiet) results.write(jsonLine({ type: 'summary', messages, stream }));
}

async function read(stream: string | undefined, flags: ReadFlags): Promise<void> {
  const { url, from, subject, follow, limit, fixture } = flags;
  if (stream === undefined && (from ?? subject ?? follow ?? limit ?? fixture ?? flags.payload) !== undefined)
    throw usage(
      'Reading messages needs the name of a stream.',
      'Without these options, read lists the streams.',
    );
  if (flags.sandbox)
    throw usage(
      'A sandbox lasts for one job, so it has nothing to read.',
      'Use --url or --context, or run --verify.',
    );
  const start = parseReadStart(from ?? '', Date.now());
  await withDestination(flags, async (destination) => {
    const target = 'target' in destination ? destination.target : url !== undefined && { url };
    if (!target)
      throw usage('There is no job to take a url from.', 'Name the server with --url or --context.');
    const connection = await connect(target);
    try {
      await (stream === undefined
        ? printStreams(connection, flags)
        : printMessages(connection, stream, start, flags));
    } finally {
      await connection.close();
    }
  });
}

function positiveCount(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1.');
  return Number(text);
}

const serverOptions = targetOptions().map((option) =>
  option.hideHelp(option.long === '--sandbox').helpGroup('Server:'),
);

export const command = [...outputOptions(), ...serverOptions].reduce(
  (built, option) => built.addOption(option),
  new Command('read')
    .description("Print a stream's stored messages, or list the streams. Changes nothing.")
    .argument('[stream]', 'A stream. Without one, the streams are listed with their consumers.')
    .option('--from <start>', 'A sequence, a time such as 2031-05-09T08:30Z, or how long ago, such as 10m.')
    .option('--subject <pattern>', 'Only these subjects, such as "orders.*.paid".')
    .option('-f, --follow', 'Go on with new messages until interrupted.')
    .option('--limit <n>', 'End after this many messages.', positiveCount)
    .addOption(new Option('--payload <format>', 'Decode the payloads.').choices(payloadFormats))
    .option('--schema <file>', 'Their .proto, .avsc or JSON Schema file.')
    .option('--message <name>', 'Their Protobuf message, such as shop.Order.')
    .addOption(new Option('--fixture', 'Print JSON Lines for --rows to replay.').conflicts(['json', 'quiet']))
    .action(read),
);
