import type { BridgeConfig, Route } from '../kinesis/config';
import type { RecordsChoice } from '../kinesis/record';
import type { Field } from '../schema/data-type';

export const messageParts = ['subject', 'id', 'headers', 'data'] as const;

export type MessagePart = (typeof messageParts)[number];

/** The type that each part's field must have, as `printType` writes it. */
export const partTypes: Readonly<Record<MessagePart, string>> = {
  subject: 'string',
  id: 'string',
  headers: 'map<string,string>',
  data: 'bytes',
};

/** The field that gives each part of a message. A name that is not a field of the schema is skipped. */
export type Mapping = Readonly<Partial<Record<MessagePart, string>>>;

/** Each row is sent whole, as a JSON object, to one subject. */
interface JsonOutput {
  readonly kind: 'json';
  /** The `subject` option, trimmed. It is undefined when blank. */
  readonly subject?: string;
  readonly mapping?: undefined;
}

/** A row's fields are the subject, id, headers and payload of its message. */
export interface NativeOutput {
  readonly kind: 'native';
  /** The `subject` option, trimmed, for rows that give no subject. It is undefined when blank. */
  readonly subject?: string;
  readonly mapping: Mapping;
  /** The job has no `native_format_fields`. */
  readonly hasDefaultMapping: boolean;
  readonly includeRowKindHeader: boolean;
}

/** Each row is a Kinesis record, which is sent as the Kinesis-NATS bridge would send it. */
export interface BridgeOutput {
  readonly kind: 'bridge';
  readonly config: BridgeConfig;
  /** The context of the `nats` command that gives the sink its target. */
  readonly context?: string;
  readonly records: RecordsChoice;
  /** Undefined until it is known which of the config's streams the records came from. */
  readonly route?: Route;
  readonly subject?: undefined;
  readonly mapping?: undefined;
}

/** How a sink makes a message of a row. */
export type Output = JsonOutput | NativeOutput | BridgeOutput;

/** All that decides the message of a row whose columns are computed. */
export interface MessageRules {
  readonly fields: readonly Field[];
  readonly output: Output;
}

/** The position in a row of the field that gives this part, or -1 when no field does. */
export function mappedPosition({ fields, output }: MessageRules, part: MessagePart): number {
  return fields.findIndex(({ name }) => name === output.mapping?.[part]);
}

export const sendsRowKind = (output: Output): boolean =>
  output.kind === 'native' && output.includeRowKindHeader;

/** Whether the subject may differ from row to row. */
export const routesByRow = (rules: MessageRules): boolean =>
  rules.output.kind === 'bridge' || mappedPosition(rules, 'subject') >= 0;
