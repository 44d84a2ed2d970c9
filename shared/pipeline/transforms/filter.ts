import { textOf } from '../../schema/read-value';
import { option } from '../../options/option';
import type { TransformPlugin } from '../transform';
import { listed, allOf, findField } from './read-options';
import { picking } from './steps';

export const filter: TransformPlugin = {
  name: 'Filter',
  meaning: 'Keeps or drops fields. To drop rows, use Sql or FilterRowKind.',
  options: [
    option('include_fields', 'list', 'The fields to keep, in this order.', { listsFields: true }),
    option('exclude_fields', 'list', 'The fields to drop.', { listsFields: true }),
    option('fields', 'list', 'The older name of include_fields.', { replacedBy: 'include_fields' }),
  ],
  read(block, { fields }) {
    const [included, excluded] = [
      listed(block, 'include_fields') ?? listed(block, 'fields'),
      listed(block, 'exclude_fields'),
    ];
    if (!included === !excluded) {
      block.findings.error(
        block.at,
        'bad-option',
        'Filter needs either include_fields or exclude_fields, and not both.',
      );
      return undefined;
    }
    const named = allOf((included ?? excluded)?.map((item) => findField(block, fields, textOf(item), item)));
    const others = fields
      .map((field, position) => ({ ...field, position }))
      .filter(({ name }) => !named?.some((field) => field.name === name));
    return named && picking(fields, included ? named : others);
  },
};
