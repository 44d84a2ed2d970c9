import { cellOf } from '../../shared/grid/blocks';
import type { Sheet } from '../../shared/grid/sheet';
import { createPerJob, perJob } from '../ipc/per-job';
import { characterWidth } from '../ui/wire-text';
import { shownText } from './Cell';
import { columnsShown } from './cursor';

const narrowest = 48;
const widestUnasked = 220;
const widestFitted = 640;
const padding = 18;

/** The widths that the user chose, and those fitted to the first rows seen, so that scrolling moves no column. */
export const useWidths = createPerJob<{ chosen: ReadonlyMap<string, number> }>({ chosen: new Map() });
const fitted = perJob(() => new Map<string, number>());

const keyOf = ({ source, columns }: Sheet, column: number): string =>
  JSON.stringify([source, columns[column]?.name]);

const pixels = (characters: number): number => Math.ceil(characters * characterWidth) + padding;

function contentWidth(sheet: Sheet, column: number, rows: readonly number[]): number {
  const lengths = rows.map((row) => {
    const cell = cellOf(sheet.rowAt(row), column);
    return cell ? shownText(cell, sheet.columns[column]?.type).length + (cell.flaw || cell.from ? 3 : 0) : 0;
  });
  return pixels(Math.max((sheet.columns[column]?.name ?? 'INSERT').length, ...lengths));
}

/**
 * A CSS track for each column shown. One that the user has not sized grows to fit an edit and never shrinks,
 * and takes room for the type in its heading only if there is some to spare.
 */
export function tracksOf(
  sheet: Sheet,
  rows: readonly number[],
  chosen: ReadonlyMap<string, number>,
): string[] {
  return columnsShown(sheet).map((column) => {
    const key = keyOf(sheet, column);
    if (chosen.has(key)) return `${chosen.get(key)}px`;
    const { name = '', type } = sheet.columns[column] ?? {};
    const width = Math.max(
      fitted().get(key) ?? narrowest,
      Math.min(contentWidth(sheet, column, rows), widestUnasked),
    );
    fitted().set(key, width);
    return `minmax(${width}px, ${Math.min(pixels(`${name} ${type?.kind ?? ''}`.length), widestUnasked)}px)`;
  });
}

export function resizeColumn(sheet: Sheet, column: number, width: number): void {
  const chosen = new Map(useWidths.getState().chosen).set(keyOf(sheet, column), Math.max(narrowest, width));
  useWidths.setState({ chosen });
}

export function fitColumn(sheet: Sheet, column: number, rows: readonly number[]): void {
  resizeColumn(sheet, column, Math.min(contentWidth(sheet, column, rows), widestFitted));
}
