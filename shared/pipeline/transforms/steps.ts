import type { Block } from '../../options/block';
import type { Field } from '../../schema/data-type';
import type { Row, Value, RowKind } from '../../schema/row';
import type { Step } from '../transform';
import type { FoundField } from './read-options';

// The two shapes that most transforms have.

/** Gives some of the input's fields, in this order and under these names. */
export function picking(input: readonly Field[], picked: readonly FoundField[]): Step {
  return {
    fields: picked.map(({ name, type }) => ({ name, type })),
    changed: picked.filter(({ name, position }) => input[position]?.name !== name).map(({ name }) => name),
    copies: new Map(picked.map(({ name, position }) => [name, input[position]?.name ?? name])),
    apply: ({ kind, values }) => [{ kind, values: picked.map(({ position }) => values[position] ?? null) }],
  };
}

/**
 * Adds fields at the end. One whose name is in use takes that field's place. `compute` gives their values from the
 * input row, or undefined to drop the row.
 */
export function adding(
  input: readonly Field[],
  added: readonly Field[],
  compute: (row: Row) => readonly Value[] | undefined,
): Step {
  const fields = [...new Map([...input, ...added].map(({ name, type }) => [name, { name, type }])).values()];
  const positions = added.map(({ name }) => fields.findIndex((field) => field.name === name));
  return {
    fields,
    changed: added.map(({ name }) => name),
    apply(row) {
      const computed = compute(row);
      if (!computed) return [];
      const values = [...row.values];
      positions.forEach((position, at) => (values[position] = computed[at] ?? null));
      return [{ kind: row.kind, values }];
    },
  };
}

export const stringFields = (names: readonly string[]): Field[] =>
  names.map((name) => ({ name, type: { kind: 'string' } }));

/** Like `adding`, but a name that is in use is an error. */
export function appending(
  block: Block,
  input: readonly Field[],
  names: readonly string[],
  compute: (row: Row) => readonly Value[],
): Step | undefined {
  const taken = names.find((name) => input.some((field) => field.name === name));
  if (taken === undefined) return adding(input, stringFields(names), compute);
  block.findings.error(
    block.at,
    'repeated-field',
    `The input has a field "${taken}" already. Give the new one another name.`,
  );
  return undefined;
}

export const shortKinds: Readonly<Record<RowKind, string>> = {
  INSERT: '+I',
  UPDATE_BEFORE: '-U',
  UPDATE_AFTER: '+U',
  DELETE: '-D',
};
