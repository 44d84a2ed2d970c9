import './table.css';
import type { CSSProperties, KeyboardEvent, ReactElement, ReactNode } from 'react';
import { rowHeight, type VirtualRows } from './use-virtual-rows';

export interface Column<Row> {
  readonly title: string;
  /** A CSS grid track. */
  readonly width: string;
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

  const style = {
    '--columns': columns.map(({ width }) => width).join(' '),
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
        {Array.from({ length: view.count }, (_, slot) => {
          const index = view.first + slot;
          const row = rowAt(index);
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
