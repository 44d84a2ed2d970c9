import { useState, type ReactElement } from 'react';
import { columnNameFault, unusedName } from '../../shared/edit/column-names';
import type { Sheet } from '../../shared/grid/sheet';
import type { DataType } from '../../shared/schema/data-type';
import { cursorIn, select } from './cursor';
import { changeableSheet } from './editing';
import { changeSheet } from './sheet';
import { FormDialog } from '../ui/FormDialog';
import { TextField } from '../ui/TextField';
import { TypeEditor } from './TypeEditor';

interface Props {
  readonly sheet: Sheet;
  readonly at: number;
  readonly isNew: boolean;
  readonly onClose: () => void;
}

export function ColumnDialog({ sheet, at, isNew, onClose }: Props): ReactElement {
  const { source, columns } = sheet;
  const [column] = useState(isNew ? undefined : columns[at]);
  const taken = columns.map((other) => other.name).filter((other) => other !== column?.name);
  const [name, setName] = useState(column?.name ?? unusedName('column', taken));
  const [type, setType] = useState<DataType | undefined>(column ? column.type : { kind: 'string' });

  const apply = (): void => {
    if (column) {
      const dataType = type === column.type ? undefined : type;
      if (name !== column.name)
        void changeSheet({ type: 'rename-column', source, column: column.name, to: name, dataType });
      else if (dataType) void changeSheet({ type: 'retype-column', source, column: name, dataType });
    } else if (type) {
      void changeSheet({ type: 'add-column', source, at, column: name, dataType: type });
      select(changeableSheet() ?? sheet, { ...cursorIn(sheet).active, column: at });
    }
  };

  return (
    <FormDialog
      title={column ? `Column ${column.name}` : 'New column'}
      submit={column ? 'Apply' : 'Add'}
      width={480}
      isChanged={column !== undefined && (name !== column.name || type !== column.type)}
      onSubmit={apply}
      onClose={onClose}
    >
      <TextField
        mono
        autoFocus
        label="Name"
        value={name}
        description={column && "The rows and the sink's mapping follow a new name."}
        validationBehavior="native"
        error={columnNameFault(name, taken)?.message}
        onChange={setName}
        onFocus={({ target }) => target.select()}
      />
      <div className="field">
        <label>Type</label>
        <TypeEditor label="Type" type={type} onChange={setType} />
      </div>
    </FormDialog>
  );
}
