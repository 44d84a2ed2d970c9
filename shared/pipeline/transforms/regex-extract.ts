import { textOf } from '../../schema/read-value';
import { option } from '../../options/option';
import type { Value } from '../../schema/row';
import { counted } from '../../text/figures';
import { groupCountOf } from '../java/pattern';
import { javaText } from '../java/to-string';
import { type TransformPlugin, RowError } from '../transform';
import { requiredText, patternOption, requiredNames, listed, faultAt } from './read-options';
import { adding, stringFields } from './steps';

export const regexExtract: TransformPlugin = {
  name: 'RegexExtract',
  meaning: "Adds the groups of a pattern's first match as string fields.",
  options: [
    option('source_field', 'field', 'The field to search.', { required: true }),
    option('regex_pattern', 'string', 'A Java regular expression with a group for each output field.', {
      required: true,
    }),
    option('output_fields', 'list', 'The names of the new fields.', { required: true }),
    option('default_values', 'list', 'Their values for a null, or when nothing matches.'),
  ],
  read(block, { fields }) {
    const [source, pattern, names] = [
      requiredText(block, 'source_field'),
      patternOption(block, 'regex_pattern'),
      requiredNames(block, 'output_fields'),
    ];
    const defaults =
      listed(block, 'default_values')?.map((item) => (item.kind === 'null' ? null : textOf(item))) ?? [];
    if (source === undefined || !pattern || !names) return undefined;
    const misfit =
      groupCountOf(pattern) !== names.length
        ? `The pattern has ${counted(groupCountOf(pattern), 'group')}`
        : defaults.length > 0 &&
          defaults.length !== names.length &&
          `There are ${counted(defaults.length, 'default value')}`;
    if (misfit)
      return void block.findings.error(
        block.rangeOf('output_fields'),
        'bad-option',
        `${misfit} for ${counted(names.length, 'output field')}. They must be as many.`,
      );

    const position = fields.findIndex(({ name }) => name === source);
    const type = fields[position]?.type;
    const absent = `The transform's input has no field "${source}".`;
    const print = type && javaText(type);
    const groupsOf = (value: Value): readonly Value[] => {
      if (!print) throw new RowError(absent);
      pattern.lastIndex = 0;
      return (value === null ? undefined : pattern.exec(print(value))?.slice(1)) ?? defaults;
    };
    return {
      ...adding(fields, stringFields(names), ({ values }) => groupsOf(values[position] ?? null)),
      usesPatterns: true,
      faults: type ? [] : [faultAt(block.rangeOf('source_field'), absent)],
    };
  },
};
