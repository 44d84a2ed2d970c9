import { cellOf, kindColumn } from '../../shared/grid/blocks';
import { cellText, isNested, valueOfText } from '../../shared/grid/cell-text';
import type { Sheet } from '../../shared/grid/sheet';
import type { PlainValue } from '../../shared/hocon/write/plain';
import { createPerJob } from '../ipc/per-job';
import { useMainState } from '../ipc/state';
import { cursorIn, type Place } from './cursor';
import { offerWayForward } from './read-only';
import { changeSheet, useSheet } from './sheet';

/** Text that is being typed into a cell. */
interface Draft extends Place {
  readonly text: string;
  /** The text that it opened with. Undefined when typing replaced the value, and then the arrow keys leave the cell. */
  readonly before?: string;
}

/** What lies over the grid and has the keys. */
type Overlay =
  | { readonly kind: 'value'; readonly place: Place }
  | { readonly kind: 'column'; readonly at: number; readonly isNew: boolean }
  | {
      readonly kind: 'menu';
      readonly of: 'cells' | 'column' | 'kind';
      readonly x: number;
      readonly y: number;
    };

export const useEditing = createPerJob<{ draft?: Draft; overlay?: Overlay }>({});

export const gridId = 'rows-grid';
export const cellId = ({ row, column }: Place): string => `${gridId}-${row}-${column}`;

export function focusGrid(): void {
  document.getElementById(gridId)?.focus({ preventScroll: true });
}

/** The sheet, unless the text has an error. */
export function changeableSheet(): Sheet | undefined {
  return useMainState.getState().job?.parses ? useSheet.getState().sheet : undefined;
}

/** The sheet, if its rows can be changed. Otherwise the user is told how to change them. */
export function sheetToEdit(): Sheet | undefined {
  const sheet = changeableSheet();
  if (sheet && !sheet.listed) offerWayForward();
  return sheet?.listed ? sheet : undefined;
}

export function useParses(): boolean {
  return useMainState(({ job }) => job?.parses ?? false);
}

export function openOverlay(overlay: Overlay | undefined): void {
  useEditing.setState({ overlay });
}

export function openMenuAt(place: Place, of: 'cells' | 'kind'): void {
  const { left = 0, bottom = 0 } = document.getElementById(cellId(place))?.getBoundingClientRect() ?? {};
  openOverlay({ kind: 'menu', of, x: left, y: bottom });
}

/** Opens the active cell's editor: in the cell for a line of text, and otherwise in a dialog. */
export function editCell(how: { typed: string } | 'in-place' | 'in-dialog'): void {
  const sheet = sheetToEdit();
  if (!sheet) return;
  const { active } = cursorIn(sheet);
  if (active.column === kindColumn) return openMenuAt(active, 'kind');
  if (typeof how === 'object') return useEditing.setState({ draft: { ...active, text: how.typed } });
  const cell = cellOf(sheet.rowAt(active.row), active.column);
  if (!cell && active.row < sheet.total) return;
  const type = sheet.columns[active.column]?.type;
  const text = cell && !cell.masked ? cellText(cell.value, type) : '';
  const needsRoom = isNested(type) || type?.kind === 'bytes' || /[\r\n]/.test(text);
  if (how === 'in-dialog' || needsRoom) openOverlay({ kind: 'value', place: active });
  else useEditing.setState({ draft: { ...active, text, before: text } });
}

export function setCell({ source, columns }: Sheet, { row, column }: Place, value: PlainValue): void {
  const name = columns[column]?.name;
  if (name !== undefined)
    void changeSheet({ type: 'set-cells', source, cells: [{ row, column: name, value }] });
}

export function dropDraft(): void {
  const hadFocus = document.activeElement?.closest(`#${gridId}`);
  useEditing.setState({ draft: undefined });
  if (hadFocus) focusGrid();
}

export function commitDraft(): void {
  const { draft } = useEditing.getState();
  const { sheet } = useSheet.getState();
  if (!draft) return;
  dropDraft();
  if (sheet && draft.text !== draft.before)
    setCell(sheet, draft, valueOfText(draft.text, sheet.columns[draft.column]?.type));
}
