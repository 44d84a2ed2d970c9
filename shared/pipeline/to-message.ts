import { headerKeyFault, headerValueFault, idHeader, rowKindHeader } from '../message/headers';
import { rowWriter } from '../message/json-payload';
import type { Header, Message } from '../message/message';
import { quoteShort, subjectFailure } from '../message/subject';
import type { Failure } from '../run/failure';
import { inHashOrder, stringHash } from '../schema/hash-order';
import { encodable, javaTrim, utf8 } from '../schema/java-text';
import type { Row, Value } from '../schema/row';
import { mappedPosition, type MessagePart, type MessageRules, type NativeOutput } from './output';

/** Why a row has no message. */
interface Unmapped {
  readonly failure: Failure;
  readonly part: MessagePart;
  readonly intendedSubject?: string;
}

export function trimmedText(value: Value | undefined): string {
  return typeof value === 'string' ? javaTrim(value) : '';
}

const noHeaders: readonly Header[] = [];

function jsonMapper({ fields, output: { subject = '' } }: MessageRules): (row: Row) => Message | Unmapped {
  const write = rowWriter(fields);
  const failure = subjectFailure(subject);
  if (failure) return () => ({ failure, part: 'subject', intendedSubject: subject });
  const sent = encodable(subject);
  return (row) => ({ subject: sent, id: null, headers: noHeaders, data: utf8(write(row.values)) });
}

function headerFault(key: string, value: Value): string | undefined {
  const keyFault = headerKeyFault(key);
  if (keyFault) return `the key ${quoteShort(key)} ${keyFault}`;
  const valueFault = value === null ? 'is null' : headerValueFault(String(value));
  return valueFault && `the value of ${quoteShort(key)} ${valueFault}`;
}

/** The client sends headers in hash-table order. The id goes first all the same: older servers can miss a later one. */
function inWireOrder(headers: readonly Header[]): Header[] {
  return inHashOrder(headers, ([key]) => stringHash(key)).sort(
    ([a], [b]) => Number(b === idHeader) - Number(a === idHeader),
  );
}

function nativeMapper(rules: MessageRules, output: NativeOutput): (row: Row) => Message | Unmapped {
  const subjectAt = mappedPosition(rules, 'subject');
  const idAt = mappedPosition(rules, 'id');
  const headersAt = mappedPosition(rules, 'headers');
  const dataAt = mappedPosition(rules, 'data');
  const field = (part: MessagePart): string => `The ${part} field "${output.mapping[part] ?? part}"`;
  let lastLegalSubject: string | undefined;

  return ({ kind, values }) => {
    const subject = encodable((subjectAt >= 0 && trimmedText(values[subjectAt])) || (output.subject ?? ''));
    const refuse = (part: MessagePart, code: string, fault: string, next: string): Unmapped => ({
      failure: { code, message: `${field(part)} ${fault}.`, next },
      part,
      intendedSubject: subject || undefined,
    });
    if (subject === '') {
      const next = 'Give the row a subject, or set the subject option as a fallback.';
      return refuse('subject', 'no-subject', 'is blank, and the sink has no subject option', next);
    }
    if (subject !== lastLegalSubject) {
      const failure = subjectFailure(subject);
      if (failure) return { failure, part: 'subject', intendedSubject: subject };
      lastLegalSubject = subject;
    }

    const id = (idAt >= 0 && trimmedText(values[idAt])) || null;
    const idFault = id && headerValueFault(id);
    if (idFault)
      return refuse('id', 'bad-id', idFault, 'An id travels as a header: keep it to ASCII on one line.');

    let headers: Header[] = output.includeRowKindHeader ? [[rowKindHeader, kind]] : [];
    const map = headersAt >= 0 ? values[headersAt] : null;
    if (map instanceof Map) {
      for (const [key, value] of map) {
        const fault = headerFault(key, value);
        const next = 'Keep header keys to printable ASCII without colons, and values to ASCII on one line.';
        if (fault) return refuse('headers', 'bad-header', `cannot be sent as headers: ${fault}`, next);
        headers.push([key, key === idHeader ? (id ?? value) : value]);
      }
      if (headers.length > 1) headers = inWireOrder(headers);
    }

    const data = values[dataAt];
    if (data instanceof Uint8Array) return { subject, id, headers, data };
    if (rules.fields[dataAt]?.type.kind !== 'bytes')
      return refuse(
        'data',
        'null-data',
        'is not a bytes field of the schema',
        'Map a bytes field as the data.',
      );
    return refuse('data', 'null-data', 'is null', 'Give the row its data as base64; "" is an empty payload.');
  };
}

/** Makes messages as SeaTunnel's sink does, in its JSON or its native format. */
export function messageMapper(rules: MessageRules): (row: Row) => Message | Unmapped {
  return rules.output.kind === 'native' ? nativeMapper(rules, rules.output) : jsonMapper(rules);
}
