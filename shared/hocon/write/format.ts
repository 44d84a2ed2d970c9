import { isError } from '../../text/diagnostic';
import type { TextEdit } from '../../text/range';
import { entriesOf, insideOf, lineEndOf } from '../syntax/layout';
import type { Container } from '../syntax/layout';
import { parse } from '../syntax/parse';
import type { FieldNode, Tree, ValueNode } from '../syntax/tree';

const indentUnit = '  ';
/** A container with more characters than this, white space aside, is spread over lines. A row never is. */
const widest = 90;

/**
 * Format Document. It changes only the white space between nodes and the place of commas, so comments and meaning
 * stay. Undefined for text with a syntax error.
 */
export function formatEdits(text: string, syntax: Tree['syntax']): TextEdit[] | undefined {
  const { tree, diagnostics } = parse(text, syntax);
  if (diagnostics.some(isError)) return undefined;
  const formatter = new Formatter(text);
  formatter.document(tree.root);
  return formatter.edits;
}

/** What a gap between two entries holds. */
interface Gap {
  readonly comma: string;
  /** The comment of each line, or the empty string. */
  readonly lines: readonly string[];
}

class Formatter {
  readonly edits: TextEdit[] = [];
  private readonly lineEnd: string;

  constructor(private readonly text: string) {
    this.lineEnd = lineEndOf(text);
  }

  document(root: Container): void {
    const entries = root.brackets === 'none' ? entriesOf(root) : [root];
    const start = this.text.startsWith('\ufeff') ? 1 : 0;
    const head = entries[0]?.start ?? this.text.length;
    const comments = this.spread(
      { comma: '', lines: ['', ...this.gap(start, head).lines] },
      '',
      '',
      entries.length > 0,
    );
    this.replace(start, head, comments.trimStart());
    if (root.brackets === 'none') this.entries(root, '', true, false);
    else this.container(root, '', false);
    const tail = entries.at(-1)?.end;
    if (tail === undefined) return;
    this.replace(tail, this.text.length, this.spread(this.gap(tail, this.text.length), '', '', false));
  }

  private replace(start: number, end: number, text: string): void {
    if (this.text.slice(start, end) !== text) this.edits.push({ start, end, text });
  }

  private gap(start: number, end: number): Gap {
    let comma = '';
    const lines = this.text
      .slice(start, end)
      .split('\n')
      .map((line) => {
        const commentAt = line.search(/[#/]/);
        if ((commentAt < 0 ? line : line.slice(0, commentAt)).includes(',')) comma = ',';
        return commentAt < 0 ? '' : line.slice(commentAt).trimEnd();
      });
    return { comma, lines };
  }

  /** Writes a gap over lines, with at most one blank line in a row. */
  private spread({ comma, lines }: Gap, indent: string, nextIndent: string, keepsLastBlank: boolean): string {
    const [beside = '', ...below] = lines;
    let written = comma + (beside && ` ${beside}`) + this.lineEnd;
    let blank = false;
    for (const [index, comment] of below.entries()) {
      if (comment === '') blank ||= index < below.length - 1;
      else {
        written += (blank ? this.lineEnd : '') + indent + comment + this.lineEnd;
        blank = false;
      }
    }
    return written + (blank && keepsLastBlank ? this.lineEnd : '') + nextIndent;
  }

  private isSpread(container: Container, inRow: boolean): boolean {
    const written = this.text.slice(container.start, container.end);
    if (written.includes('\n')) return true;
    if (inRow || (container.kind === 'list' && !container.items.some((item) => item.kind === 'object')))
      return false;
    return written.replace(/\s/g, '').length > widest;
  }

  private container(container: Container, indent: string, inRow: boolean, holdsRows = false): void {
    const inside = insideOf(container);
    const entries = entriesOf(container);
    const first = entries[0]?.start ?? inside.end;
    const last = entries.at(-1)?.end;
    const isSpread = this.isSpread(container, inRow);
    const inner = isSpread ? indent + indentUnit : indent;
    const padding = container.kind === 'object' && last !== undefined ? ' ' : '';
    const opening = isSpread
      ? this.spread(this.gap(inside.start, first), inner, last === undefined ? indent : inner, false)
      : padding;
    this.replace(inside.start, first, opening);
    this.entries(container, inner, isSpread, inRow || holdsRows);
    if (last === undefined) return;
    const closing = this.gap(last, inside.end);
    this.replace(
      last,
      inside.end,
      isSpread ? this.spread(closing, inner, indent, false) : closing.comma + padding,
    );
  }

  private entries(container: Container, indent: string, isSpread: boolean, inRow: boolean): void {
    const entries = container.kind === 'object' ? container.members : container.items;
    entries.forEach((entry, index) => {
      const previous = entries[index - 1];
      if (previous) {
        const gap = this.gap(previous.end, entry.start);
        // Plain items that share a line, such as bytes, go on sharing it.
        const ownLine = gap.lines.length > 1 || container.kind === 'object' || entry.kind === 'object';
        this.replace(
          previous.end,
          entry.start,
          isSpread && ownLine ? this.spread(gap, indent, indent, true) : ', ',
        );
      }
      if (entry.kind === 'field') this.field(entry, indent, inRow);
      else if (entry.kind !== 'include') this.value(entry, indent, inRow, false);
    });
  }

  private field({ key, separator, value }: FieldNode, indent: string, inRow: boolean): void {
    const hasComment = /[#/]/.test(this.text.slice(key.end, value.start));
    const between = separator === '' || separator === ':' ? `${separator} ` : ` ${separator} `;
    if (!hasComment) this.replace(key.end, value.start, between);
    this.value(value, indent, inRow, key.path[0] === 'rows' && value.kind === 'list');
  }

  private value(node: ValueNode, indent: string, inRow: boolean, holdsRows: boolean): void {
    if (node.kind === 'object' || node.kind === 'list') this.container(node, indent, inRow, holdsRows);
    if (node.kind === 'concatenation') for (const part of node.parts) this.value(part, indent, inRow, false);
  }
}
