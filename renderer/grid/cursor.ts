import { kindColumn, span, type Area } from '../../shared/grid/blocks';
import type { Sheet } from '../../shared/grid/sheet';
import { createPerJob } from '../ipc/per-job';
import { useMainState } from '../ipc/state';
import { selectSourceRow, useChoice } from '../job/selection';
import { badRowsShown } from './bad-rows';

export interface Place {
  readonly row: number;
  readonly column: number;
}

/** The rows are the window's one selection. The grid adds the columns. */
export interface Cursor {
  /** The cell that typing goes to. */
  readonly active: Place;
  /** The opposite corner of the selected cells. */
  readonly corner: Place;
  readonly area: Area;
}

const useColumns = createPerJob({ active: 0, corner: 0 });

/** Listed rows end in a blank one. Typing or pasting there adds rows. */
export function rowsShown({ total, listed }: Sheet): number {
  return listed ? total + 1 : total;
}

/** A Kinesis record has no row kind. */
export function firstColumn(): number {
  return useMainState.getState().job?.outline?.bridge ? 0 : kindColumn;
}

export function columnsShown({ columns }: Sheet): number[] {
  return span(firstColumn(), columns.length - 1);
}

function within(sheet: Sheet, { row, column }: Place): Place {
  return {
    row: Math.max(0, Math.min(row, rowsShown(sheet) - 1)),
    column: Math.max(firstColumn(), Math.min(column, sheet.columns.length - 1)),
  };
}

export function cursorIn(sheet: Sheet, rows = useChoice.getState(), columns = useColumns.getState()): Cursor {
  const active = within(sheet, { row: rows.index, column: columns.active });
  const corner = within(sheet, { row: rows.anchor, column: columns.corner });
  const area = {
    top: Math.min(active.row, corner.row),
    bottom: Math.max(active.row, corner.row),
    left: Math.min(active.column, corner.column),
    right: Math.max(active.column, corner.column),
  };
  return { active, corner, area };
}

export function useCursor(sheet: Sheet): Cursor {
  return cursorIn(sheet, useChoice(), useColumns());
}

function nearestAmong(rows: readonly number[], wanted: number, from: number): number {
  if (wanted === from) return from;
  return (
    (wanted > from
      ? (rows.find((row) => row >= wanted) ?? rows.at(-1))
      : (rows.findLast((row) => row <= wanted) ?? rows[0])) ?? from
  );
}

export function select(sheet: Sheet, from: Place, to = from): void {
  const badRows = badRowsShown();
  // While other rows are hidden, the cursor goes from one bad row to the next, and selects no rows between.
  const row = badRows && nearestAmong(badRows, to.row, useChoice.getState().index);
  const [active, corner] = [from, to].map((place) => within(sheet, { ...place, row: row ?? place.row })) as [
    Place,
    Place,
  ];
  useColumns.setState({ active: active.column, corner: corner.column });
  selectSourceRow({ source: sheet.source, index: active.row }, 'grid', corner.row);
}

export function selectRows(sheet: Sheet, from: number, to = from): void {
  select(sheet, { row: from, column: 0 }, { row: to, column: Infinity });
}

export function selectColumns(sheet: Sheet, from: number, to = from): void {
  select(sheet, { row: 0, column: from }, { row: sheet.total - 1, column: to });
}
