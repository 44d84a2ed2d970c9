import { valueAt } from '../../hocon/lookup';
import { type ConfigValue } from '../../hocon/value';
import { statesExpectation, strayExpectationAdvice } from '../../options/stray-expectations';
import { textOf } from '../../schema/read-value';
import { rangeWithin } from '../../options/range-within';
import { type Column, columnWords, pathLookup, withColumns } from '../../pipeline/columns';
import { operandsOf, parseTemplate, TemplateError, type Template } from '../../message/template';
import type { Block } from '../../options/block';
import type { InputSchema } from './read-mapping';
import { didYouMean, nearestName } from '../../text/spelling';

function readTemplate({ findings }: Block, name: string, value: ConfigValue): Template {
  try {
    if (value.kind === 'list' || value.kind === 'object')
      throw new TemplateError('bad-template', 'a template must be text');
    return parseTemplate(value.kind === 'null' ? '' : textOf(value), columnWords);
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
    findings.error(
      rangeWithin(findings.text, value, error.range) ?? value,
      error.code,
      `In the column "${name}", ${error.message}.`,
    );
    return [];
  }
}

export function readColumns(columns: Block | undefined): Column[] {
  if (!columns) return [];
  return Array.from(columns.object.entries, ([name, { key, value }]): Column => {
    if (value.kind === 'object' && statesExpectation(name, value))
      columns.findings.error(
        key,
        'unknown-option',
        `"${name}" would be a column here.${strayExpectationAdvice}`,
      );
    if (value.kind !== 'object') return { name, template: readTemplate(columns, name, value) };
    return {
      name,
      template: [],
      entries: Array.from(value.entries, ([inner, entry]) => [
        inner,
        readTemplate(columns, name, entry.value),
      ]),
    };
  });
}

/** Reports the field paths of the templates that a sink's input lacks. */
export function checkColumnPaths(block: Block, columns: readonly Column[], input: InputSchema): void {
  const templates = columns.flatMap(({ name, template, entries }, index) =>
    (entries ?? [[undefined, template] as const]).map(([key, each]) => ({
      name,
      index,
      template: each,
      value: valueAt(block.object, key === undefined ? [name] : [name, key]),
    })),
  );
  templates.forEach(({ name, index, template, value }) => {
    const visible = withColumns(input.fields, columns.slice(0, index));
    for (const operand of input.isWhole ? operandsOf(template) : []) {
      if (!value || !('path' in operand) || pathLookup(visible, operand.path)) continue;
      const written = `.${operand.path.join('.')}`;
      const [head = '', ...rest] = operand.path;
      const nearest = nearestName(
        head,
        visible.map((field) => field.name),
      );
      const meant = nearest && pathLookup(visible, [nearest, ...rest]) && `.${[nearest, ...rest].join('.')}`;
      const start = value.kind === 'string' ? value.value.indexOf(written, value.value.indexOf('{{')) : -1;
      const at = rangeWithin(
        block.findings.text,
        value,
        start < 0 ? undefined : { start, end: start + written.length },
      );
      const fix =
        at && meant ? { title: `Change to "${meant}"`, edits: [{ ...at, text: meant }] } : undefined;
      block.findings.error(
        at ?? value,
        'unknown-field',
        `The column "${name}" uses ${written}, which is not in the schema.${didYouMean(meant)}`,
        fix,
      );
    }
  });
}
