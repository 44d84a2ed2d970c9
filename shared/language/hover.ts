import type { Tree } from '../hocon/syntax/tree';
import type { Option } from '../options/option';
import type { Range } from '../text/range';
import { cursorAt, optionOfKey } from './cursor';

interface Hover extends Range {
  /** Made from the catalogue alone, never from the job's text. */
  readonly markdown: string;
}

const plain = (text: string): string => text.replace(/[\\`*_<>[\]]/g, '\\$&');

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
  return [plain(meaning), facts.filter(Boolean).join(' ')].filter(Boolean).join('\n\n');
}

/** Explains the key at an offset. */
export function hoverAt(tree: Tree, offset: number): Hover | undefined {
  const cursor = cursorAt(tree, offset);
  const scope = cursor?.scopes.at(-1);
  const member =
    cursor && scope?.container.kind === 'object' ? scope.container.members[cursor.index] : undefined;
  if (member?.kind !== 'field' || offset > member.key.end) return undefined;
  const option = optionOfKey(scope?.option, member);
  if (!option) return undefined;
  const title =
    option.name === option.type ? `**${option.name}**` : `**${plain(option.name)}** · ${option.type}`;
  return { start: member.key.start, end: member.key.end, markdown: `${title}\n\n${describeOption(option)}` };
}
