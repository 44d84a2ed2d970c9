import {
  ArrowDown,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  BetweenHorizontalEnd,
  BetweenHorizontalStart,
  BetweenVerticalEnd,
  BetweenVerticalStart,
  CircleSlash,
  ClipboardPaste,
  Copy,
  CopyPlus,
  ListChecks,
  Minus,
  Pencil,
  Plus,
  Redo2,
  RotateCcw,
  Scissors,
  SquarePen,
  StepForward,
  Tag,
  Trash2,
  Undo2,
  type LucideIcon,
} from 'lucide-react';
import { rowKinds, type RowKind } from '../../shared/schema/row';
import { commands, type CommandId } from '../../shared/view/commands';
import { publishSelection, replay, step } from '../run/publishing';
import { showJobPane } from '../navigation/panes';
import { shortcutLabel } from '../navigation/shortcuts';
import type { MenuAction } from '../ui/MenuButton';
import {
  addColumn,
  addRow,
  changeableArea,
  deleteColumn,
  deleteRows,
  duplicateRows,
  editColumn,
  moveColumn,
  moveRows,
  setNull,
  setRowKind,
} from './actions';
import { askToPaste, copyCells } from './clipboard';
import { cursorIn } from './cursor';
import { changeableSheet, editCell, focusGrid, openMenuAt } from './editing';
import { gridKeys } from './keys';

function chooseKind(): void {
  const sheet = changeableSheet();
  if (sheet?.listed) openMenuAt(cursorIn(sheet).active, 'kind');
}

interface TableCommand {
  readonly icon: LucideIcon;
  readonly run: () => void;
  /** What must be there to be changed. */
  readonly needs: 'schema' | 'column' | 'list' | 'rows';
  readonly keys?: string;
}

const tableCommands = {
  editCell: { icon: SquarePen, needs: 'list', keys: gridKeys.editInDialog, run: () => editCell('in-dialog') },
  setNull: { icon: CircleSlash, needs: 'rows', keys: gridKeys.setNull, run: () => setNull() },
  addRowAbove: {
    icon: BetweenHorizontalStart,
    needs: 'list',
    keys: gridKeys.addAbove,
    run: () => addRow('above'),
  },
  addRowBelow: {
    icon: BetweenHorizontalEnd,
    needs: 'list',
    keys: gridKeys.addBelow,
    run: () => addRow('below'),
  },
  duplicateRows: { icon: CopyPlus, needs: 'rows', keys: gridKeys.duplicate, run: duplicateRows },
  moveRowsUp: { icon: ArrowUp, needs: 'rows', keys: gridKeys.up, run: () => moveRows(-1) },
  moveRowsDown: { icon: ArrowDown, needs: 'rows', keys: gridKeys.down, run: () => moveRows(1) },
  setRowKind: { icon: Tag, needs: 'list', run: chooseKind },
  deleteRows: { icon: Trash2, needs: 'rows', keys: gridKeys.remove, run: deleteRows },
  editColumn: { icon: Pencil, needs: 'column', run: editColumn },
  addColumnLeft: { icon: BetweenVerticalStart, needs: 'schema', run: () => addColumn('left') },
  addColumnRight: { icon: BetweenVerticalEnd, needs: 'schema', run: () => addColumn('right') },
  moveColumnLeft: { icon: ArrowLeft, needs: 'column', keys: gridKeys.left, run: () => moveColumn(-1) },
  moveColumnRight: { icon: ArrowRight, needs: 'column', keys: gridKeys.right, run: () => moveColumn(1) },
  deleteColumn: { icon: Trash2, needs: 'column', run: deleteColumn },
} satisfies Partial<Record<CommandId, TableCommand>>;

type TableCommandId = keyof typeof tableCommands;

function isAtHand(needs: TableCommand['needs']): boolean {
  const sheet = changeableSheet();
  if (!sheet || needs === 'schema') return sheet !== undefined;
  if (needs === 'column') return cursorIn(sheet).active.column >= 0;
  return needs === 'list' ? sheet.listed : changeableArea() !== undefined;
}

export function tableAction(id: TableCommandId): MenuAction {
  const { needs, run, ...looks }: TableCommand = tableCommands[id];
  return {
    ...looks,
    label: commands[id].label,
    isDisabled: !isAtHand(needs),
    run: () => {
      showJobPane('rows');
      focusGrid();
      run();
    },
  };
}

/** What the application's Table menu does. */
export const tableMenuActions = Object.fromEntries(
  (Object.keys(tableCommands) as TableCommandId[]).map((id) => [id, () => tableAction(id).run()]),
) as Record<TableCommandId, () => void>;

const grouped = (...groups: MenuAction[][]): MenuAction[] =>
  groups.flatMap((group, place) =>
    group.map((action, at) => ({ ...action, startsGroup: place > 0 && at === 0 })),
  );

function runAction(id: CommandId, icon: LucideIcon, run: () => Promise<void>): MenuAction {
  return { label: commands[id].label, icon, keys: shortcutLabel(id), run: () => void run() };
}

const runActions = (): MenuAction[] => [
  runAction('publishSelection', ListChecks, publishSelection),
  runAction('step', StepForward, step),
];

export function cellActions(): MenuAction[] {
  const isDisabled = !isAtHand('list');
  return grouped(
    [
      { label: 'Cut', icon: Scissors, keys: 'Ctrl+X', isDisabled, run: () => void copyCells('cut') },
      { label: 'Copy', icon: Copy, keys: 'Ctrl+C', run: () => void copyCells('copy') },
      { label: 'Paste', icon: ClipboardPaste, keys: 'Ctrl+V', run: () => void askToPaste() },
      tableAction('editCell'),
      tableAction('setNull'),
    ],
    (
      [
        'addRowAbove',
        'addRowBelow',
        'duplicateRows',
        'moveRowsUp',
        'moveRowsDown',
        'setRowKind',
        'deleteRows',
      ] as const
    ).map(tableAction),
    runActions(),
  );
}

export function columnActions(): MenuAction[] {
  return (
    [
      'editColumn',
      'addColumnLeft',
      'addColumnRight',
      'moveColumnLeft',
      'moveColumnRight',
      'deleteColumn',
    ] as const
  ).map(tableAction);
}

const kindIcons: Record<RowKind, LucideIcon> = {
  INSERT: Plus,
  UPDATE_BEFORE: Undo2,
  UPDATE_AFTER: Redo2,
  DELETE: Minus,
};

export function kindActions(): MenuAction[] {
  const isDisabled = !isAtHand('list');
  return rowKinds.map((kind) => ({
    label: kind,
    icon: kindIcons[kind],
    isDisabled,
    run: () => setRowKind(kind),
  }));
}

/** What the toolbar has no button for. */
export function furtherActions(): MenuAction[] {
  return grouped((['editCell', 'setNull', 'setRowKind'] as const).map(tableAction), columnActions(), [
    ...runActions(),
    runAction('replay', RotateCcw, replay),
  ]);
}
