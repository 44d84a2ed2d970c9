import { basename } from 'node:path';
import { existsSync } from 'node:fs';
import type { PayloadCodec, PayloadFormat, PayloadSettings } from '../../../shared/message/payload-codec';
import { FailureError, failureOf } from '../../../shared/run/failure';
import { shortened } from '../../../shared/text/shortened';
import { avroFormat } from './avro';
import { jsonSchemaFormat } from './json-schema';
import { msgpackFormat } from './msgpack';
import { protobufFormat } from './protobuf';
import { readSchemaFile, refuseSchema, type ReadSchema } from './schema-file';

function formatOf(settings: PayloadSettings, path: string | undefined, read: ReadSchema): PayloadFormat {
  const { format, message } = settings;
  if (message !== undefined && format !== 'protobuf')
    refuseSchema('Only Protobuf takes the name of a message.');
  if (format === 'msgpack')
    return path === undefined ? msgpackFormat() : refuseSchema('MessagePack takes no schema.');
  if (path === undefined) refuseSchema(`The format ${format} needs the file of its schema.`);
  const text = read(path);
  if (text === undefined)
    throw new FailureError({ code: 'file-missing', message: `There is no file ${path}.` });
  try {
    if (format === 'protobuf') return protobufFormat(path, text, read, message);
    return format === 'avro' ? avroFormat(text) : jsonSchemaFormat(path, text, read);
  } catch (error) {
    if (error instanceof FailureError) throw error;
    return refuseSchema(`${basename(path)} cannot be used: ${shortened(failureOf(error).message, 300)}.`);
  }
}

/** The window loads a job at each keystroke, and must not compile its schema each time. */
let last: { key: string; files: Map<string, string | undefined>; codec: PayloadCodec } | undefined;

/** `path` is where the schema lies. `allowed` throws for a file that may not be read. Throws `FailureError`. */
export function payloadCodecOf(
  settings: PayloadSettings,
  path: string | undefined,
  allowed: (path: string) => string = (each) => each,
): PayloadCodec {
  const read: ReadSchema = (file) => (existsSync(file) ? readSchemaFile(allowed(file)) : undefined);
  const key = JSON.stringify([settings, path]);
  if (last?.key === key && [...last.files].every(([file, text]) => read(file) === text)) return last.codec;
  const files = new Map<string, string | undefined>();
  const format = formatOf(settings, path, (file) => files.set(file, read(file)).get(file));
  last = {
    key,
    files,
    codec: { ...format, schemaTexts: [...files.values()].filter((text) => text !== undefined) },
  };
  return last.codec;
}
