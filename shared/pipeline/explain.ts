import { idHeader } from '../message/headers';
import { textWriter } from '../message/json-payload';
import { readableText } from '../message/payload-text';
import type { DataType } from '../schema/data-type';
import type { Row, RowKind, Value } from '../schema/row';
import { printType } from '../schema/type-text';
import { counted } from '../text/figures';
import { shortened } from '../text/shortened';
import {
  mappedPosition,
  type MessagePart,
  messageParts,
  type MessageRules,
  type NativeOutput,
  partTypes,
} from './output';
import { messageMapper, trimmedText } from './to-message';

/** The rule that decided one part of a message. */
export type Rule =
  /** The mapped field gives the part. */
  | 'field'
  /** The mapped field is null or blank in this row, and gives nothing. */
  | 'blank'
  /** The mapped field is blank, and the subject option takes its place. */
  | 'fallback'
  /** No field is mapped, and the subject option gives the subject. */
  | 'option'
  /** There is no id field's value, but the row's headers hold an id. */
  | 'id-header'
  | 'unmapped'
  /** The mapping names no field of the schema. */
  | 'skipped'
  | 'wrong-type'
  /** The part cannot be done without, and nothing gives it. */
  | 'missing'
  /** The row's value cannot be sent. */
  | 'refused'
  /** JSON format sends the whole row as the data, and neither id nor headers. */
  | 'whole-row'
  | 'not-in-json';

export interface PartExplanation {
  readonly rule: Rule;
  /** The field that the mapping names, whether or not the schema has it. */
  readonly field?: string;
}

/** How a row becomes its message. Without a row it tells what the mapping does with any. */
export interface Explanation {
  readonly parts: Readonly<Record<MessagePart, PartExplanation>>;
  readonly kind?: RowKind;
  /** The start of each field's value as text, by name. */
  readonly values: ReadonlyMap<string, string | null>;
}

const longestShown = 200;

function shown(value: Value, type: DataType): string | null {
  if (value === null) return null;
  if (!(value instanceof Uint8Array)) return textWriter(type)(value);
  return readableText(value) ?? counted(value.length, 'byte');
}

function jsonRule({ output: { subject } }: MessageRules, part: MessagePart): Rule {
  if (part === 'subject') return subject === undefined ? 'missing' : 'option';
  return part === 'data' ? 'whole-row' : 'not-in-json';
}

function nativeRule(
  rules: MessageRules,
  output: NativeOutput,
  part: MessagePart,
  row: Row | undefined,
): Rule {
  const hasOption = output.subject !== undefined;
  const valueOf = (of: MessagePart): Value => row?.values[mappedPosition(rules, of)] ?? null;
  const field = rules.fields[mappedPosition(rules, part)];
  if (field && printType(field.type) !== partTypes[part]) return 'wrong-type';

  const value = valueOf(part);
  const isBlank = value === null || (typeof value === 'string' && trimmedText(value) === '');
  if (field && (!row || !isBlank)) return 'field';
  const headers = valueOf('headers');
  if (part === 'id' && headers instanceof Map && headers.get(idHeader)) return 'id-header';
  if (field) return part === 'subject' && hasOption ? 'fallback' : 'blank';
  if (part === 'data' || (part === 'subject' && !hasOption)) return 'missing';
  if (output.mapping[part] !== undefined && !output.hasDefaultMapping) return 'skipped';
  return part === 'subject' ? 'option' : 'unmapped';
}

/** Says which rule won for each part. */
export function explain(rules: MessageRules, row?: Row): Explanation {
  const mapped = row && messageMapper(rules)(row);
  const refusedPart = mapped && 'failure' in mapped ? mapped.part : undefined;
  const [subject, id, headers, data] = messageParts.map((part): PartExplanation => {
    const rule =
      rules.output.kind === 'native' ? nativeRule(rules, rules.output, part, row) : jsonRule(rules, part);
    const isRefused = part === refusedPart && !['missing', 'wrong-type', 'blank'].includes(rule);
    return { rule: isRefused ? 'refused' : rule, field: rules.output.mapping?.[part] };
  }) as [PartExplanation, PartExplanation, PartExplanation, PartExplanation];
  const values = (row ? rules.fields : []).map(({ name, type }, position) => {
    const text = shown(row?.values[position] ?? null, type);
    return [name, text && shortened(text, longestShown)] as const;
  });
  return { parts: { subject, id, headers, data }, kind: row?.kind, values: new Map(values) };
}
