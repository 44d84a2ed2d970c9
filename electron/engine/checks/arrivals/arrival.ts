import { isUtf8 } from 'node:buffer';
import type { Job } from '../../../../shared/job/job';
import { masked } from '../../../../shared/job/secrets/masked';
import { maskQuotations } from '../../../../shared/job/secrets/secrets';
import { idHeader } from '../../../../shared/message/headers';
import { decodePayload } from '../../../../shared/message/payload-codec';
import { parseExactly, type MessageFields, addJsonFields } from '../../../../shared/streams/golden';
import type { StoredMessage } from '../../../../shared/streams/stream';
import { addTo } from '../../../../shared/text/lists';

/** A message that a stream gained, in a form that takes little memory. */
export interface Arrival {
  readonly seq: number;
  /** Its subject, id and headers, as the members of a JSON object. */
  readonly head: string;
  /** Its payload: as text if it is UTF-8, and else in base64. */
  readonly payload: string;
  readonly isText: boolean;
  /** Its payload as JSON text, if the job's `bench.payload` could decode it. */
  readonly decoded?: string;
  /** The same message with its secrets masked, if it has any. Only that form is written or shown. */
  readonly masked?: Arrival;
}

function compact({ seq, subject, id, headers, data }: StoredMessage, decoded: string | undefined): Arrival {
  const byName = new Map<string, string[]>();
  for (const [name, value] of headers) addTo(byName, name, value.trim());
  const entries = [...byName]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, values]) => [name, values.length === 1 ? values[0] : values]);
  const head = JSON.stringify({
    subject,
    id: id ?? undefined,
    headers: entries.length > 0 ? Object.fromEntries(entries) : undefined,
  }).slice(1, -1);
  const isText = isUtf8(data);
  return {
    seq,
    head,
    isText,
    payload: Buffer.from(data.buffer, data.byteOffset, data.length).toString(isText ? 'utf8' : 'base64'),
    ...(decoded !== undefined && { decoded }),
  };
}

/** What a job brings to the reading of messages. */
export type ReadingRules = Pick<Job, 'everySecret' | 'codec'>;

export function arrivalOf(
  message: StoredMessage,
  { everySecret: secrets = [], codec }: ReadingRules = {},
): Arrival {
  const decoded = codec && decodePayload(codec, message.data).json;
  const arrival = compact(message, decoded);
  if (secrets.length === 0) return arrival;
  const { head, payload, isText } = arrival;
  const text = head + (isText ? payload : Buffer.from(message.data).toString());
  if (maskQuotations(text, secrets) === text) return arrival;
  const { data, ...rest } = masked(message, secrets);
  return {
    ...arrival,
    masked: compact(
      { ...rest, data: isText ? Buffer.from(maskQuotations(payload, secrets)) : data },
      masked(decoded, secrets),
    ),
  };
}

/** Its payload as a JSON value, or undefined if it is none. */
export function jsonOf({ payload, isText, decoded }: Arrival): unknown {
  try {
    return isText || decoded ? parseExactly(decoded ?? payload) : undefined;
  } catch {
    return undefined;
  }
}

/** Its fields, with the payload in each of the forms that are asked for. One that is no JSON shows as its text. */
export function fieldsOfArrival(arrival: Arrival, forms: ReadonlySet<string>): MessageFields {
  const { head, payload, isText } = arrival;
  const { subject, id = null, headers = {} } = JSON.parse(`{${head}}`) as Record<string, unknown>;
  const fields: MessageFields = new Map([
    ['subject', JSON.stringify(subject)],
    ['id', JSON.stringify(id)],
  ]);
  for (const [name, value] of Object.entries(headers as object))
    fields.set(`headers.${name}`, JSON.stringify(value));
  if (id !== null) fields.set(`headers.${idHeader}`, JSON.stringify(id));
  const inWords = isText ? JSON.stringify(payload) : `(bytes ${payload})`;
  if (forms.has('text')) fields.set('text', inWords);
  if (forms.has('data'))
    fields.set('data', `"${isText ? Buffer.from(payload).toString('base64') : payload}"`);
  const json = forms.has('json') ? jsonOf(arrival) : undefined;
  if (json !== undefined) addJsonFields(fields, 'json', json);
  else if (forms.has('json')) fields.set('json', `(no JSON: ${inWords})`);
  return fields;
}
