import type { ReactElement } from 'react';
import type { Area } from '../../shared/grid/blocks';
import type { Sheet } from '../../shared/grid/sheet';
import { printType } from '../../shared/schema/type-text';
import { followDrag } from '../ui/drag';
import { FlawMark } from './Cell';
import { columnsShown, selectColumns } from './cursor';
import { useDrop } from './pointer';
import { fitColumn, resizeColumn } from './widths';

interface Props {
  readonly sheet: Sheet;
  readonly area: Area;
  /** The rows in view, which a column is fitted to. */
  readonly rows: readonly number[];
}

export function GridHead({ sheet, area, rows }: Props): ReactElement {
  const drop = useDrop();
  return (
    <div className="grid-row grid-head" role="row" aria-rowindex={1}>
      <div
        className="grid-number"
        role="columnheader"
        aria-label="Row"
        onClick={() => selectColumns(sheet, 0, Infinity)}
      >
        #
      </div>
      {columnsShown(sheet).map((column) => {
        const { name = 'Kind', type, flaw } = sheet.columns[column] ?? {};
        return (
          <div
            key={column}
            role="columnheader"
            title={flaw?.message ?? (type && `${name}: ${printType(type)}`)}
            data-column={column}
            data-selected={(column >= area.left && column <= area.right) || undefined}
            data-drop={drop.column === column ? drop.side : undefined}
          >
            {flaw && <FlawMark flaw={flaw} />}
            <span>{name}</span> {type && <small>{type.kind}</small>}
            <div
              className="grid-resizer"
              onDoubleClick={() => fitColumn(sheet, column, rows)}
              onPointerDown={(event) => {
                const { width = 0 } = event.currentTarget.parentElement?.getBoundingClientRect() ?? {};
                followDrag(event, {
                  over: ({ x }) => resizeColumn(sheet, column, width + x - event.clientX),
                });
              }}
            />
          </div>
        );
      })}
      <div className="grid-ack" role="columnheader">
        Last ack
      </div>
    </div>
  );
}
