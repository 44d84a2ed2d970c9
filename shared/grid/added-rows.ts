import { parse } from 'lossless-json';
import type { NewRow, RowCommand } from '../edit/command';
import type { PlainValue } from '../hocon/write/plain';
import { idHeader, headerKeyFault, headerValueFault } from '../message/headers';
import type { Message } from '../message/message';
import { messageParts, type MessagePart } from '../pipeline/output';
import { readableText } from '../message/payload-text';
import { FailureError } from '../run/failure';
import type { Field } from '../schema/data-type';
import type { SinkView, SourceView } from '../view/job';
import { plainData } from '../edit/stream-declaration';
import { replayRowOf } from '../streams/replay';
import { payloadValue } from './composed-parts';

/** `name` says which message it is, such as "message #7". */
type AddedMessage = Message & { readonly name: string };

interface Addition {
  readonly command: RowCommand;
  /** Sentences about what some message has and the job would not send. */
  readonly losses: readonly string[];
}

const nativeAdvice = 'A job in native mode can take any message.';

function refusal(message: string, next: string): FailureError {
  return new FailureError({ code: 'rows-not-added', message, next });
}

function jsonRow(
  { name: label, data }: AddedMessage,
  names: readonly (string | undefined)[],
  lostFields: Set<string>,
): NewRow {
  try {
    const payload = plainData(parse(readableText(data) ?? ''));
    const values = new Map(typeof payload === 'object' && payload?.kind === 'object' ? payload.entries : []);
    for (const name of values.keys()) if (!names.includes(name)) lostFields.add(name);
    if (names.some((name) => name !== undefined && values.has(name)))
      return {
        kind: 'INSERT',
        values: names.map((name) => (name === undefined ? null : (values.get(name) ?? null))),
      };
  } catch {
    // What is not JSON has none of the fields either.
  }
  throw refusal(`The payload of ${label} is no JSON object with this job's fields.`, nativeAdvice);
}

function nativeRow(
  message: AddedMessage,
  parts: readonly (MessagePart | undefined)[],
  columns: readonly Field[],
): NewRow {
  const { kind, subject, id, headers, data } = replayRowOf(message);
  const sent = [
    ...(parts.includes('headers') ? headers : []),
    ...(id !== null && parts.includes('id') ? [[idHeader, id] as const] : []),
  ];
  for (const [key, value] of sent) {
    const fault = headerKeyFault(key) ?? headerValueFault(value);
    if (fault)
      throw refusal(
        `The header ${key} of ${message.name} ${fault}, so nothing was added.`,
        'SeaTunnel’s sink cannot send such a header.',
      );
  }
  const values: Record<Exclude<MessagePart, 'data'>, PlainValue> = {
    subject,
    id,
    headers: headers.size > 0 ? { kind: 'object', entries: [...headers] } : null,
  };
  const valueOf = (column: Field, part?: MessagePart): PlainValue =>
    part === 'data' ? payloadValue(data, column) : part ? values[part] : null;
  return { kind, values: columns.map((column, at) => valueOf(column, parts[at])) };
}

/** Rows for the end of `source` from which `sink` makes these messages again, as far as its mapping allows. */
export function rowsToAdd(messages: readonly AddedMessage[], source: SourceView, sink: SinkView): Addition {
  if (source.kind !== 'inline') {
    throw refusal(
      `The rows of ${source.name} are not listed in the job.`,
      'Write the messages to a file with sinkbench read --fixture, and import that.',
    );
  }
  const columns = [...(sink.inputs.find((input) => input.source === source.name)?.columns ?? [])];
  const fieldsOf = source.fields.map(({ name }) =>
    columns.flatMap(([field, column]) => (column.name === name ? field : [])),
  );
  const names = fieldsOf.map(([first]) => first);
  const isNative = sink.output.kind === 'native';
  const parts = fieldsOf.map((fields) =>
    messageParts.find((part) => fields.some((field) => field === sink.output.mapping?.[part])),
  );
  const lostFields = new Set<string>();
  const rows = messages.map((message) =>
    isNative ? nativeRow(message, parts, source.fields) : jsonRow(message, names, lostFields),
  );
  const needed = {
    subject: messages.some(({ subject }) => subject !== sink.output.subject),
    id: messages.some(({ id }) => id !== null),
    headers: messages.some((message) => replayRowOf(message).headers.size > 0),
    data: isNative,
  };
  const lost = messageParts.filter((part) => needed[part] && !parts.includes(part));
  const losses = [
    lost.length > 0 && `The sink takes no ${lost.join(' or ')} from a row, so that was left out.`,
    lostFields.size > 0 &&
      `The schema has no ${[...lostFields].slice(0, 10).join(' or ')}, so the rows send less than the messages hold.`,
  ].filter((sentence) => sentence !== false);
  return { command: { type: 'add-rows', source: source.name, at: source.rowCount, rows }, losses };
}
