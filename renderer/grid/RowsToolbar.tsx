import { Ellipsis, ListChecks, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Sheet } from '../../shared/grid/sheet';
import { ImportButton } from '../import/ImportButton';
import { publishSelection, useRunning } from '../run/publishing';
import { shortcutLabel } from '../shell/shortcuts';
import { Button } from '../ui/Button';
import { MenuButton } from '../ui/MenuButton';
import { addColumn, addRow } from './actions';
import { useCursor } from './cursor';
import { focusGrid, useParses } from './editing';
import { furtherActions, tableAction } from './menus';
import { SourcePicker } from './SourceFrame';

export function RowsToolbar({ sheet }: { sheet: Sheet }): ReactElement {
  const { area } = useCursor(sheet);
  const parses = useParses();
  const running = useRunning();
  const rowActions = (['duplicateRows', 'moveRowsUp', 'moveRowsDown', 'deleteRows'] as const).map(
    tableAction,
  );
  const appendRow = (): void => {
    addRow('last');
    focusGrid();
  };
  return (
    <div className="bar grid-tools" role="group" aria-label="Row tools">
      <SourcePicker />
      <Button
        look="quiet"
        icon={Plus}
        aria-label="Add Row"
        isDisabled={!parses || !sheet.listed}
        onPress={appendRow}
      >
        Row
      </Button>
      <Button
        look="quiet"
        icon={Plus}
        aria-label="Add Column"
        isDisabled={!parses}
        onPress={() => addColumn('last')}
      >
        Column
      </Button>
      {rowActions.map(({ label, icon, keys, isDisabled, run }) => (
        <Button
          key={label}
          look="quiet"
          icon={icon}
          aria-label={label}
          hint={`${label} (${keys})`}
          isDisabled={isDisabled}
          onPress={run}
        />
      ))}
      <span className="spacer" />
      <ImportButton look="quiet" />
      <Button
        look="quiet"
        icon={ListChecks}
        aria-label="Publish Selected Rows"
        hint={`Publish Selected Rows (${shortcutLabel('publishSelection')})`}
        isDisabled={running || area.top >= sheet.total}
        onPress={() => void publishSelection()}
      />
      <MenuButton actions={furtherActions()}>
        <Button look="quiet" icon={Ellipsis} aria-label="More for rows and columns" />
      </MenuButton>
    </div>
  );
}
