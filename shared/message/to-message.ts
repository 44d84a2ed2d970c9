import type { MessagePart, Sink } from '../job/job';
import type { Failure } from '../run/failure';
import { inHashOrder, stringHash } from '../schema/hash-order';
import { encodable, javaTrim, utf8 } from '../schema/java-text';
import type { Row, Value } from '../schema/row';
import { headerKeyFault, headerValueFault, idHeader, rowKindHeader } from './headers';
import { rowWriter } from './json-payload';
import type { Header, Message } from './message';
import { quoteShort, subjectFailure } from './subject';

/** What decides a sink's messages. It holds no secret. */
export type MessageRules = Pick<
  Sink,
  'fields' | 'format' | 'subject' | 'mapping' | 'hasDefaultMapping' | 'includeRowKindHeader'
>;

/** Why a row has no message. */
interface Unmapped {
  readonly failure: Failure;
  readonly part: MessagePart;
  readonly intendedSubject?: string;
}

/** Where a part's field is in a row; -1 when its mapping is skipped. */
export function mappedPosition(rules: MessageRules, part: MessagePart): number {
  const name = rules.mapping[part];
  return rules.format === 'native' ? rules.fields.findIndex((field) => field.name === name) : -1;
}

export function trimmedText(value: Value | undefined): string {
  return typeof value === 'string' ? javaTrim(value) : '';
}

const noHeaders: readonly Header[] = [];

function jsonMapper({ fields, subject = '' }: MessageRules): (row: Row) => Message | Unmapped {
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

function nativeMapper(rules: MessageRules): (row: Row) => Message | Unmapped {
  const subjectAt = mappedPosition(rules, 'subject');
  const idAt = mappedPosition(rules, 'id');
  const headersAt = mappedPosition(rules, 'headers');
  const dataAt = mappedPosition(rules, 'data');
  const field = (part: MessagePart): string => `The ${part} field "${rules.mapping[part] ?? part}"`;
  let lastLegalSubject: string | undefined;

  return ({ kind, values }) => {
    const subject = encodable((subjectAt >= 0 && trimmedText(values[subjectAt])) || (rules.subject ?? ''));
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

    let headers: Header[] = rules.includeRowKindHeader ? [[rowKindHeader, kind]] : [];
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

/** The one way from a row to its message, for the preview and the publisher alike. */
export function messageMapper(rules: MessageRules): (row: Row) => Message | Unmapped {
  return rules.format === 'json' ? jsonMapper(rules) : nativeMapper(rules);
}
