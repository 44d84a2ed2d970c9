import { textOf } from '../../schema/read-value';
import { option } from '../../options/option';
import type { TransformPlugin } from '../transform';
import { allOf, requiredEntries, findField } from './read-options';
import { picking } from './steps';

export const fieldMapper: TransformPlugin = {
  name: 'FieldMapper',
  meaning: 'Keeps the mapped fields, in the order and under the names of the mapping.',
  options: [
    option('field_mapper', 'object', 'Each field to keep, as old = new.', {
      required: true,
      each: option('name', 'string', "The field's new name."),
    }),
  ],
  read(block, { fields }) {
    const picked = allOf(
      requiredEntries(block, 'field_mapper')?.map(([old, { key, value }]) => {
        const field = findField(block, fields, old, key);
        return field && { ...field, name: textOf(value) };
      }),
    );
    return picked && picking(fields, picked);
  },
};
