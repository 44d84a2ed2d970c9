import type { ConfigValue } from '../../hocon/value';
import { type Column, columnWords, pathLookup, withColumns } from '../../pipeline/columns';
import { operandsOf, parseTemplate, TemplateError } from '../../message/template';
import type { Range } from '../../text/range';
import type { Block } from '../../options/block';
import type { InputSchema } from './read-mapping';
import { didYouMean, nearestName } from '../../text/spelling';

/** A range within a string, as a range of the job, where the string is written in plain quotes without escapes. */
function within(value: ConfigValue, inner: Range | undefined): Range | undefined {
  const isPlain =
    value.kind === 'string' &&
    value.origin === 'literal' &&
    value.end - value.start === value.value.length + 2;
  return isPlain && inner
    ? { start: value.start + 1 + inner.start, end: value.start + 1 + inner.end }
    : undefined;
}

export function readColumns(columns: Block | undefined): Column[] {
  if (!columns) return [];
  return Array.from(columns.object.entries, ([name, { value }]) => {
    try {
      return { name, template: parseTemplate(columns.text(name) ?? '', columnWords) };
    } catch (error) {
      if (!(error instanceof TemplateError)) throw error;
      columns.findings.error(
        within(value, error.range) ?? value,
        error.code,
        `In the column "${name}", ${error.message}.`,
      );
      return { name, template: [] };
    }
  });
}

/** Reports the field paths of the templates that a sink's input lacks. */
export function checkColumnPaths(block: Block, columns: readonly Column[], input: InputSchema): void {
  columns.forEach(({ name, template }, index) => {
    const value = block.value(name);
    const visible = withColumns(input.fields, columns.slice(0, index));
    for (const operand of input.isWhole ? operandsOf(template) : []) {
      if (!value || operand.kind !== 'path' || pathLookup(visible, operand.path)) continue;
      const written = `.${operand.path.join('.')}`;
      const [head, ...rest] = operand.path;
      const nearest = nearestName(
        head,
        visible.map((field) => field.name),
      );
      const meant = nearest && pathLookup(visible, [nearest, ...rest]) && `.${[nearest, ...rest].join('.')}`;
      const start = value.kind === 'string' ? value.value.indexOf(written, value.value.indexOf('{{')) : -1;
      const at = within(value, start < 0 ? undefined : { start, end: start + written.length });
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
