import type { Range, TextEdit } from '../../text/range';
import {
  afterSpaces,
  beforeSpaces,
  commaAfter,
  entriesOf,
  indentBefore,
  indentOfLine,
} from '../syntax/layout';
import {
  indentUnitOf,
  insideOf,
  isLineEnd,
  lineEndOf,
  restOfLine,
  startWithComments,
} from '../syntax/layout';
import type { Container } from '../syntax/layout';
import { isPlainObject } from './plain';
import type { PlainEntry, PlainValue } from './plain';
import { printField, printKey, printValue, quote } from './print';
import type { Indent } from './print';
import type { FieldNode, ListNode, ObjectNode, Tree } from '../syntax/tree';
import { startsComment } from '../syntax/words';

// Small edits over a tree that has no errors. Each leaves the rest of the text byte for byte.

function insertion(at: number, text: string): TextEdit {
  return { start: at, end: at, text };
}

export function replaceValue(tree: Tree, { start, end }: Range, value: PlainValue): TextEdit {
  return { start, end, text: printValue(value, tree, () => indentOfLine(tree.text, start)) };
}

export function setFieldValue(tree: Tree, field: FieldNode, value: PlainValue): TextEdit[] {
  const edit = replaceValue(tree, field.value, value);
  if (field.separator === '+=') return [{ ...edit, start: field.key.end, text: ` = ${edit.text}` }];
  return field.separator === '' && !isPlainObject(value) ? [insertion(field.key.end, ' ='), edit] : [edit];
}

/** Renames a field whose key is one name. A key in quotes stays in quotes. */
export function renameField({ text, syntax }: Tree, { key }: FieldNode, name: string): TextEdit {
  return {
    start: key.start,
    end: key.end,
    text: text[key.start] === '"' ? quote(name) : printKey(name, syntax),
  };
}

/** Inserts fields before the member at `index`, spelling the separator as a neighbour does. */
export function insertFields(
  tree: Tree,
  object: ObjectNode,
  index: number,
  entries: readonly PlainEntry[],
): TextEdit[] {
  const neighbour = object.members.find((member) => member.kind === 'field' && member.separator !== '');
  const written =
    neighbour?.kind === 'field' ? tree.text.slice(neighbour.key.end, neighbour.value.start) : '';
  const separator = /^ ?[=:] ?$/.test(written) ? written : undefined;
  const print = (indent: Indent): string[] =>
    entries.map((entry) => printField(entry, tree, indent, separator));
  return insertEntries(
    tree,
    object,
    index,
    print,
    entries.some(([, value]) => needsOwnLine(value)),
  );
}

export function insertItems(
  tree: Tree,
  list: ListNode,
  index: number,
  items: readonly PlainValue[],
): TextEdit[] {
  const print = (indent: Indent): string[] => items.map((item) => printValue(item, tree, indent));
  return insertEntries(tree, list, index, print, items.some(isPlainObject));
}

/** Inserts entries that are already written out, such as copies of others, before the entry at `index`. */
export function insertWritten(tree: Tree, container: Container, index: number, texts: string[]): TextEdit[] {
  return insertEntries(tree, container, index, () => texts, false);
}

function needsOwnLine(value: PlainValue): boolean {
  return typeof value === 'object' && value !== null && 'block' in value && value.block === true;
}

type Print = (indent: Indent) => string[];

function insertEntries(
  tree: Tree,
  container: Container,
  index: number,
  print: Print,
  ownLines: boolean,
): TextEdit[] {
  const { text } = tree;
  const entries = entriesOf(container);
  const position = Math.min(index, entries.length);
  const anchor = entries[Math.max(position - 1, 0)];
  if (!anchor) return insertFirst(tree, container, print, ownLines);
  const indent = indentBefore(text, anchor.start);
  const texts = print(() => indent ?? indentOfLine(text, anchor.start));
  if (texts.length === 0) return [];
  const first = entries[0] ?? anchor;
  if (indent === undefined) {
    const tight = entries[1]?.start === first.end + 1 && text[first.end] === ',';
    const comma = tight ? ',' : ', ';
    if (position === 0) return [insertion(anchor.start, texts.join(comma) + comma)];
    return [insertion(anchor.end, comma + texts.join(comma))];
  }
  const newLine = lineEndOf(text) + indent;
  const hasComma = commaAfter(text, anchor) !== undefined;
  const isLast = anchor === entries.at(-1);
  const usesCommas =
    tree.syntax === 'json' ||
    hasComma ||
    (isLast && commaAfter(text, entries.at(-2) ?? anchor) !== undefined);
  const between = (usesCommas ? ',' : '') + newLine;
  if (position === 0) {
    return [
      insertion(startWithComments(tree, anchor, insideOf(container).start), texts.join(between) + between),
    ];
  }
  const rest = restOfLine(text, anchor);
  const commaOnLine = rest !== undefined && rest.start > anchor.end;
  if (!rest || hasComma !== commaOnLine) return [insertion(anchor.end, between + texts.join(between))];
  // A blank line sets a new top-level block apart.
  const lead = ownLines && container === tree.root && !usesCommas ? lineEndOf(text) + newLine : newLine;
  const lines = insertion(rest.end, lead + texts.join(between) + (hasComma ? ',' : ''));
  if (!usesCommas || hasComma) return [lines];
  return rest.end === anchor.end
    ? [{ ...lines, text: `,${lines.text}` }]
    : [insertion(anchor.end, ','), lines];
}

function insertFirst(tree: Tree, container: Container, print: Print, ownLines: boolean): TextEdit[] {
  const { text } = tree;
  const inside = insideOf(container);
  const content = text.slice(inside.start, inside.end);
  const isBare = container.brackets === 'none';
  if (!isBare && !ownLines && !content.includes('\n')) {
    const joined = print(() => indentOfLine(text, container.start)).join(', ');
    return joined === '' ? [] : [{ ...inside, text: container.kind === 'object' ? ` ${joined} ` : joined }];
  }
  const lineEnd = lineEndOf(text);
  const outer = isBare ? '' : indentOfLine(text, container.start);
  const indent = isBare ? '' : outer + indentUnitOf(text);
  const texts = print(() => indent);
  if (texts.length === 0) return [];
  const between = tree.syntax === 'json' ? `,${lineEnd}` : isBare && ownLines ? lineEnd + lineEnd : lineEnd;
  const lines = indent + texts.join(between + indent) + lineEnd;
  if (isBare) return [insertion(text.length, (/(^\ufeff?|\n)$/.test(text) ? '' : lineEnd) + lines)];
  if (!content.includes('\n')) return [{ ...inside, text: lineEnd + lines + outer }];
  return [insertion(inside.start + content.lastIndexOf('\n') + 1, lines)];
}

/** Removes entries with their commas, and each line that this empties. Comments beside them stay. */
export function removeEntries({ text }: Tree, container: Container, indices: Iterable<number>): TextEdit[] {
  const entries = entriesOf(container);
  const removed = new Set(indices);
  const last = entries.at(-1);
  const hasTrailingComma = last !== undefined && commaAfter(text, last) !== undefined;
  const lastKept = entries.findLastIndex((_, index) => !removed.has(index));
  const cuts: { start: number; end: number }[] = [];
  function cut(start: number, end: number): void {
    const previous = cuts.at(-1);
    if (previous && afterSpaces(text, previous.end) === start) previous.end = end;
    else cuts.push({ start, end });
  }
  entries.forEach((entry, index) => {
    if (removed.has(index)) cut(entry.start, entry.end);
    else if (index !== lastKept || hasTrailingComma) return;
    const comma = commaAfter(text, entry);
    if (comma !== undefined) cut(comma, comma + 1);
  });
  return cuts.map((range) => ({ ...withIdleSpace(text, range), text: '' }));
}

function withIdleSpace(text: string, { start, end }: Range): Range {
  const before = beforeSpaces(text, start);
  const after = afterSpaces(text, end);
  if (indentBefore(text, start) === undefined) {
    const endsRun = isLineEnd(text, after) || startsComment(text, after) || '}]'.includes(text.charAt(after));
    return endsRun ? { start: before, end } : { start, end: after };
  }
  if (!isLineEnd(text, after)) return { start, end: after };
  return { start: before, end: text.indexOf('\n', after) + 1 || text.length };
}

/** The order that results from moving the entries at `indices` so that the first of them ends up at `to`. */
export function orderAfterMove(count: number, indices: readonly number[], to: number): number[] {
  const moved = new Set(indices);
  const all = Array.from({ length: count }, (_, index) => index);
  const others = all.filter((index) => !moved.has(index));
  return [...others.slice(0, to), ...all.filter((index) => moved.has(index)), ...others.slice(to)];
}

/**
 * Puts the entry at `order[n]` in the place of the entry at `n`. Commas stay put. Where the entries have lines of their
 * own, the comments above and beside them go along.
 */
export function reorderEntries(tree: Tree, container: Container, order: readonly number[]): TextEdit[] {
  const { text } = tree;
  const entries = entriesOf(container);
  const slots = entries.map((entry, index) => {
    if ((order[index] ?? index) === index) return undefined;
    const rest = indentBefore(text, entry.start) === undefined ? undefined : restOfLine(text, entry);
    const floor = entries[index - 1]?.end ?? insideOf(container).start;
    return { entry, rest, start: rest ? startWithComments(tree, entry, floor) : entry.start };
  });
  const withComments = slots.every((slot) => !slot || slot.rest);
  return slots.flatMap((slot, index): TextEdit[] => {
    const source = slots[order[index] ?? index];
    if (!slot || !source) return [];
    if (!withComments || !slot.rest || !source.rest) {
      return [
        {
          start: slot.entry.start,
          end: slot.entry.end,
          text: text.slice(source.entry.start, source.entry.end),
        },
      ];
    }
    const comma = text.slice(slot.entry.end, slot.rest.start);
    const moved =
      text.slice(source.start, source.entry.end) + comma + text.slice(source.rest.start, source.rest.end);
    return [{ start: slot.start, end: slot.rest.end, text: moved }];
  });
}
