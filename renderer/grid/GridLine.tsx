import { Plus } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { cellOf } from '../../shared/grid/blocks';
import type { Sheet } from '../../shared/grid/sheet';
import type { GridRow } from '../../shared/view/grid';
import { OutcomeStatus } from '../run/OutcomeStatus';
import { figure } from '../../shared/text/figures';
import { Cell, FlawMark } from './Cell';
import { columnsShown, type Cursor } from './cursor';
import { useEditing } from './editing';
import { useDrop } from './pointer';

export function LastAck({ row }: { row: GridRow | undefined }): ReactElement {
  const { ack, changedSinceAck } = row ?? {};
  const stream = ack?.seq === undefined ? undefined : `${ack.stream} #${ack.seq}`;
  const notes = [stream, ack?.error?.message, ack && changedSinceAck && 'The row has changed since.'];
  return (
    <div
      className="grid-ack"
      role="gridcell"
      aria-readonly
      title={notes.filter(Boolean).join('\n') || undefined}
      data-outdated={changedSinceAck || undefined}
    >
      {ack && (
        <OutcomeStatus outcome={ack.outcome}>
          {ack.outcome}
          {ack.seq !== undefined && ` #${ack.seq}`}
        </OutcomeStatus>
      )}
    </div>
  );
}

interface Props {
  readonly sheet: Sheet;
  readonly index: number;
  readonly top: number;
  /** Only for a selected row, so that moving the cursor leaves the others alone. */
  readonly cursor?: Cursor;
}

export const GridLine = memo(function GridLine({ sheet, index, top, cursor }: Props): ReactElement {
  const row = index < sheet.total ? sheet.rowAt(index) : undefined;
  const edited = useEditing(({ draft }) => (draft?.row === index ? draft.column : undefined));
  const drop = useDrop((place) => (place.row === index ? place.side : undefined));
  return (
    <div
      className="grid-row"
      role="row"
      aria-rowindex={index + 2}
      aria-busy={(!row && index < sheet.total) || undefined}
      data-row={index}
      data-drop={drop}
      style={{ top }}
    >
      <div
        className="grid-number"
        role="rowheader"
        aria-label={index < sheet.total ? undefined : 'New row'}
        title={row?.flaw?.message}
        data-selected={cursor && true}
      >
        {row?.flaw && <FlawMark flaw={row.flaw} />}
        {index < sheet.total ? figure(index + 1) : <Plus aria-hidden />}
      </div>
      {columnsShown(sheet).map((column) => (
        <Cell
          key={column}
          row={index}
          column={column}
          name={sheet.columns[column]?.name ?? 'Kind'}
          type={sheet.columns[column]?.type}
          cell={cellOf(row, column)}
          isSelected={cursor !== undefined && column >= cursor.area.left && column <= cursor.area.right}
          isActive={index === cursor?.active.row && column === cursor.active.column}
          isEditing={column === edited}
        />
      ))}
      <LastAck row={row} />
    </div>
  );
});
