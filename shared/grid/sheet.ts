import type { Cell, ColumnCommand, NewRow, RowCommand } from '../edit/command';
import { orderAfterMove } from '../hocon/write/edit';
import type { PlainValue } from '../hocon/write/plain';
import { toBase64 } from '../schema/base64';
import type { DataType } from '../schema/data-type';
import { utf8, fromUtf8 } from '../schema/java-text';
import type { GridCell, GridColumn, GridRow, RowPage } from '../view/grid';
import { writtenText, bytesOf } from './cell-text';

/** A source as the grid shows it. Only the rows near those on screen are at hand. */
export interface Sheet extends Pick<RowPage, 'source' | 'listed' | 'columns' | 'total'> {
  readonly rowAt: (index: number) => GridRow | undefined;
}

export type SheetCommand = RowCommand | Exclude<ColumnCommand, { type: 'replace-table' }>;

export function sheetOf({ source, listed, columns, total, indexes, rows }: RowPage): Sheet {
  const byIndex = new Map(indexes.map((index, at) => [index, rows[at]]));
  return { source, listed, columns, total, rowAt: (index) => byIndex.get(index) };
}

const nullCell: GridCell = { value: null };

function newRow({ kind, values }: NewRow, columns: readonly GridColumn[]): GridRow {
  return { kind: { value: kind }, cells: columns.map((_, at) => ({ value: values[at] ?? null })) };
}

function inserted(sheet: Sheet, at: number, count: number, rowAt: Sheet['rowAt']): Sheet {
  // The first listed row takes the place of the generated ones.
  const total = (sheet.listed ? sheet.total : 0) + count;
  return {
    ...sheet,
    listed: true,
    total,
    rowAt: (index) =>
      index >= at && index < at + count ? rowAt(index - at) : sheet.rowAt(index < at ? index : index - count),
  };
}

function reordered(sheet: Sheet, order: readonly number[]): Sheet {
  return { ...sheet, total: order.length, rowAt: (index) => sheet.rowAt(order[index] ?? -1) };
}

function changed(sheet: Sheet, change: (row: GridRow, index: number) => GridRow): Sheet {
  return {
    ...sheet,
    rowAt: (index) => {
      const row = index < sheet.total ? sheet.rowAt(index) : undefined;
      return row && change(row, index);
    },
  };
}

function withCells(sheet: Sheet, { cells, kinds = [] }: RowCommand & { type: 'set-cells' }): Sheet {
  const kindOf = new Map(kinds.map(({ row, kind }) => [row, kind]));
  const cellsOf = new Map<number, Cell[]>();
  for (const cell of cells) cellsOf.set(cell.row, [...(cellsOf.get(cell.row) ?? []), cell]);
  const total = [...cellsOf.keys(), ...kindOf.keys()].reduce(
    (most, row) => Math.max(most, row + 1),
    sheet.total,
  );
  const blank = newRow({ kind: 'INSERT', values: [] }, sheet.columns);
  return changed(
    inserted(sheet, sheet.total, total - sheet.total, () => blank),
    (row, index) => {
      const [kind, written] = [kindOf.get(index), cellsOf.get(index)];
      if (!kind && !written) return row;
      const cellOf = ({ name }: GridColumn, at: number): GridCell => {
        const cell = written?.find(({ column }) => column === name);
        return cell ? { value: cell.value } : (row.cells[at] ?? nullCell);
      };
      return { ...row, kind: kind ? { value: kind } : row.kind, cells: sheet.columns.map(cellOf) };
    },
  );
}

/** `order` gives each column's old place, which is -1 for a new one. */
function withColumns(sheet: Sheet, order: readonly number[], added?: GridColumn): Sheet {
  const columns = order.flatMap((from) => sheet.columns[from] ?? added ?? []);
  return changed({ ...sheet, columns }, (row) => ({
    ...row,
    cells: order.map((from) => row.cells[from] ?? nullCell),
  }));
}

/** Text stays the same text when its column changes between string and bytes. */
function retypedValue(
  value: PlainValue,
  before: DataType | undefined,
  after: DataType | undefined,
): PlainValue {
  if (value === null) return null;
  if (before?.kind === 'string' && after?.kind === 'bytes') return toBase64(utf8(writtenText(value)));
  const bytes = before?.kind === 'bytes' && after?.kind === 'string' ? bytesOf(value) : undefined;
  return bytes ? fromUtf8(bytes) : value;
}

const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** The sheet as it will be once the text holds the command, so that an edit shows before the text is read again. */
export function sheetAfter(sheet: Sheet, command: SheetCommand): Sheet {
  const { columns, total } = sheet;
  const at = 'column' in command ? columns.findIndex(({ name }) => name === command.column) : -1;
  const withColumn = (change: (column: GridColumn) => GridColumn): Sheet => {
    const next = columns.map((column, index) => (index === at ? change(column) : column));
    const retyped = (cell: GridCell, index: number): GridCell =>
      index === at ? { ...cell, value: retypedValue(cell.value, columns[at]?.type, next[at]?.type) } : cell;
    return changed({ ...sheet, columns: next }, (row) => ({ ...row, cells: row.cells.map(retyped) }));
  };
  switch (command.type) {
    case 'set-cells':
      return withCells(sheet, command);
    case 'set-row-kind':
      return withCells(sheet, {
        ...command,
        type: 'set-cells',
        cells: [],
        kinds: command.rows.map((row) => ({ row, kind: command.kind })),
      });
    case 'add-rows': {
      const rows = command.rows.map((row) => newRow(row, columns));
      return inserted(sheet, command.at, rows.length, (index) => rows[index]);
    }
    case 'duplicate-rows':
      return inserted(sheet, (command.rows.at(-1) ?? 0) + 1, command.rows.length, (index) => {
        const row = sheet.rowAt(command.rows[index] ?? -1);
        return row && { ...row, ack: undefined };
      });
    case 'delete-rows': {
      const doomed = new Set(command.rows);
      return reordered(
        sheet,
        upTo(total).filter((index) => !doomed.has(index)),
      );
    }
    case 'move-rows':
      return reordered(sheet, orderAfterMove(total, command.rows, command.to));
    case 'add-column': {
      const added = { name: command.column, type: command.dataType };
      return at < 0 ? withColumns(sheet, upTo(columns.length).toSpliced(command.at, 0, -1), added) : sheet;
    }
    case 'rename-column':
      return withColumn((column) => ({ ...column, name: command.to, type: command.dataType ?? column.type }));
    case 'retype-column':
      return withColumn(({ name }) => ({ name, type: command.dataType }));
    case 'move-column':
      return at < 0 ? sheet : withColumns(sheet, orderAfterMove(columns.length, [at], command.to));
    case 'delete-column':
      return withColumns(
        sheet,
        upTo(columns.length).filter((index) => index !== at),
      );
  }
}
