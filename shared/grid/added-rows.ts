import { parse } from 'lossless-json';
import type { NewRow, RowCommand } from '../edit/command';
import type { PlainValue } from '../hocon/write/plain';
import { idHeader, headerKeyFault, headerValueFault } from '../message/headers';
import { messageParts, type MessagePart } from '../pipeline/output';
import { readableText } from '../message/payload-text';
import { FailureError } from '../run/failure';
import { toBase64 } from '../schema/base64';
import type { SinkView, SourceView } from '../view/job';
import { plainData } from '../edit/stream-declaration';
import { replayRowOf } from '../streams/replay';
import type { StoredMessage } from '../streams/stream';

interface Addition {
  readonly command: RowCommand;
  /** The parts that some message has and the job would not send again. */
  readonly lost: readonly MessagePart[];
  /** The first few fields that some JSON payload has and the schema lacks. */
  readonly lostFields: readonly string[];
}

const nativeAdvice = 'A job in native mode can take any message.';

function refusal(message: string, next: string): FailureError {
  return new FailureError({ code: 'rows-not-added', message, next });
}

function jsonRow({ seq, data }: StoredMessage, names: readonly string[], lostFields: Set<string>): NewRow {
  try {
    const payload = plainData(parse(readableText(data) ?? ''));
    const values = new Map(typeof payload === 'object' && payload?.kind === 'object' ? payload.entries : []);
    for (const name of values.keys()) if (!names.includes(name)) lostFields.add(name);
    if (names.some((name) => values.has(name)))
      return { kind: 'INSERT', values: names.map((name) => values.get(name) ?? null) };
  } catch {
    // What is not JSON has none of the fields either.
  }
  throw refusal(`Message #${seq} is no JSON object with this job's fields.`, nativeAdvice);
}

function nativeRow(message: StoredMessage, parts: readonly (MessagePart | undefined)[]): NewRow {
  const { kind, subject, id, headers, data } = replayRowOf(message);
  const sent = [
    ...(parts.includes('headers') ? headers : []),
    ...(id !== null && parts.includes('id') ? [[idHeader, id] as const] : []),
  ];
  for (const [key, value] of sent) {
    const fault = headerKeyFault(key) ?? headerValueFault(value);
    if (fault)
      throw refusal(
        `The header ${key} of message #${message.seq} ${fault}, so nothing was added.`,
        'SeaTunnel’s sink cannot send such a header. Filter that message out.',
      );
  }
  const values: Record<MessagePart, PlainValue> = {
    subject,
    id,
    headers: headers.size > 0 ? { kind: 'object', entries: [...headers] } : null,
    data: toBase64(data),
  };
  return { kind, values: parts.map((part) => (part ? values[part] : null)) };
}

/** Rows for the end of `source` from which `sink` makes these messages again, as far as its mapping allows. */
export function rowsToAdd(messages: readonly StoredMessage[], source: SourceView, sink: SinkView): Addition {
  if (source.kind !== 'inline') {
    throw refusal(
      `The rows of ${source.name} are not listed in the job.`,
      'Write the messages to a file with sinkbench read --fixture, and import that.',
    );
  }
  const names = source.fields.map(({ name }) => name);
  const isNative = sink.output.kind === 'native';
  const parts = names.map((name) => messageParts.find((part) => sink.output.mapping?.[part] === name));
  const lostFields = new Set<string>();
  const rows = messages.map((message) =>
    isNative ? nativeRow(message, parts) : jsonRow(message, names, lostFields),
  );
  const needed = {
    subject: messages.some(({ subject }) => subject !== sink.output.subject),
    id: messages.some(({ id }) => id !== null),
    headers: messages.some((message) => replayRowOf(message).headers.size > 0),
    data: isNative,
  };
  return {
    command: { type: 'add-rows', source: source.name, at: source.rowCount, rows },
    lost: messageParts.filter((part) => needed[part] && !parts.includes(part)),
    lostFields: [...lostFields].slice(0, 10),
  };
}
