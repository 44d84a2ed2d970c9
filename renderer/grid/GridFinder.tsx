import { ChevronDown, ChevronUp, X } from 'lucide-react';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import type { Sheet } from '../../shared/grid/sheet';
import { figure } from '../../shared/text/figures';
import { createPerJob } from '../ipc/per-job';
import { main } from '../ipc/requests';
import { showJobPane } from '../navigation/panes';
import { Button } from '../ui/Button';
import { TextField } from '../ui/TextField';
import { useOnlyBad } from './bad-rows';
import { type Place, select, cursorIn } from './cursor';
import { focusGrid } from './editing';
import { useSheet } from './sheet';

type Box = 'find' | 'row';

/** `focus` is a new object each time that a box is asked for. */
const useFinder = createPerJob<{ focus?: { readonly box: Box }; text: string }>({ text: '' });

export function openFinder(box: Box): void {
  showJobPane('rows');
  useFinder.setState({ focus: { box } });
}

function closeFinder(): void {
  useFinder.setState({ focus: undefined });
  focusGrid();
}

function goTo({ source }: Sheet, place: Place): void {
  const { sheet } = useSheet.getState();
  useOnlyBad.setState({ isOn: false });
  if (sheet?.source === source) select(sheet, place);
}

/** Finds text in any row of the source, also in a file of millions, and goes to a row by its number. */
export function GridFinder({ sheet }: { sheet: Sheet }): ReactElement | null {
  const { focus, text } = useFinder();
  const [row, setRow] = useState('');
  const [status, setStatus] = useState('');
  const bar = useRef<HTMLDivElement>(null);
  useEffect(() => bar.current?.querySelector<HTMLInputElement>(`[name=${focus?.box}]`)?.select(), [focus]);
  if (!focus) return null;

  const find = async (backwards: boolean): Promise<void> => {
    if (text === '') return;
    // A new text may be in the row that is selected already.
    const from = cursorIn(sheet).active.row - Number(status === '' && !backwards);
    setStatus('Searching…');
    const found = await main.findRow({ source: sheet.source, text, from, backwards });
    if (found === 'overtaken') return;
    setStatus(found === 'none' ? 'No row holds that' : `Row ${figure(found.index + 1)}`);
    if (found !== 'none') goTo(sheet, { row: found.index, column: found.column });
  };
  const goToRow = (): void => {
    const number = Number(row.replace(/[\s,]/g, ''));
    if (!Number.isInteger(number) || number < 1 || number > sheet.total)
      return setStatus(`The rows are 1 to ${figure(sheet.total)}`);
    goTo(sheet, { ...cursorIn(sheet).active, row: number - 1 });
    setStatus('');
    focusGrid();
  };
  const onEnter =
    (act: (withShift: boolean) => unknown) =>
    (event: KeyboardEvent): void => {
      if (event.key === 'Escape') closeFinder();
      if (event.key === 'Enter') void act(event.shiftKey);
    };

  return (
    <div className="bar grid-finder" role="search" aria-label="Find in rows" ref={bar}>
      <TextField
        name="find"
        aria-label="Find in rows"
        placeholder="Find"
        value={text}
        onChange={(typed) => {
          useFinder.setState({ text: typed });
          setStatus('');
        }}
        onKeyDown={onEnter(find)}
      />
      <Button look="quiet" icon={ChevronUp} hint="Previous match" onPress={() => void find(true)} />
      <Button look="quiet" icon={ChevronDown} hint="Next match" onPress={() => void find(false)} />
      <span className="soft clipped spacer" role="status">
        {status}
      </span>
      <TextField
        name="row"
        aria-label="Go to row"
        placeholder="Go to row"
        value={row}
        onChange={setRow}
        onKeyDown={onEnter(goToRow)}
      />
      <Button look="quiet" icon={X} hint="Close" onPress={closeFinder} />
    </div>
  );
}
