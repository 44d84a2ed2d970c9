import { Variable } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { cellOf, kindColumn } from '../../shared/grid/blocks';
import type { Sheet } from '../../shared/grid/sheet';
import { printType } from '../../shared/schema/type-text';
import { counted, figure } from '../../shared/text/figures';
import { Checkbox } from '../ui/Checkbox';
import { Status } from '../ui/status';
import { originText } from './Cell';
import { useOnlyBad, badRowsShown, useScanOf } from './bad-rows';
import { useCursor, type Place, cursorIn, select } from './cursor';
import { useParses } from './editing';

function noteOn(sheet: Sheet, { row: index, column }: Place, isEditable: boolean): ReactNode {
  const row = index < sheet.total ? sheet.rowAt(index) : undefined;
  const cell = cellOf(row, column);
  const { name, type, flaw: columnFlaw } = sheet.columns[column] ?? {};
  const flaw = cell?.flaw ?? columnFlaw ?? (cell?.from ? undefined : row?.flaw);
  if (flaw) return <Status tone={flaw.severity === 'error' ? 'bad' : 'caution'}>{flaw.message}</Status>;
  if (cell?.from)
    return (
      <Status tone="doubt" icon={Variable}>
        {originText(cell)}
      </Status>
    );
  if (isEditable && index === sheet.total) return 'Type here, or paste from a spreadsheet, to add rows.';
  const what =
    column === kindColumn
      ? 'The kind of change that the row stands for.'
      : `${name}: ${type && printType(type)}.`;
  const how = column === kindColumn ? 'F2 changes it.' : 'Type to replace, F2 to edit, Delete for null.';
  return isEditable ? `${what} ${how}` : what;
}

function showOnlyBad(sheet: Sheet, isOn: boolean): void {
  useOnlyBad.setState({ isOn });
  const { active } = cursorIn(sheet);
  const badRows = badRowsShown();
  if (badRows)
    select(sheet, { ...active, row: badRows.includes(active.row) ? active.row : (badRows[0] ?? 0) });
}

/** Says in words what is marked in the active cell. */
export function CellNote({ sheet }: { sheet: Sheet }): ReactElement {
  const { active, area } = useCursor(sheet);
  const isEditable = useParses() && sheet.listed;
  const badCount = useScanOf(sheet.source)?.badCount ?? 0;
  const onlyBad = useOnlyBad();
  const selected = Math.min(area.bottom + 1, sheet.total) - area.top;
  return (
    <div className="grid-note" role="group" aria-label="About the cell">
      <span className="clipped" aria-live="polite">
        {noteOn(sheet, active, isEditable)}
      </span>
      {badCount > 0 && (
        <Checkbox isSelected={onlyBad.isOn} onChange={(isOn) => showOnlyBad(sheet, isOn)}>
          Only bad rows ({figure(badCount)})
        </Checkbox>
      )}
      <span>{selected > 1 ? `${counted(selected, 'row')} selected` : counted(sheet.total, 'row')}</span>
    </div>
  );
}
