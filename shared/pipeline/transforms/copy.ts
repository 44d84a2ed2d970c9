import { textOf } from '../../schema/read-value';
import { option } from '../../options/option';
import type { TransformPlugin } from '../transform';
import {
  type FoundField,
  allOf,
  requiredField,
  requiredText,
  requiredEntries,
  findField,
} from './read-options';
import { adding } from './steps';

export const copy: TransformPlugin = {
  name: 'Copy',
  meaning: 'Adds copies of fields.',
  options: [
    option('fields', 'object', 'Each copy, as new = old.', {
      each: option('field', 'field', 'The field to copy.'),
    }),
    option('src_field', 'field', 'The one field to copy, in place of fields.'),
    option('dest_field', 'string', 'The name of its copy.'),
  ],
  read(block, { fields }) {
    const named = (field: FoundField | undefined, name: string | undefined): FoundField | undefined =>
      field && name !== undefined ? { ...field, name } : undefined;
    const copies = allOf(
      block.entry('src_field') && !block.entry('fields')
        ? [named(requiredField(block, fields, 'src_field'), requiredText(block, 'dest_field'))]
        : requiredEntries(block, 'fields')?.map(([name, { value }]) =>
            named(findField(block, fields, textOf(value), value), name),
          ),
    );
    return (
      copies && adding(fields, copies, ({ values }) => copies.map(({ position }) => values[position] ?? null))
    );
  },
};
