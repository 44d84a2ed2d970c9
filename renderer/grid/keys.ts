import type { KeyboardEvent } from 'react';
import type { Sheet } from '../../shared/grid/sheet';
import { keyName } from '../ui/key-name';
import { addRow, deleteRows, duplicateRows, moveColumn, moveRows, setNull } from './actions';
import { cursorIn, firstColumn, select, selectColumns, selectRows, type Place } from './cursor';
import { commitDraft, dropDraft, editCell, openMenuAt, useEditing } from './editing';
import { useSheet } from './sheet';

/** The grid's own shortcuts. They are not the window's, since the text editor gives the same keys other meanings. */
export const gridKeys = {
  edit: 'F2',
  editInDialog: 'Shift+F2',
  setNull: 'Delete',
  addAbove: 'Alt+Shift+Enter',
  addBelow: 'Alt+Enter',
  duplicate: 'Ctrl+D',
  remove: 'Ctrl+Delete',
  up: 'Alt+Up',
  down: 'Alt+Down',
  left: 'Alt+Left',
  right: 'Alt+Right',
} as const;

function chordOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = key === ' ' ? 'Space' : keyName({ key, code }).replace('Arrow', '');
  return [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shiftKey && 'Shift', name]
    .filter(Boolean)
    .join('+');
}

/** AltGr arrives as Ctrl and Alt together, while Alt and a plain letter opens a menu. */
function isTyping({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if ([...key].length !== 1 || metaKey) return false;
  return ctrlKey ? altKey : !(altKey && /[a-z]/i.test(key));
}

/** Where a run of Tabs began, which is where Enter starts the next row. */
let tabbed: { from: number; to: Place } | undefined;

function destination(
  chord: string,
  { row, column }: Place,
  sheet: Sheet,
  pageSize: number,
): Place | undefined {
  const [lastRow, lastColumn] = [sheet.total - 1, sheet.columns.length - 1];
  const moves: Record<string, readonly [number, number]> = {
    Up: [row - 1, column],
    Down: [row + 1, column],
    Left: [row, column - 1],
    Right: [row, column + 1],
    PageUp: [row - pageSize, column],
    PageDown: [row + pageSize, column],
    Home: [row, 0],
    End: [row, lastColumn],
    'Ctrl+Up': [0, column],
    'Ctrl+Down': [lastRow, column],
    'Ctrl+Left': [row, 0],
    'Ctrl+Right': [row, lastColumn],
    'Ctrl+Home': [0, 0],
    'Ctrl+End': [lastRow, lastColumn],
  };
  const move = moves[chord.replace('Shift+', '')];
  return move && { row: move[0], column: move[1] };
}

/** Moves as Tab and Enter do. At either end of a row, Tab leaves the grid unless it has just ended an edit. */
function advance(chord: string, sheet: Sheet, afterEdit: boolean): boolean {
  const { row, column } = cursorIn(sheet).active;
  const from = tabbed?.to.row === row && tabbed.to.column === column ? tabbed.from : column;
  const isLast = column === sheet.columns.length - 1;
  const places: Record<string, Place | false> = {
    Enter: { row: row + 1, column: from },
    'Shift+Enter': { row: row - 1, column },
    Tab: isLast ? afterEdit && { row: row + 1, column: 0 } : { row, column: column + 1 },
    'Shift+Tab': column > firstColumn() && { row, column: column - 1 },
  };
  const to = places[chord];
  if (!to) return false;
  tabbed = chord === 'Tab' && !isLast ? { from, to } : undefined;
  select(sheet, to);
  return true;
}

function actionOf(chord: string, sheet: Sheet): (() => void) | undefined {
  const { active, corner } = cursorIn(sheet);
  const actions: Record<string, () => void> = {
    [gridKeys.edit]: () => editCell('in-place'),
    [gridKeys.editInDialog]: () => editCell('in-dialog'),
    [gridKeys.setNull]: setNull,
    [gridKeys.addAbove]: () => addRow('above'),
    [gridKeys.addBelow]: () => addRow('below'),
    [gridKeys.duplicate]: duplicateRows,
    [gridKeys.remove]: deleteRows,
    [gridKeys.up]: () => moveRows(-1),
    [gridKeys.down]: () => moveRows(1),
    [gridKeys.left]: () => moveColumn(-1),
    [gridKeys.right]: () => moveColumn(1),
    Backspace: () => editCell({ typed: '' }),
    Escape: () => select(sheet, active),
    'Ctrl+Backspace': deleteRows,
    'Ctrl+A': () => selectColumns(sheet, 0, Infinity),
    'Shift+Space': () => selectRows(sheet, active.row, corner.row),
    'Ctrl+Space': () => selectColumns(sheet, active.column, corner.column),
    'Shift+F10': () => openMenuAt(active, 'cells'),
    ContextMenu: () => openMenuAt(active, 'cells'),
  };
  return actions[chord];
}

/** Returns whether the key was the grid's. */
export function pressInGrid(event: KeyboardEvent, pageSize: number): boolean {
  const { sheet } = useSheet.getState();
  if (!sheet) return false;
  const chord = chordOf(event);
  const { active, corner } = cursorIn(sheet);
  const to = destination(chord, event.shiftKey ? corner : active, sheet, pageSize);
  const action = actionOf(chord, sheet);
  if (to) select(sheet, event.shiftKey ? active : to, to);
  else if (action) action();
  else if (isTyping(event)) editCell({ typed: event.key });
  else {
    if (event.key === 'Dead' || event.key === 'Process') editCell({ typed: '' });
    return advance(chord, sheet, false);
  }
  return true;
}

/** Returns whether the key ended the edit. */
export function pressInDraft(event: KeyboardEvent): boolean {
  if (event.nativeEvent.isComposing) return false;
  const chord = chordOf(event);
  const replaces = useEditing.getState().draft?.before === undefined;
  const isArrow = /^(Up|Down)$/.test(chord) || (replaces && /^(Left|Right)$/.test(chord));
  if (chord === 'Escape') dropDraft();
  else if (isArrow || /^(Shift\+)?(Enter|Tab)$/.test(chord)) {
    commitDraft();
    const { sheet } = useSheet.getState();
    if (isArrow) pressInGrid(event, 1);
    else if (sheet) advance(chord, sheet, true);
  } else return false;
  return true;
}
