import type { Block } from '../../options/block';
import { matchesWhole } from '../../pipeline/java/pattern';
import type { WithinTime } from '../../pipeline/transform';
import { transformPlugins } from '../../pipeline/transforms/all';
import { requiredText, patternOption } from '../../pipeline/transforms/read-options';
import type { Field } from '../../schema/data-type';
import { type SourceTable, tablePathOf } from '../../schema/source-table';
import type { SinkInput, Source } from '../job';
import type { Plugin } from './plugins';

/** The rows of one table on their way to a sink. */
export interface Flow extends SinkInput {
  readonly fields: readonly Field[];
  /** False once the schema is unknown or has an error. */
  readonly isWhole: boolean;
}

export const flowOf = (source: Source): Flow => ({
  source,
  transforms: [],
  fields: source.fields,
  isWhole: source.hasWholeSchema,
});

const longestReadMs = 3000;

/** The options that apply to a table, or undefined if the transform leaves that table alone. */
function optionsFor(block: Block, table: SourceTable): Block | undefined {
  const path = tablePathOf(table);
  const own = block
    .blocks('table_transform')
    .filter((entry) => requiredText(entry, 'table_path') === path)
    .at(-1);
  own?.reportUnknown();
  const pattern = block.text('table_match_regex') ?? '';
  if (own || !patternOption(block, 'table_match_regex', pattern) || matchesWhole(pattern, path))
    return own ?? block;
  const message = `The pattern does not match all of the table's path "${path}", so its rows pass this transform unchanged.`;
  const { start, end } = block.rangeOf('table_match_regex');
  block.findings.add({ start, end, severity: 'note', code: 'transform-bypassed', message });
  return undefined;
}

/** Adds a transform to a flow. If it cannot be read, nothing is known of the rows after it. */
export function throughTransform(
  flow: Flow,
  { name, block }: Plugin,
  withinTime: WithinTime | undefined,
): Flow {
  const { findings } = block;
  const plugin = transformPlugins.find((known) => known.name === name);
  const unknown = { ...flow, fields: [], isWhole: false };
  if (!plugin) return unknown;
  block.reportUnknown();
  const read = (): Flow => {
    const options = optionsFor(block, flow.source.table);
    if (!options) return flow;
    if (!flow.isWhole) plugin.checkAlone?.(options);
    const step = flow.isWhole
      ? plugin.read(options, { fields: flow.fields, table: flow.source.table })
      : undefined;
    const repeated = step?.fields.find(
      (field, at, all) => all.findIndex((other) => other.name === field.name) < at,
    );
    if (repeated)
      findings.error(
        options.at,
        'repeated-field',
        `${name} would give two fields named "${repeated.name}". Rename one.`,
      );
    if (!step || repeated) return unknown;
    const transform = { ...step, name, block: options.object, inputFields: flow.fields };
    return { ...flow, transforms: [...flow.transforms, transform], fields: step.fields };
  };
  const result = withinTime ? withinTime(longestReadMs, read) : read();
  if (!result)
    findings.error(
      block.at,
      'pattern-too-slow',
      `A pattern of ${name} did not end on the names of the table or its fields. Simplify it.`,
    );
  return result ?? unknown;
}
