import { option } from '../../options/option';
import type { TransformPlugin } from '../transform';
import { appending, shortKinds } from './steps';

export const rowKindExtractor: TransformPlugin = {
  name: 'RowKindExtractor',
  meaning: "Adds the row's kind as a field, and makes the row an INSERT.",
  options: [
    option('custom_field_name', 'string', "The new field's name.", { default: 'row_kind' }),
    option('transform_type', 'enum', 'SHORT gives +I, -U, +U or -D, and FULL the whole name.', {
      values: ['SHORT', 'FULL'],
      default: 'SHORT',
    }),
  ],
  read(block, { fields }) {
    const isFull = block.text('transform_type') === 'FULL';
    const step = appending(block, fields, [block.text('custom_field_name') ?? ''], ({ kind }) => [
      isFull ? kind : shortKinds[kind],
    ]);
    return (
      step && {
        ...step,
        apply: (row, occasion) => step.apply(row, occasion).map(({ values }) => ({ kind: 'INSERT', values })),
      }
    );
  },
};
