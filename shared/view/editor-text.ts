import type { Range, TextEdit } from '../text/range';

/** Lines and columns count from 1, as the editor counts them. */
export interface EditorPosition {
  readonly lineNumber: number;
  readonly column: number;
}

export interface EditorRange {
  readonly startLineNumber: number;
  readonly startColumn: number;
  readonly endLineNumber: number;
  readonly endColumn: number;
}

export interface EditorEdit {
  readonly range: EditorRange;
  readonly text: string;
}

/**
 * Translates between a file's exact text and the editor's view of it. The editor drops a byte-order mark and
 * makes all line ends alike, so its offsets differ from the file's while its lines and columns do not.
 */
export class EditorText {
  private readonly lineStarts: number[];

  constructor(private readonly text: string) {
    this.lineStarts = [text.startsWith('\uFEFF') ? 1 : 0];
    const lineEnd = /\r\n?|\n/g;
    while (lineEnd.test(text)) this.lineStarts.push(lineEnd.lastIndex);
  }

  offsetAt({ lineNumber, column }: EditorPosition): number {
    return Math.min((this.lineStarts[lineNumber - 1] ?? Infinity) + column - 1, this.text.length);
  }

  positionAt(offset: number): EditorPosition {
    let low = 0;
    let high = this.lineStarts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { lineNumber: low + 1, column: Math.max(1, offset - (this.lineStarts[low] ?? 0) + 1) };
  }

  rangeOf({ start, end }: Range): EditorRange {
    const from = this.positionAt(start);
    const to = this.positionAt(end);
    return {
      startLineNumber: from.lineNumber,
      startColumn: from.column,
      endLineNumber: to.lineNumber,
      endColumn: to.column,
    };
  }

  editOf(edit: TextEdit): EditorEdit {
    return { range: this.rangeOf(edit), text: edit.text };
  }

  /** The exact text after edits made in the editor. They do not overlap, and all refer to the text as it is now. */
  after(edits: readonly EditorEdit[]): string {
    const spans = edits.map(({ range, text }) => ({
      start: this.offsetAt({ lineNumber: range.startLineNumber, column: range.startColumn }),
      end: this.offsetAt({ lineNumber: range.endLineNumber, column: range.endColumn }),
      text,
    }));
    // The editor lists its edits from the last to the first, which orders two insertions at one place.
    spans.reverse().sort((a, b) => a.start - b.start);
    const pieces: string[] = [];
    let copiedTo = 0;
    for (const span of spans) {
      pieces.push(this.text.slice(copiedTo, span.start), span.text);
      copiedTo = span.end;
    }
    pieces.push(this.text.slice(copiedTo));
    return joinKeepingLines(pieces.filter((piece) => piece !== ''));
  }
}

/** A lone CR that comes to stand before an LF would fuse with it into one line end. */
function joinKeepingLines(pieces: readonly string[]): string {
  return pieces
    .map((piece, index) =>
      piece.startsWith('\n') && pieces[index - 1]?.endsWith('\r') ? `\n${piece}` : piece,
    )
    .join('');
}

/** One edit that turns `before` into `after`, and leaves their common start and end alone. */
export function differenceOf(before: string, after: string): TextEdit {
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  while (start < shortest && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  if (/[\ud800-\udbff]/.test(before.charAt(start - 1))) start--;
  let tail = 0;
  while (
    tail < shortest - start &&
    before.charCodeAt(before.length - 1 - tail) === after.charCodeAt(after.length - 1 - tail)
  )
    tail++;
  if (/[\udc00-\udfff]/.test(before.charAt(before.length - tail))) tail--;
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}
