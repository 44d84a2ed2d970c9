import { textOf } from '../../schema/read-value';
import { option } from '../../options/option';
import type { Field } from '../../schema/data-type';
import type { Value } from '../../schema/row';
import { javaReplace, javaPattern } from '../java/pattern';
import { type TransformPlugin, RowError } from '../transform';
import {
  allOf,
  listed,
  findField,
  requiredField,
  requiredText,
  faultAt,
  patternFaults,
} from './read-options';
import { adding } from './steps';

export const replace: TransformPlugin = {
  name: 'Replace',
  meaning: 'Replaces text in string fields.',
  options: [
    option('replace_field', 'field', 'The field to change.', { fieldType: 'string' }),
    option('replace_fields', 'list', 'Several fields to change, in place of replace_field.', {
      listsFields: true,
    }),
    option('pattern', 'string', 'The text to look for.', { required: true }),
    option('replacement', 'string', 'What to put in its place. With is_regex, $1 is the first group.', {
      required: true,
    }),
    option('is_regex', 'boolean', 'Reads the pattern as a Java regular expression.', { default: 'false' }),
    option('replace_first', 'boolean', 'With is_regex, replaces only the first match.', { default: 'false' }),
  ],
  read(block, { fields }) {
    const targets = allOf(
      listed(block, 'replace_fields')?.map((item) => findField(block, fields, textOf(item), item)) ?? [
        requiredField(block, fields, 'replace_field'),
      ],
    );
    const [pattern, replacement] = [requiredText(block, 'pattern'), requiredText(block, 'replacement')];
    const [isRegex, onlyFirst] = [block.isOn('is_regex'), block.isOn('replace_first')];
    if (!targets || pattern === undefined || replacement === undefined) return undefined;
    if (onlyFirst && !isRegex)
      block.findings.warning(
        block.rangeOf('replace_first'),
        'transform-quirk',
        'Without is_regex, SeaTunnel ignores replace_first and replaces every match.',
      );
    const misfitOf = ({ name, type }: Field): string | undefined =>
      type.kind === 'string' ? undefined : `Replace works only on strings, but "${name}" is ${type.kind}.`;
    const replaced = (field: Field, value: Value): Value => {
      if (value === null) return null;
      if (field.type.kind !== 'string') throw new RowError(misfitOf(field));
      return isRegex
        ? javaReplace(String(value), javaPattern(pattern), replacement, onlyFirst)
        : String(value).replaceAll(pattern, () => replacement);
    };
    return {
      ...adding(fields, targets, ({ values }) =>
        targets.map((field) => replaced(field, values[field.position] ?? null)),
      ),
      usesPatterns: isRegex,
      faults: [
        ...targets.flatMap((field) => misfitOf(field) ?? []).map((misfit) => faultAt(block.at, misfit)),
        ...(isRegex ? patternFaults(block, 'pattern', pattern) : []),
      ],
    };
  },
};
