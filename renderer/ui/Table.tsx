import './table.css';
import { useState, type CSSProperties, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';
import { rowHeight, type VirtualRows } from './use-virtual-rows';

export interface Column<Row> {
  readonly title: string;
  /** A CSS grid track. */
  readonly width: string;
  /** The pixels that a cell's content needs. The column then grows from `width` toward that, as far as there is room. */
  readonly needs?: (row: Row) => number;
  readonly numeric?: boolean;
  readonly cell: (row: Row) => ReactNode;
}

interface Props<Row> {
  readonly label: string;
  readonly columns: readonly Column<Row>[];
  readonly total: number;
  /** From `useVirtualRows(total)`. The caller holds it, to fetch the rows in view. */
  readonly view: VirtualRows;
  /** Undefined for a row that has not arrived yet. */
  readonly rowAt: (index: number) => Row | undefined;
  readonly selected?: number;
  readonly onSelect?: (index: number) => void;
}

/** A track for content of that many pixels. */
export const padded = (pixels: number): string => `calc(${Math.ceil(pixels)}px + 2 * var(--cell-padding))`;

/** A column keeps the most that it has needed, so that scrolling back and forth moves nothing. */
function useTracks<Row>(columns: readonly Column<Row>[], rows: readonly Row[]): string {
  const [needed, setNeeded] = useState<Readonly<Record<string, number>>>({});
  const grown = columns.flatMap(({ title, needs }): [string, number][] => {
    const pixels = needs ? Math.max(0, ...rows.map(needs)) : 0;
    return pixels > (needed[title] ?? 0) ? [[title, pixels]] : [];
  });
  if (grown.length > 0) setNeeded({ ...needed, ...Object.fromEntries(grown) });
  return columns
    .map(({ title, width, needs }) => (needs ? `minmax(${width}, ${padded(needed[title] ?? 0)})` : width))
    .join(' ');
}

/** A read-only table of any length, with one selected row. */
export function Table<Row>({
  label,
  columns,
  total,
  view,
  rowAt,
  selected,
  onSelect,
}: Props<Row>): ReactElement {
  const moveSelection = (event: KeyboardEvent): void => {
    const from = selected ?? view.first - 1;
    const moves: Record<string, number> = {
      ArrowUp: from - 1,
      ArrowDown: from + 1,
      PageUp: from - view.pageSize,
      PageDown: from + view.pageSize,
      Home: 0,
      End: total - 1,
    };
    const to = moves[event.key];
    if (to === undefined || !onSelect || total === 0) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(total - 1, to));
    view.reveal(index);
    onSelect(index);
  };

  const rows = Array.from({ length: view.count }, (_, slot) => rowAt(view.first + slot));
  const style = {
    '--columns': useTracks(
      columns,
      rows.filter((row) => row !== undefined),
    ),
    '--row-height': `${rowHeight}px`,
  };
  return (
    <div
      className="virtual-rows table"
      role="table"
      aria-label={label}
      aria-rowcount={total + 1}
      tabIndex={0}
      ref={view.attach}
      style={style as CSSProperties}
      onKeyDown={moveSelection}
    >
      <div className="table-row table-head" role="row" aria-rowindex={1}>
        {columns.map(({ title, numeric }) => (
          <div key={title} role="columnheader" data-numeric={numeric}>
            {title}
          </div>
        ))}
      </div>
      <div className="table-body" role="rowgroup" style={{ height: view.bodyHeight }}>
        {rows.map((row, slot) => {
          const index = view.first + slot;
          if (row === undefined) return null;
          return (
            <div
              // Keyed by place, so that a moving table rewrites its text and keeps its elements.
              key={slot}
              className="table-row"
              role="row"
              aria-rowindex={index + 2}
              aria-current={index === selected || undefined}
              style={{ top: view.topOf(index) }}
              onPointerDown={() => onSelect?.(index)}
            >
              {columns.map(({ title, numeric, cell }) => (
                <div key={title} role="cell" data-numeric={numeric}>
                  {cell(row)}
                </div>
              ))}
            </div>
          );
        })}
      </div>
    </div>
  );
}
