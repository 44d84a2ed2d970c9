import { inert } from '../../shared/text/inert';
import { results, type Style } from './terminal';

export interface Cell {
  readonly text: string;
  readonly style?: Style;
}

interface Column {
  readonly title: string;
  readonly alignRight?: boolean;
}

/** One long value should not push every other row's columns off the screen. An id that is a SHA-256 still fits. */
const widestPadding = 64;

/** A table that is printed as its rows arrive. A column widens when it has to. */
export class Table {
  private readonly widths: number[];
  private hasHeading = false;

  constructor(private readonly columns: readonly Column[]) {
    this.widths = columns.map(({ title }) => title.length);
  }

  print(rows: readonly (readonly Cell[])[]): void {
    if (rows.length === 0) return;
    const heading = this.columns.map(({ title }): Cell => ({ text: title, style: 'dim' }));
    const lines = (this.hasHeading ? rows : [heading, ...rows]).map((cells) =>
      cells.map(({ text, style }, column) => {
        const safe = inert(text);
        this.widths[column] = Math.max(this.widths[column] ?? 0, Math.min(safe.length, widestPadding));
        return { text: safe, style };
      }),
    );
    this.hasHeading = true;
    results.write(lines.map((cells) => `  ${this.aligned(cells).trimEnd()}\n`).join(''));
  }

  private aligned(cells: readonly Cell[]): string {
    return cells
      .map(({ text, style }, column) => {
        const padding = ' '.repeat(Math.max(0, (this.widths[column] ?? 0) - text.length));
        const painted = results.paint(style, text);
        return this.columns[column]?.alignRight ? padding + painted : painted + padding;
      })
      .join('  ');
  }
}
