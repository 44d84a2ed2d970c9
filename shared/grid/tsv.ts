/** Lines of cells, as a spreadsheet puts them on the clipboard. Null is a blank cell, and empty text is `""`. */
export type Block = readonly (readonly (string | null)[])[];

export function printTsv(block: Block): string {
  const field = (text: string | null): string =>
    text !== null && /^$|["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : (text ?? '');
  const lines = block.map((cells) => cells.map(field).join('\t'));
  // A reader takes a last line end for the end of the block, so a blank last line needs one of its own.
  return lines.join('\n') + (lines.at(-1) === '' ? '\n' : '');
}

/** Quotes count only when they enclose a whole cell, since spreadsheets leave the others as they are. */
export function parseTsv(text: string): Block {
  const field = /(?:"([^"]*(?:""[^"]*)*)"|([^\t\r\n]*))(\t|\r\n?|\n|$)/y;
  const block: (string | null)[][] = [];
  while (field.lastIndex < text.length) {
    const cells: (string | null)[] = [];
    for (let end: string | undefined = '\t'; end === '\t';) {
      const [, quoted, bare, after] = field.exec(text) ?? [];
      cells.push(quoted?.replaceAll('""', '"') ?? (bare || null));
      end = after;
    }
    block.push(cells);
  }
  return block;
}

/** What a spreadsheet would run, and what would be mistaken for such text with an apostrophe put before it. */
const formula = /^'*\s*[=+\-@]/;

/** An apostrophe tells a spreadsheet that the cell is text. */
export function asInertText(text: string): string {
  return formula.test(text) ? `'${text}` : text;
}

export function fromInertText(text: string): string {
  return text.startsWith("'") && formula.test(text) ? text.slice(1) : text;
}
