import { useFilteredRows } from './bad-rows';
import './grid.css';
import './clipboard';
import {
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  type CSSProperties,
  type ReactElement,
} from 'react';
import { span } from '../../shared/grid/blocks';
import type { Sheet } from '../../shared/grid/sheet';
import { useMainState } from '../ipc/state';
import { useChoice } from '../job/selection';
import { figure } from '../../shared/text/figures';
import { rowHeight, useVirtualRows } from '../ui/use-virtual-rows';
import { rowsShown, useCursor } from './cursor';
import { cellId, gridId, useEditing, useParses } from './editing';
import { GridHead } from './GridHead';
import { GridLine } from './GridLine';
import { pressInGrid } from './keys';
import { askForMenu, doubleClick, pressPointer } from './pointer';
import { wantRows } from './sheet';
import { useWidths, tracksOf } from './widths';

export function Grid({ sheet }: { sheet: Sheet }): ReactElement {
  const cursor = useCursor(sheet);
  const { active, corner, area } = cursor;
  const filtered = useFilteredRows(sheet.source, active.row);
  const lineOf = (row: number): number => filtered?.indexOf(row) ?? row;
  const view = useVirtualRows(filtered?.length ?? rowsShown(sheet));
  const { first, count, pageSize } = view;
  const parses = useParses();
  const hasRun = useMainState(({ run }) => run !== undefined);
  const isEditing = useEditing(({ draft }) => draft !== undefined);
  useEffect(() => wantRows(first, count, filtered), [first, count, filtered]);

  const inView = useMemo(
    () => filtered?.slice(first, first + count) ?? span(first, first + count - 1),
    [first, count, filtered],
  );
  const chosen = useWidths((state) => state.chosen);
  const tracks = useMemo(() => tracksOf(sheet, inView, chosen), [sheet, inView, chosen]);
  const numberWidth = 32 + 7 * figure(sheet.total).length;
  const ackWidth = hasRun ? 104 + 7 * String(sheet.total).length : 68;

  const reveal = useEffectEvent(() => {
    // Selecting whole columns or rows is no reason to scroll to their far end.
    const row = isEditing || (area.top === 0 && area.bottom === sheet.total - 1) ? active.row : corner.row;
    const column =
      isEditing || area.right - area.left >= sheet.columns.length - 1 ? active.column : corner.column;
    view.reveal(lineOf(row));
    const grid = document.getElementById(gridId);
    const heading = grid?.querySelector<HTMLElement>(`.grid-head > [data-column="${column}"]`);
    if (!grid || !heading) return;
    const start = column <= 0 ? 0 : heading.offsetLeft - numberWidth;
    const end = heading.offsetLeft + heading.offsetWidth + ackWidth - grid.clientWidth;
    grid.scrollLeft = Math.min(start, Math.max(end, grid.scrollLeft));
  });
  const choice = useChoice();
  const isFiltered = filtered !== undefined;

  useLayoutEffect(() => reveal(), [choice, isEditing, pageSize, isFiltered]);

  const style = {
    '--columns': `${numberWidth}px ${tracks.join(' ')} minmax(${ackWidth}px, 1fr)`,
    '--row-height': `${rowHeight}px`,
  };
  // The active row stays in the page when it is scrolled away, with its editor and its place for screen readers.
  const drawn = [...new Set([...inView, active.row])].sort((a, b) => a - b);
  return (
    <div
      id={gridId}
      className="virtual-rows grid"
      role="grid"
      aria-label="Rows"
      aria-rowcount={rowsShown(sheet) + 1}
      aria-multiselectable
      aria-readonly={!parses || !sheet.listed}
      aria-activedescendant={cellId(active)}
      tabIndex={0}
      ref={view.attach}
      style={style as CSSProperties}
      onKeyDown={(event) => pressInGrid(event, pageSize) && event.preventDefault()}
      onPointerDown={(event) => pressPointer(event, sheet)}
      onDoubleClick={doubleClick}
      onContextMenu={askForMenu}
    >
      <GridHead sheet={sheet} area={area} rows={inView} />
      <div className="grid-body" role="rowgroup" style={{ height: view.bodyHeight }}>
        {drawn.map((index) => (
          <GridLine
            key={index}
            sheet={sheet}
            index={index}
            top={view.topOf(lineOf(index))}
            cursor={index >= area.top && index <= area.bottom ? cursor : undefined}
          />
        ))}
      </div>
    </div>
  );
}
