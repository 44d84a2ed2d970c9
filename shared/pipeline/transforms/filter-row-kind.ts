import type { Block } from '../../options/block';
import { textOf } from '../../schema/read-value';
import { option } from '../../options/option';
import { describeValue } from '../../schema/read-value';
import { type RowKind, rowKinds } from '../../schema/row';
import type { TransformPlugin } from '../transform';
import { listed } from './read-options';

function kindsOf(block: Block, name: string): RowKind[] | undefined {
  return listed(block, name)?.flatMap((item) => {
    const kind = rowKinds.find((known) => known === textOf(item).toUpperCase());
    if (!kind)
      block.findings.error(
        item,
        'bad-option',
        `${name} takes ${rowKinds.join(', ')}, and not ${describeValue(item)}.`,
      );
    return kind ?? [];
  });
}

export const filterRowKind: TransformPlugin = {
  name: 'FilterRowKind',
  meaning: 'Keeps or drops rows by their kind.',
  options: [
    option('include_kinds', 'list', 'The kinds to keep. It wins over exclude_kinds.', { values: rowKinds }),
    option('exclude_kinds', 'list', 'The kinds to drop.', { values: rowKinds }),
  ],
  read(block, { fields }) {
    const [included = [], excluded = []] = [kindsOf(block, 'include_kinds'), kindsOf(block, 'exclude_kinds')];
    if (included.length + excluded.length === 0) {
      block.findings.error(block.at, 'missing-option', 'FilterRowKind needs include_kinds or exclude_kinds.');
      return undefined;
    }
    const kept = included.length > 0 ? included : rowKinds.filter((kind) => !excluded.includes(kind));
    return {
      fields,
      changed: [],
      apply: (row) => (kept.includes(row.kind) ? [row] : []),
      whyDropped: ({ kind }) => `It does not keep ${kind} rows.`,
    };
  },
};
