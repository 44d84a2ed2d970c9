import type { Range } from '../../text/range';
import type { ListNode, ObjectNode, Tree } from './tree';
import { isSpace, startsComment } from './words';

export type Container = ObjectNode | ListNode;

export function entriesOf(container: Container): readonly Range[] {
  return container.kind === 'object' ? container.members : container.items;
}

/** The text between a container's brackets. */
export function insideOf({ start, end, brackets }: Container): Range {
  if (brackets === 'none') return { start, end };
  return { start: start + 1, end: brackets === 'both' ? end - 1 : end };
}

export function lineEndOf(text: string): string {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

/** One level of indentation, as the text's first indented line has it. */
export function indentUnitOf(text: string): string {
  return /\n(\t| {1,8})[^\s#/]/.exec(text.slice(0, 10_000))?.[1] ?? '  ';
}

export function isLineEnd(text: string, at: number): boolean {
  return at >= text.length || text[at] === '\n' || (text[at] === '\r' && text[at + 1] === '\n');
}

export function afterSpaces(text: string, from: number): number {
  let at = from;
  while (!isLineEnd(text, at) && isSpace(text.charCodeAt(at))) at++;
  return at;
}

export function beforeSpaces(text: string, from: number): number {
  let at = from;
  while (text[at - 1] === ' ' || text[at - 1] === '\t') at--;
  return at;
}

/** The indentation before `at`, or undefined when something else comes first on its line. */
export function indentBefore(text: string, at: number): string | undefined {
  const start = beforeSpaces(text, at);
  return start === 0 || text[start - 1] === '\n' ? text.slice(start, at) : undefined;
}

export function indentOfLine(text: string, at: number): string {
  const start = at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1;
  return text.slice(start, afterSpaces(text, start)).replace('\ufeff', '');
}

function endOfComment(text: string, from: number): number {
  let at = from;
  while (!isLineEnd(text, at)) at++;
  return at;
}

/** The comma that follows an entry, wherever it stands before the next one. */
export function commaAfter(text: string, entry: Range): number | undefined {
  let at = entry.end;
  for (;;) {
    if (startsComment(text, at)) at = endOfComment(text, at);
    else if (text[at] === '\n' || isSpace(text.charCodeAt(at))) at++;
    else return text[at] === ',' ? at : undefined;
  }
}

/** What is left of an entry's line after its comma: nothing or a comment. Undefined when more follows. */
export function restOfLine(text: string, entry: Range): Range | undefined {
  const next = afterSpaces(text, entry.end);
  const start = text[next] === ',' ? next + 1 : entry.end;
  const rest = afterSpaces(text, start);
  const end = startsComment(text, rest) ? endOfComment(text, rest) : rest;
  return isLineEnd(text, end) ? { start, end } : undefined;
}

/** Where the comment lines right above an entry begin. They belong to it, and reach no higher than `floor`. */
export function startWithComments({ text }: Tree, entry: Range, floor: number): number {
  let start = entry.start;
  for (;;) {
    const lineStart = beforeSpaces(text, start);
    if (lineStart < 2 || text[lineStart - 1] !== '\n') return start;
    const above = afterSpaces(text, text.lastIndexOf('\n', lineStart - 2) + 1);
    if (above < floor || !startsComment(text, above)) return start;
    start = above;
  }
}
