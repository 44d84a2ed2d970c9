import './value.css';
import { useState, type ReactElement } from 'react';
import { cellOf } from '../../../shared/grid/blocks';
import type { Sheet } from '../../../shared/grid/sheet';
import type { PlainValue } from '../../../shared/hocon/write/plain';
import { printType } from '../../../shared/schema/type-text';
import { figure } from '../../../shared/text/figures';
import { FormDialog } from '../../ui/FormDialog';
import { Callout } from '../../ui/status';
import { originText } from '../Cell';
import type { Place } from '../cursor';
import { setCell } from '../editing';
import { ValueEditor } from './ValueEditor';

interface Props {
  readonly sheet: Sheet;
  readonly place: Place;
  readonly onClose: () => void;
}

export function ValueDialog({ sheet, place, onClose }: Props): ReactElement {
  const { name = '', type = { kind: 'string' } } = sheet.columns[place.column] ?? {};
  const cell = cellOf(sheet.rowAt(place.row), place.column);
  // Stars must never be written back in place of a secret.
  const [before] = useState<PlainValue>(cell && !cell.masked ? cell.value : null);
  const [value, setValue] = useState(before);
  return (
    <FormDialog
      title={`${name}, row ${figure(place.row + 1)}`}
      submit="Apply"
      width={560}
      isChanged={value !== before}
      onSubmit={() => value !== before && setCell(sheet, place, value)}
      onClose={onClose}
    >
      {cell?.from && (
        <Callout tone="doubt" next={cell.masked && 'It holds a secret, which is not shown.'}>
          {originText(cell)}
        </Callout>
      )}

      <ValueEditor
        label={name}
        caption={printType(type)}
        type={type}
        value={value}
        onChange={setValue}
        autoFocus
      />
    </FormDialog>
  );
}
