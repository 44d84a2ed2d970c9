import { kindColumn, pasteOf, span, type Area } from '../../shared/grid/blocks';
import type { Sheet, SheetCommand } from '../../shared/grid/sheet';
import type { RowKind } from '../../shared/schema/row';
import { useOnlyBad } from './bad-rows';
import { cursorIn, select } from './cursor';
import { changeableSheet, openOverlay, sheetToEdit } from './editing';
import { changeSheet } from './sheet';

/** The selected cells without the blank row at the end. Undefined when there are none that can be changed. */
export function changeableArea(): { sheet: Sheet; area: Area } | undefined {
  const sheet = changeableSheet();
  if (!sheet?.listed) return undefined;
  const { area } = cursorIn(sheet);
  const bottom = Math.min(area.bottom, sheet.total - 1);
  return bottom < area.top ? undefined : { sheet, area: { ...area, bottom } };
}

/** The sheet has changed by now, so the rows are measured against the new one. */
function keepRowsSelected(top: number, count: number): void {
  const sheet = changeableSheet();
  if (!sheet) return;
  const { active, corner } = cursorIn(sheet);
  select(sheet, { ...active, row: top }, { ...corner, row: top + count - 1 });
}

export function addRow(where: 'above' | 'below' | 'last'): void {
  const sheet = sheetToEdit();
  if (!sheet) return;
  useOnlyBad.setState({ isOn: false });
  const { top, bottom } = cursorIn(sheet).area;
  const at = Math.min({ above: top, below: bottom + 1, last: sheet.total }[where], sheet.total);
  void changeSheet({ type: 'add-rows', source: sheet.source, at, rows: [{ kind: 'INSERT', values: [] }] });
  select(changeableSheet() ?? sheet, { row: at, column: 0 });
}

export function duplicateRows(): void {
  const { sheet, area } = changeableArea() ?? {};
  if (!sheet || !area) return;
  const rows = span(area.top, area.bottom);
  void changeSheet({ type: 'duplicate-rows', source: sheet.source, rows });
  keepRowsSelected(area.bottom + 1, rows.length);
}

export function deleteRows(): void {
  const { sheet, area } = changeableArea() ?? {};
  if (!sheet || !area) return;
  const rows = span(area.top, area.bottom);
  void changeSheet({ type: 'delete-rows', source: sheet.source, rows });
  keepRowsSelected(Math.min(area.top, sheet.total - rows.length - 1), 1);
}

export function moveRows(by: number): void {
  const { sheet, area } = changeableArea() ?? {};
  if (!sheet || !area) return;
  const rows = span(area.top, area.bottom);
  const to = Math.max(0, Math.min(area.top + by, sheet.total - rows.length));
  if (to === area.top) return;
  void changeSheet({ type: 'move-rows', source: sheet.source, rows, to });
  keepRowsSelected(to, rows.length);
}

export function setRowKind(kind: RowKind): void {
  const sheet = changeableSheet();
  if (!sheet?.listed) return;
  const { top, bottom } = changeableArea()?.area ?? cursorIn(sheet).area;
  const kinds = span(top, bottom).map((row) => ({ row, kind }));
  void changeSheet({ type: 'set-cells', source: sheet.source, cells: [], kinds });
}

/** A row keeps its kind, which cannot be null. */
export function setNull(selected = changeableArea()): void {
  const { sheet, area } = selected ?? {};
  if (!sheet || !area || area.right === kindColumn) return;
  void changeSheet(pasteOf(sheet, [[null]], { ...area, left: Math.max(0, area.left) }).command);
}

export function addColumn(where: 'left' | 'right' | 'last'): void {
  const sheet = changeableSheet();
  if (!sheet) return;
  const { left, right } = cursorIn(sheet).area;
  const at = { left: Math.max(0, left), right: right + 1, last: sheet.columns.length }[where];
  openOverlay({ kind: 'column', at, isNew: true });
}

function activeColumn(): { sheet: Sheet; at: number; column: string } | undefined {
  const sheet = changeableSheet();
  const at = sheet ? cursorIn(sheet).active.column : kindColumn;
  const column = sheet?.columns[at]?.name;
  return sheet && column !== undefined ? { sheet, at, column } : undefined;
}

export function editColumn(): void {
  const found = activeColumn();
  if (found) openOverlay({ kind: 'column', at: found.at, isNew: false });
}

export function moveColumn(by: number): void {
  const found = activeColumn();
  if (!found) return;
  const { sheet, at, column } = found;
  const to = Math.max(0, Math.min(at + by, sheet.columns.length - 1));
  if (to === at) return;
  void changeSheet({ type: 'move-column', source: sheet.source, column, to });
  const { active, corner } = cursorIn(sheet);
  select(sheet, { ...active, column: to }, { ...corner, column: to });
}

export function deleteColumn(): void {
  const sheet = changeableSheet();
  if (!sheet) return;
  const { left, right } = cursorIn(sheet).area;
  const doomed = sheet.columns.slice(Math.max(0, left), right + 1);
  void changeSheet(
    ...doomed.map(({ name }): SheetCommand => ({
      type: 'delete-column',
      source: sheet.source,
      column: name,
    })),
  );
  select(changeableSheet() ?? sheet, { ...cursorIn(sheet).active, column: Math.max(0, left) });
}
