import { textWriter, jsonWriter } from '../message/json-payload';
import {
  compileTemplate,
  type Lookup,
  type Operand,
  type Template,
  TemplateError,
} from '../message/template';
import type { Failure } from '../run/failure';
import type { DataType, Field } from '../schema/data-type';
import { utf8, encodable } from '../schema/java-text';
import type { Row, Value } from '../schema/row';
import type { MessageRules } from './output';
import { uuidOf } from './repeatable-random';
import type { RunIdentity } from './transform';

/** A computed field. It is a string, or bytes when it is mapped to the data, or a map when it has `entries`. */
export interface Column {
  readonly name: string;
  readonly template: Template;
  readonly entries?: readonly (readonly [key: string, template: Template])[];
}

/** What a column's template may use beside field paths. */
export const columnWords = ['json', 'row', 'run', 'uuid', 'now'];

const string: DataType = { kind: 'string' };

/** The schema with the computed columns: each takes the place of the field of its name, or is added at the end. */
export function withColumns(
  fields: readonly Field[],
  columns: readonly Column[],
  dataField?: string,
): Field[] {
  const byName = new Map(fields.map((field) => [field.name, field]));
  for (const { name, entries } of columns)
    byName.set(name, {
      name,
      type: entries
        ? { kind: 'map', key: string, value: string }
        : name === dataField
          ? { kind: 'bytes' }
          : string,
    });
  return [...byName.values()];
}

function descend(
  type: DataType,
  path: readonly string[],
  asJson: boolean,
): Lookup<Value | undefined> | undefined {
  const [name, ...rest] = path;
  if (name === undefined) {
    const write = asJson ? jsonWriter(type) : textWriter(type);
    return (value) => (value === undefined || (value === null && !asJson) ? undefined : write(value));
  }
  if (type.kind === 'map') {
    const inner = descend(type.value, rest, asJson);
    const keyText = textWriter(type.key);
    const find = (map: ReadonlyMap<Value, Value>): Value | undefined =>
      type.key.kind === 'string' ? map.get(name) : [...map].find(([key]) => keyText(key) === name)?.[1];
    return inner && ((value) => (value instanceof Map ? inner(find(value)) : undefined));
  }
  const position = type.kind === 'row' ? type.fields.findIndex((field) => field.name === name) : Number(name);
  const isItem = type.kind === 'array' && /^\d+$/.test(name);
  const innerType = isItem ? type.element : type.kind === 'row' ? type.fields[position]?.type : undefined;
  const inner = innerType && descend(innerType, rest, asJson);
  return inner && ((value) => (Array.isArray(value) ? inner(value[position]) : undefined));
}

/** Reads a field as text, through nested rows, map keys and array positions. Undefined for a path that the schema lacks. */
export function pathLookup(
  fields: readonly Field[],
  path: readonly string[],
  asJson = false,
): Lookup<readonly Value[]> | undefined {
  return descend({ kind: 'row', fields }, path, asJson);
}

interface NumberedValues {
  readonly values: readonly Value[];
  /** The row as it came, without the computed columns. */
  readonly given: readonly Value[];
  readonly number: number;
}

const nextSteps: Record<TemplateError['code'], string> = {
  'bad-template': 'Correct the template.',
  'missing-template-value': 'Give the row that value, or change the template.',
  'unsafe-subject-value': 'Change the value, or put partition or hash of it in the subject.',
};

function computedBefore(operand: Operand, columns: readonly Column[], index: number): Column | undefined {
  return columns.slice(0, index).find(({ name }) => operand.kind === 'path' && name === operand.path[0]);
}

/** The column that is the subject, and those that are written into it. Their own dots are meant; a row's are not. */
function subjectColumns(
  columns: readonly Column[],
  subjectField: string | undefined,
): Set<string | undefined> {
  const names = new Set([subjectField]);
  for (const [index, { name, template }] of [...columns.entries()].reverse()) {
    for (const part of names.has(name) ? template : []) {
      if (typeof part !== 'string' && part.kind === 'value')
        names.add(computedBefore(part.operand, columns, index)?.name);
    }
  }
  return names;
}

/** Turns a row of a sink's input into one of the sink's schema. A template sees the columns computed before it. */
export function computeColumns(
  sink: MessageRules & { readonly name?: string; readonly inputFields: readonly Field[] },
  columns: readonly Column[],
  { runId, clock }: RunIdentity,
): (row: Row, number: number) => Row | { readonly failure: Failure } {
  if (columns.length === 0) return (row) => row;
  const inSubject = subjectColumns(columns, sink.output.mapping?.subject);
  const steps = columns.map(({ name, template, entries }, index) => {
    const visible = withColumns(sink.inputFields, columns.slice(0, index));
    const lookUp = (operand: Exclude<Operand, { kind: 'text' }>): Lookup<NumberedValues> => {
      if (operand.kind === 'word') {
        if (operand.word === 'uuid') return ({ number }) => uuidOf(runId, sink.name ?? '', name, number);
        if (operand.word === 'row') return ({ number }) => String(number);
        const text = operand.word === 'now' ? clock.toISOString() : runId;
        return () => text;
      }
      const isWholeRow = operand.path.length === 0;
      const read = pathLookup(isWholeRow ? sink.inputFields : visible, operand.path, operand.kind === 'json');
      return ({ values, given }) => read?.(isWholeRow ? given : values);
    };
    const compile = (each: Template): ((input: NumberedValues) => string) =>
      compileTemplate(
        each,
        lookUp,
        inSubject.has(name) ? 'subject' : 'text',
        (operand) => computedBefore(operand, columns, index) !== undefined,
      );
    const members = entries?.map(([key, each]) => [key, compile(each)] as const);
    const fill: (input: NumberedValues) => Value = members
      ? (input) => new Map(members.map(([key, member]) => [key, member(input)]))
      : compile(template);
    return { name, fill, position: sink.fields.findIndex((field) => field.name === name) };
  });
  const data = steps.find(({ name }) => name === sink.output.mapping?.data)?.position ?? -1;
  return (row, number) => {
    const input = { values: [...row.values], given: row.values, number };
    for (const { name, fill, position } of steps) {
      try {
        input.values[position] = fill(input);
      } catch (error) {
        if (!(error instanceof TemplateError)) throw error;
        const message = `The column "${name}" cannot be computed: ${error.message}.`;
        return { failure: { code: error.code, message, next: nextSteps[error.code] } };
      }
    }
    // Only now, so that a later column can still use the payload's text, as {{hash .data}} does.
    const payload = input.values[data];
    if (typeof payload === 'string') input.values[data] = utf8(encodable(payload));
    return { kind: row.kind, values: input.values };
  };
}
