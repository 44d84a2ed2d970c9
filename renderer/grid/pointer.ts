import type { MouseEvent, PointerEvent } from 'react';
import { create } from 'zustand';
import { kindColumn } from '../../shared/grid/blocks';
import type { Sheet } from '../../shared/grid/sheet';
import { followDrag, numberAt } from '../ui/drag';
import { editColumn, moveColumn, moveRows } from './actions';
import { cursorIn, select, selectColumns, selectRows } from './cursor';
import { commitDraft, editCell, openOverlay } from './editing';

/** Where dragged rows or a dragged column would land: on one side of the row or column with this index. */
export const useDrop = create<{ row?: number; column?: number; side?: 'before' | 'after' }>(() => ({}));

/** A row's header has no column, and a column's header no row. */
function placeOf({ target }: MouseEvent): { row?: number; column?: number } {
  const read = (attribute: string): number | undefined => {
    const found = target instanceof Element ? target.closest(`[${attribute}]`) : null;
    return found ? Number(found.getAttribute(attribute)) : undefined;
  };
  return { row: read('data-row'), column: read('data-column') };
}

const isInControl = ({ target }: MouseEvent): boolean =>
  target instanceof Element && target.closest('textarea, .grid-resizer') !== null;

function dragToMove(
  event: PointerEvent,
  axis: 'row' | 'column',
  first: number,
  last: number,
  count: number,
  onClick?: () => void,
): void {
  let by = 0;
  followDrag(event, {
    scroller: event.currentTarget,
    over: (point) => {
      const under = numberAt(point, `data-${axis}`);
      if (under === undefined) return;
      const at = Math.max(0, Math.min(under, count - 1));
      by = at < first ? at - first : Math.max(0, at - last);
      useDrop.setState({ [axis]: by === 0 ? undefined : at, side: by < 0 ? 'before' : 'after' });
    },
    end: (dropped) => {
      useDrop.setState({}, true);
      if (dropped) (axis === 'row' ? moveRows : moveColumn)(by);
      else onClick?.();
    },
  });
}

export function pressPointer(event: PointerEvent, sheet: Sheet): void {
  if (isInControl(event)) return;
  const { row, column } = placeOf(event);
  if (row === undefined && column === undefined) return;
  commitDraft();
  const { active, area } = cursorIn(sheet);
  const hasRow = row !== undefined && row >= area.top && row <= area.bottom;
  const hasColumn = column === undefined || (column >= area.left && column <= area.right);
  const isPrimary = event.button === 0;
  // A menu is about the selected cells when it is opened on one of them.
  if (!isPrimary && hasRow && hasColumn) return;

  if (row !== undefined && column !== undefined) {
    const from = event.shiftKey ? active : { row, column };
    select(sheet, from, { row, column });
    if (!isPrimary) return;
    followDrag(event, {
      scroller: event.currentTarget,
      over: (point) => {
        const { corner } = cursorIn(sheet);
        const to = {
          row: numberAt(point, 'data-row') ?? corner.row,
          column: numberAt(point, 'data-column') ?? corner.column,
        };
        if (to.row !== corner.row || to.column !== corner.column) select(sheet, from, to);
      },
    });
  } else if (row !== undefined) {
    if (event.shiftKey) return selectRows(sheet, active.row, row);
    const [top, bottom] = hasRow ? [area.top, area.bottom] : [row, row];
    selectRows(sheet, top, bottom);
    if (isPrimary) dragToMove(event, 'row', top, bottom, sheet.total, () => selectRows(sheet, row));
  } else if (column !== undefined) {
    selectColumns(sheet, event.shiftKey ? active.column : column, column);
    if (isPrimary && !event.shiftKey && column !== kindColumn)
      dragToMove(event, 'column', column, column, sheet.columns.length);
  }
}

export function doubleClick(event: MouseEvent): void {
  const { row, column } = placeOf(event);
  if (isInControl(event) || column === undefined) return;
  if (row === undefined) editColumn();
  else editCell('in-place');
}

export function askForMenu(event: MouseEvent): void {
  const { row, column } = placeOf(event);
  if (isInControl(event) || (row === undefined && column === undefined)) return;
  event.preventDefault();
  const of = row !== undefined ? 'cells' : column === kindColumn ? 'kind' : 'column';
  openOverlay({ kind: 'menu', of, x: event.clientX, y: event.clientY });
}
