// Completion and hover inside the query of a Sql transform.
import type { Tree } from '../hocon/syntax/tree';
import type { WiredPlugin } from '../job/job';
import { sqlFunctions } from '../pipeline/sql/functions/all';
import type { SqlFunction } from '../pipeline/sql/functions/define';
import { sqlName } from '../pipeline/sql/tokens';
import type { Field } from '../schema/data-type';
import { printType } from '../schema/type-text';
import type { Range } from '../text/range';
import { cursorAt } from './cursor';

const keywords = [
  'SELECT',
  'FROM',
  'WHERE',
  'AS',
  'AND',
  'OR',
  'IS NULL',
  'IS NOT NULL',
  'IN',
  'LIKE',
  'CASE',
  'WHEN',
  'THEN',
  'ELSE',
  'END',
  'LATERAL VIEW EXPLODE',
];
const casts = new Map([
  ['CAST', 'Converts a value, and fails the row if it cannot.'],
  ['TRY_CAST', 'Converts a value, and gives null if it cannot.'],
]);

/** The transform or sink whose block holds an offset. */
export function pluginAt(plugins: readonly WiredPlugin[], offset: number): WiredPlugin | undefined {
  return plugins.find(
    ({ section, block }) =>
      section !== 'source' && block.origin === 'literal' && block.start <= offset && offset <= block.end,
  );
}

/** The word at an offset, if that lies between the quotes of a Sql query. It is empty between words. */
export function queryWordAt(tree: Tree, offset: number): (Range & { readonly word: string }) | undefined {
  const { scopes = [], index = -1 } = cursorAt(tree, offset) ?? {};
  const { container, option } = scopes.at(-1) ?? {};
  const member =
    option?.name === 'Sql' && container?.kind === 'object' ? container.members[index] : undefined;
  if (member?.kind !== 'field' || member.key.path[0] !== 'query') return undefined;
  const { value } = member;
  if (offset <= value.start || offset >= value.end || tree.text[value.start] !== '"') return undefined;
  let [start, end] = [offset, offset];
  while (/\w/.test(tree.text.charAt(start - 1))) start--;
  while (/\w/.test(tree.text.charAt(end))) end++;
  return { start, end, word: tree.text.slice(start, end) };
}

/** The parameters and the meaning of a function, by its name in any case. */
export function sqlFunctionHelp(word: string): Pick<SqlFunction, 'parameters' | 'meaning'> | undefined {
  const cast = casts.get(word.toUpperCase());
  return cast ? { parameters: 'value AS type', meaning: cast } : sqlFunctions.get(word.toUpperCase());
}

export function queryChoices(fields: readonly Field[]): {
  label: string;
  kind: 'field' | 'function' | 'value';
  text: string;
  detail?: string;
  meaning?: string;
}[] {
  return [
    ...fields.map(({ name, type }) => ({
      label: name,
      kind: 'field' as const,
      text: sqlName(name),
      detail: printType(type),
    })),
    ...[...sqlFunctions.keys(), ...casts.keys()].map((name) => {
      const { parameters, meaning } = sqlFunctionHelp(name) ?? {};
      return { label: name, kind: 'function' as const, text: name, detail: `(${parameters})`, meaning };
    }),
    ...keywords.map((label) => ({ label, kind: 'value' as const, text: label })),
  ];
}
