import type { Tree } from '../hocon/syntax/tree';
import type { Job } from '../job/job';
import type { Option } from '../options/option';
import type { Field } from '../schema/data-type';
import { printType } from '../schema/type-text';
import type { Range } from '../text/range';
import { cursorAt, optionOfKey } from './cursor';
import { sqlFunctionHelp, queryWordAt, pluginAt } from './sql-help';

interface Hover extends Range {
  /** Whatever it takes from the job's text is escaped. */
  readonly markdown: string;
}

export const plainMarkdown = (text: string): string => text.replace(/[\\`*_<>[\]]/g, '\\$&');

/** An option's meaning, choices and default, as Markdown. */
export function describeOption({
  meaning,
  values,
  default: fallback,
  required,
  min,
  max,
  replacedBy,
}: Option): string {
  const facts = [
    required && 'Required.',
    values && `One of ${values.map((value) => `\`${value}\``).join(', ')}.`,
    min !== undefined && max !== undefined && `From ${min} to ${max}.`,
    fallback !== undefined && `Default: \`${fallback}\``,
    replacedBy && `Use \`${replacedBy}\` instead.`,
  ];
  return [plainMarkdown(meaning), facts.filter(Boolean).join(' ')].filter(Boolean).join('\n\n');
}

function describeQueryWord(word: string, isCalled: boolean, fields: readonly Field[]): string | undefined {
  const field = isCalled ? undefined : fields.find(({ name }) => name === word);
  if (field) return `**${plainMarkdown(word)}** · ${plainMarkdown(printType(field.type))}`;
  const help = sqlFunctionHelp(word);
  return (
    help &&
    `**${plainMarkdown(word.toUpperCase())}**(${plainMarkdown(help.parameters)})\n\n${plainMarkdown(help.meaning)}`
  );
}

/** Explains the key at an offset, or the column or function in a query. `job` is the last one that loaded. */
export function hoverAt(tree: Tree, offset: number, job?: Job): Hover | undefined {
  const inQuery = queryWordAt(tree, offset);
  if (inQuery) {
    const { word, start, end } = inQuery;
    const markdown = describeQueryWord(
      word,
      tree.text[end] === '(',
      pluginAt(job?.plugins ?? [], offset)?.inputFields ?? [],
    );
    return markdown === undefined ? undefined : { start, end, markdown };
  }
  const cursor = cursorAt(tree, offset);
  const scope = cursor?.scopes.at(-1);
  const member =
    cursor && scope?.container.kind === 'object' ? scope.container.members[cursor.index] : undefined;
  if (member?.kind !== 'field' || offset > member.key.end) return undefined;
  const option = optionOfKey(scope?.option, member);
  if (!option) return undefined;
  const title =
    option.name === option.type ? `**${option.name}**` : `**${plainMarkdown(option.name)}** · ${option.type}`;
  return { start: member.key.start, end: member.key.end, markdown: `${title}\n\n${describeOption(option)}` };
}
