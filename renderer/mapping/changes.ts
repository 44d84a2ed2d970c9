import type { PlainValue } from '../../shared/hocon/plain';
import { type MessagePart, messageParts } from '../../shared/job/job';
import { typeOfPart } from '../../shared/job/read-mapping';
import { toBase64 } from '../../shared/schema/base64';

import { utf8 } from '../../shared/schema/java-text';
import { parseType } from '../../shared/schema/type-text';
import type { SinkView, SourceView } from '../../shared/view/job';
import { editJob } from '../job/edit-job';

export function setOption(sink: SinkView, option: string, value: PlainValue | undefined): Promise<boolean> {
  return editJob({ type: 'set-sink-option', sink: sink.name, option, value });
}

export function setMapping(sink: SinkView, part: MessagePart, field: string | undefined): Promise<boolean> {
  return editJob({ type: 'set-mapping', sink: sink.name, part, field });
}

/** The name that a new field for a part would get. */
export function freeFieldName({ fields }: SinkView, part: MessagePart): string {
  let name: string = part;
  for (let number = 2; fields.some((field) => field.name === name); number++) name = `${part}_${number}`;
  return name;
}

export async function addMappedField(sink: SinkView, source: SourceView, part: MessagePart): Promise<void> {
  const column = freeFieldName(sink, part);
  const dataType = parseType(typeOfPart(part));
  const isAdded = await editJob({
    type: 'add-column',
    source: source.name,
    at: source.fields.length,
    column,
    dataType,
  });
  // The default mapping finds a field with the part's own name by itself.
  if (isAdded && sink.mapping[part] !== column) await setMapping(sink, part, column);
}

/** Adds what the job lacks of a source and a sink, as a native job that runs as it is. */
export function createNativeJob(): Promise<boolean> {
  const headers: PlainValue = { kind: 'object', entries: [['source', 'sinkbench']] };
  return editJob({
    type: 'create-job',
    fields: messageParts.map((name) => ({ name, type: parseType(typeOfPart(name)) })),
    rows: [
      { kind: 'INSERT', values: ['orders.created', 'order-1', headers, toBase64(utf8('{"total":42}'))] },
    ],
    sinkOptions: [
      ['url', 'nats://127.0.0.1:4222'],
      ['format', 'native'],
    ],
  });
}
