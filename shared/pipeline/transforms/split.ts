import { option } from '../../options/option';
import type { Value } from '../../schema/row';
import { javaSplit, javaPattern } from '../java/pattern';
import { javaText } from '../java/to-string';
import type { TransformPlugin } from '../transform';
import { requiredField, requiredText, requiredNames, patternFaults } from './read-options';
import { adding, stringFields } from './steps';

export const split: TransformPlugin = {
  name: 'Split',
  meaning: 'Cuts a field into several string fields.',
  options: [
    option('split_field', 'field', 'The field to cut.', { required: true }),
    option(
      'separator',
      'string',
      'A Java regular expression, so write a dot as "\\\\." and a bar as "\\\\|".',
      { required: true },
    ),
    option('output_fields', 'list', 'The names of the pieces. The last takes the rest.', { required: true }),
  ],
  read(block, { fields }) {
    const [field, separator, names] = [
      requiredField(block, fields, 'split_field'),
      requiredText(block, 'separator'),
      requiredNames(block, 'output_fields'),
    ];
    if (!field || separator === undefined || !names) return undefined;
    if (/^[.|$^]$/.test(separator))
      block.findings.warning(
        block.rangeOf('separator'),
        'transform-quirk',
        `The separator is a regular expression, in which ${separator} is no plain character. Write "[${separator.replace('^', '\\\\^')}]".`,
      );
    const print = javaText(field.type);
    const piecesOf = (value: Value): Value[] =>
      value === null ? [] : javaSplit(print(value), javaPattern(separator), names.length);
    return {
      ...adding(fields, stringFields(names), ({ values }) => piecesOf(values[field.position] ?? null)),
      usesPatterns: true,
      faults: patternFaults(block, 'separator', separator),
    };
  },
};
