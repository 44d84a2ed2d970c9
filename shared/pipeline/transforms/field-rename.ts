import type { Block } from '../../options/block';
import { option } from '../../options/option';
import { javaTrim } from '../../schema/java-text';
import { type Range, applyEdits } from '../../text/range';
import { javaPattern } from '../java/pattern';
import type { TransformPlugin } from '../transform';
import { requiredText, patternOption, allOf, requiredField } from './read-options';
import { picking } from './steps';

interface Rule {
  /** Where it matches in a name. */
  matchesIn(name: string): Range[];
  readonly to: string;
}

function ruleOf(rule: Block): Rule | undefined {
  rule.reportUnknown();
  const [from, to] = [requiredText(rule, 'replace_from'), requiredText(rule, 'replace_to')];
  if (from === undefined || to === undefined) return undefined;
  if (!rule.isOn('is_regex'))
    return { to, matchesIn: (name) => (name === from ? [{ start: 0, end: name.length }] : []) };
  const pattern = patternOption(rule, 'replace_from', from);
  return (
    pattern && {
      to,
      matchesIn: (name) =>
        Array.from(name.matchAll(javaPattern(from)), ({ 0: match, index }) => ({
          start: index,
          end: index + match.length,
        })),
    }
  );
}

export const fieldRename: TransformPlugin = {
  name: 'FieldRename',
  meaning: 'Renames fields one by one, or all of them by rules.',
  options: [
    option('specific', 'list', 'Names for single fields, which no rule changes further.', {
      options: [
        option('field_name', 'field', 'The field to rename.', { required: true }),
        option('target_name', 'string', 'Its new name.', { required: true }),
      ],
    }),
    option(
      'replacements_with_regex',
      'list',
      'Of these rules, the last that matches a name is applied to it.',
      {
        options: [
          option('replace_from', 'string', 'A Java regular expression.', { required: true }),
          option('replace_to', 'string', 'Plain text to put in place of each match.', { required: true }),
          option('is_regex', 'boolean', 'With false, replace_from must be the whole name.', {
            default: 'true',
          }),
        ],
      },
    ),
    option('convert_case', 'enum', 'Changes the case of every name.', { values: ['UPPER', 'LOWER'] }),
    option('prefix', 'string', 'Goes before every name.'),
    option('suffix', 'string', 'Goes after every name.'),
  ],
  read(block, { fields }) {
    const specific = allOf(
      block.blocks('specific').map((item) => {
        item.reportUnknown();
        const [field, name] = [requiredField(item, fields, 'field_name'), requiredText(item, 'target_name')];
        return field && name !== undefined ? { ...field, name } : undefined;
      }),
    );
    const rules = allOf(block.blocks('replacements_with_regex').map(ruleOf));
    const [letterCase, prefix = '', suffix = ''] = ['convert_case', 'prefix', 'suffix'].map((name) =>
      block.text(name),
    );
    if (!specific || !rules) return undefined;
    const byRules = (name: string): string => {
      const rule = rules.findLast((each) => each.matchesIn(name).length > 0);
      const cased =
        letterCase === 'UPPER' ? name.toUpperCase() : letterCase === 'LOWER' ? name.toLowerCase() : name;
      const edits = rule?.matchesIn(name).map((range) => ({ ...range, text: javaTrim(rule.to) })) ?? [];
      return javaTrim(prefix) + applyEdits(cased, edits) + javaTrim(suffix);
    };
    return picking(
      fields,
      fields.map(
        ({ name, type }, position) =>
          specific.find((field) => field.position === position) ?? { name: byRules(name), type, position },
      ),
    );
  },
};
