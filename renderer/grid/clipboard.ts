import { cellOf, copiedBlock, pasteOf, span, type Area } from '../../shared/grid/blocks';
import type { Sheet } from '../../shared/grid/sheet';
import { parseTsv, printTsv } from '../../shared/grid/tsv';
import { mostRowsInPage, type GridRow } from '../../shared/view/grid';
import { main } from '../ipc/requests';
import { editsApplied } from '../job/edit-job';
import { counted } from '../../shared/text/figures';
import { notify } from '../ui/notices';
import { changeableArea, setNull } from './actions';
import { useOnlyBad } from './bad-rows';
import { cursorIn, select } from './cursor';
import { changeableSheet, focusGrid, gridId, sheetToEdit } from './editing';
import { changeSheet, useSheet } from './sheet';

const mostRowsCopied = 100_000;

async function fetchRows({ source }: Sheet, { top, bottom }: Area): Promise<GridRow[]> {
  await editsApplied();
  const rows: GridRow[] = [];
  for (let offset = top; offset <= bottom; offset += mostRowsInPage) {
    const indexes = span(offset, Math.min(offset + mostRowsInPage - 1, bottom));
    rows.push(...((await main.rowPage({ source, indexes, upToDate: true }))?.rows ?? []));
  }
  return rows;
}

/** With the data of a copy event, rows that are at hand reach the clipboard before the next key does. */
export async function copyCells(how: 'copy' | 'cut', data?: DataTransfer | null): Promise<void> {
  const { sheet } = useSheet.getState();
  if (!sheet) return;
  const selected = cursorIn(sheet).area;
  const area = { ...selected, bottom: Math.min(selected.bottom, sheet.total - 1) };
  const count = area.bottom - area.top + 1;
  if (count < 1) return;
  if (count > mostRowsCopied) {
    const message = `The grid copies at most ${counted(mostRowsCopied, 'row')} at once.`;
    return notify({ tone: 'error', message, next: 'Select fewer rows.' });
  }
  const cut = how === 'cut' ? changeableArea() : undefined;
  const atHand = span(area.top, area.bottom).flatMap((row) => sheet.rowAt(row) ?? []);
  const rows = atHand.length === count ? atHand : await fetchRows(sheet, area);
  const text = printTsv(copiedBlock(sheet, rows, area));
  if (data && rows === atHand) data.setData('text/plain', text);
  else await navigator.clipboard.writeText(text);
  if (rows !== atHand) notify({ tone: 'info', message: `Copied ${counted(rows.length, 'row')}.` });
  if (rows.some((row) => span(area.left, area.right).some((column) => cellOf(row, column)?.masked)))
    notify({ tone: 'info', message: 'Secrets were copied as stars.' });
  if (cut) setNull(cut);
}

function pasteCells(text: string): void {
  const sheet = sheetToEdit();
  const block = parseTsv(text);
  if (!sheet || block.length === 0) return;
  if (block.length > 1) useOnlyBad.setState({ isOn: false });
  const { command, area } = pasteOf(sheet, block, cursorIn(sheet).area);
  void changeSheet(command);
  select(
    changeableSheet() ?? sheet,
    { row: area.top, column: area.left },
    { row: area.bottom, column: area.right },
  );
}

/** The page may not read the clipboard, so it asks for a paste like that of the keys. */
export async function askToPaste(): Promise<void> {
  focusGrid();
  await main.paste();
}

// These events go to wherever text was last selected, which is never the grid.
for (const type of ['copy', 'cut', 'paste'] as const) {
  const handle = async (event: ClipboardEvent): Promise<void> => {
    if (document.activeElement?.id !== gridId) return;
    event.preventDefault();
    event.stopPropagation();
    if (type === 'paste') pasteCells(event.clipboardData?.getData('text/plain') ?? '');
    else await copyCells(type, event.clipboardData);
  };
  document.addEventListener(type, (event) => void handle(event), { capture: true });
}
