import type { Cell, RowCommand } from '../edit/command';
import { refuse } from '../edit/refusals';
import { rowKinds, type RowKind } from '../schema/row';
import { counted } from '../text/figures';
import type { GridCell, GridRow } from '../view/grid';
import { cellText, isNumeric, valueOfText, writtenText } from './cell-text';
import type { Sheet } from './sheet';
import { asInertText, fromInertText, type Block } from './tsv';

/** The place of a row's kind, to the left of the schema's columns. */
export const kindColumn = -1;

/** A rectangle of cells. Each edge is part of it. */
export interface Area {
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
}

export function span(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
}

export function cellOf(row: GridRow | undefined, column: number): GridCell | undefined {
  return column === kindColumn ? row?.kind : row?.cells[column];
}

/** Whole rows take their kinds along, unless all are plain inserts. */
export function copiedBlock({ columns }: Sheet, rows: readonly GridRow[], { left, right }: Area): Block {
  const hasKinds =
    left === 0 &&
    right === columns.length - 1 &&
    rows.some(({ kind }) => kind.value !== null && writtenText(kind.value) !== 'INSERT');
  return rows.map((row) =>
    span(hasKinds ? kindColumn : left, right).map((column) => {
      const value = cellOf(row, column)?.value ?? null;
      const type = columns[column]?.type;
      if (value === null) return null;
      const text = cellText(value, type);
      return isNumeric(type) && /^-[\d.]+(e[+-]?\d+)?$/i.test(text) ? text : asInertText(text);
    }),
  );
}

function kindOfText(text: string | null): RowKind {
  const name = (text ?? 'INSERT').trim().toUpperCase();
  return (
    rowKinds.find((kind) => kind === name) ??
    refuse(
      'bad-row-kind',
      `"${text?.slice(0, 40)}" is not a row kind, so nothing was pasted.`,
      `Use one of ${rowKinds.join(', ')}, or paste to the right of the kind.`,
    )
  );
}

/**
 * The command that puts a block at the top left of an area, and the area that it covers. As in a spreadsheet, a
 * block that goes into the area a whole number of times is repeated to fill it. Throws a `FailureError` rather
 * than drop a value.
 */
export function pasteOf(
  { source, columns }: Sheet,
  block: Block,
  { top, bottom, right, ...given }: Area,
): { command: RowCommand; area: Area } {
  const width = block.reduce((most, cells) => Math.max(most, cells.length), 0);
  const startsWithKinds =
    width === columns.length + 1 && block.every(([first]) => rowKinds.some((kind) => kind === first));
  const left = given.left === 0 && startsWithKinds ? kindColumn : given.left;
  const fills = (bottom - top + 1) % block.length === 0 && (right - left + 1) % width === 0;
  const room = columns.length - left;
  if (block.some((cells) => cells.slice(room).some((text) => text !== null))) {
    refuse(
      'paste-too-wide',
      `The clipboard holds ${counted(width, 'column')}, but there is room for ${room} here, so nothing was pasted.`,
      'Add columns, or paste further to the left.',
    );
  }
  const area = fills
    ? { top, bottom, left, right }
    : { top, left, bottom: top + block.length - 1, right: left + Math.min(width, room) - 1 };
  const cells: Cell[] = [];
  const kinds: { row: number; kind: RowKind }[] = [];
  for (const row of span(top, area.bottom)) {
    for (const at of span(left, area.right)) {
      const text = block[(row - top) % block.length]?.[(at - left) % width] ?? null;
      const column = columns[at];
      if (!column) kinds.push({ row, kind: kindOfText(text) });
      else {
        const value = text === null ? null : valueOfText(fromInertText(text), column.type);
        cells.push({ row, column: column.name, value });
      }
    }
  }
  return { command: { type: 'set-cells', source, cells, kinds }, area };
}
