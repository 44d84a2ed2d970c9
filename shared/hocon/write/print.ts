import { unicodeEscape } from '../../text/unicode-escape';
import { indentUnitOf, lineEndOf } from '../syntax/layout';
import { isPlainObject } from './plain';
import type { PlainEntry, PlainValue } from './plain';
import type { Tree } from '../syntax/tree';
import { endOfWord, jsonNumber, scalarOfWord } from '../syntax/words';

/** Editors take the two Unicode separators for line ends, so they are escaped too. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(/[\u2028\u2029]/g, unicodeEscape);
}

function isOneWord(text: string): boolean {
  return /^[\p{L}\p{N}_][^\p{C}/]*$/u.test(text) && endOfWord(text, 0) === text.length;
}

export function printKey(name: string, syntax: Tree['syntax']): string {
  const bare = syntax === 'hocon' && isOneWord(name) && name !== 'include' && !name.includes('->');
  return bare ? name : quote(name);
}

export function printWord(text: string, syntax: Tree['syntax']): string {
  return syntax === 'hocon' && isOneWord(text) && scalarOfWord(text, 0).kind === 'string'
    ? text
    : quote(text);
}

/** The indentation of the line that printed text starts on. Only a block asks, as finding it may take a long scan. */
export type Indent = () => string;

export function printValue(value: PlainValue, tree: Tree, indent: Indent): string {
  if (typeof value === 'string') return quote(value);
  if (value === null || typeof value === 'boolean') return String(value);
  if (value.kind === 'number') return jsonNumber.test(value.text) ? value.text : quote(value.text);
  if (value.kind === 'word') return printWord(value.text, tree.syntax);
  const inner = value.block ? () => indent() + indentUnitOf(tree.text) : indent;
  const entries =
    value.kind === 'list'
      ? value.items.map((item) => printValue(item, tree, inner))
      : value.entries.map((entry) => printField(entry, tree, inner));
  const [open, close] = value.kind === 'list' ? ['[', ']'] : ['{', '}'];
  if (entries.length === 0) return open + close;
  if (!value.block) return value.kind === 'list' ? `[${entries.join(', ')}]` : `{ ${entries.join(', ')} }`;
  const lineEnd = lineEndOf(tree.text);
  const newLine = lineEnd + inner();
  const comma = tree.syntax === 'json' ? ',' : '';
  return open + newLine + entries.join(comma + newLine) + lineEnd + indent() + close;
}

export function printField([name, value]: PlainEntry, tree: Tree, indent: Indent, separator = ' = '): string {
  const isBlock = isPlainObject(value) && value.block;
  const between = tree.syntax === 'json' && !separator.includes(':') ? ': ' : separator;
  const written = isBlock && tree.syntax === 'hocon' ? ' ' : between;
  return printKey(name, tree.syntax) + written + printValue(value, tree, indent);
}
