import { textWriter } from '../message/json-payload';
import {
  compileTemplate,
  type Lookup,
  type Operand,
  type Template,
  TemplateError,
} from '../message/template';
import type { Failure } from '../run/failure';
import type { DataType, Field } from '../schema/data-type';
import type { Row, Value } from '../schema/row';
import type { MessageRules } from './output';

/** A computed string field. */
export interface Column {
  readonly name: string;
  readonly template: Template;
}

/** Beside field paths, a column's template may use the row's number and the run's id. */
export const columnWords = ['row', 'run'];

/** The schema with the computed columns: each takes the place of the field of its name, or is added at the end. */
export function withColumns(fields: readonly Field[], columns: readonly Column[]): Field[] {
  const byName = new Map(fields.map((field) => [field.name, field]));
  for (const { name } of columns) byName.set(name, { name, type: { kind: 'string' } });
  return [...byName.values()];
}

function descend(type: DataType, path: readonly string[]): Lookup<Value | undefined> | undefined {
  const [name, ...rest] = path;
  if (name === undefined) {
    const write = textWriter(type);
    return (value) => (value === null || value === undefined ? undefined : write(value));
  }
  if (type.kind === 'map') {
    const inner = descend(type.value, rest);
    const keyText = textWriter(type.key);
    const find = (map: ReadonlyMap<Value, Value>): Value | undefined =>
      type.key.kind === 'string' ? map.get(name) : [...map].find(([key]) => keyText(key) === name)?.[1];
    return inner && ((value) => (value instanceof Map ? inner(find(value)) : undefined));
  }
  const position = type.kind === 'row' ? type.fields.findIndex((field) => field.name === name) : Number(name);
  const isItem = type.kind === 'array' && /^\d+$/.test(name);
  const innerType = isItem ? type.element : type.kind === 'row' ? type.fields[position]?.type : undefined;
  const inner = innerType && descend(innerType, rest);
  return inner && ((value) => (Array.isArray(value) ? inner(value[position]) : undefined));
}

/** Reads a field as text, through nested rows, map keys and array positions. Undefined for a path that the schema lacks. */
export function pathLookup(
  fields: readonly Field[],
  path: readonly string[],
): Lookup<readonly Value[]> | undefined {
  return descend({ kind: 'row', fields }, path);
}

interface NumberedValues {
  readonly values: readonly Value[];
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
  sink: MessageRules & { readonly inputFields: readonly Field[] },
  columns: readonly Column[],
  runId: string,
): (row: Row, number: number) => Row | { readonly failure: Failure } {
  if (columns.length === 0) return (row) => row;
  const inSubject = subjectColumns(columns, sink.output.mapping?.subject);
  const steps = columns.map(({ name, template }, index) => {
    const visible = withColumns(sink.inputFields, columns.slice(0, index));
    const fill = compileTemplate<NumberedValues>(
      template,
      (operand) => {
        if (operand.kind === 'word')
          return operand.word === 'row' ? ({ number }) => String(number) : () => runId;
        const read = pathLookup(visible, operand.path);
        return ({ values }) => read?.(values);
      },
      inSubject.has(name) ? 'subject' : 'text',
      (operand) => computedBefore(operand, columns, index) !== undefined,
    );
    return { name, fill, position: sink.fields.findIndex((field) => field.name === name) };
  });

  return (row, number) => {
    const input = { values: [...row.values], number };
    for (const { name, fill, position } of steps) {
      try {
        input.values[position] = fill(input);
      } catch (error) {
        if (!(error instanceof TemplateError)) throw error;
        const message = `The column "${name}" cannot be computed: ${error.message}.`;
        return { failure: { code: error.code, message, next: nextSteps[error.code] } };
      }
    }
    return { kind: row.kind, values: input.values };
  };
}
