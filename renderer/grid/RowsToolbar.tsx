import { Ellipsis, ListChecks, Plus, Search } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import type { Sheet } from '../../shared/grid/sheet';
import { ImportButton } from '../import/ImportButton';
import { publishSelection } from '../run/publishing';
import { useRunning } from '../run/use-running';
import { shortcutLabel } from '../navigation/shortcuts';
import { Button } from '../ui/Button';
import { MenuButton } from '../ui/MenuButton';
import { openFinder } from './GridFinder';
import { addRow } from './actions';
import { AddColumnButton } from './AddColumnButton';
import { useCursor } from './cursor';
import { focusGrid, useParses } from './editing';
import { furtherActions, tableAction } from './menus';
import { SourcePicker } from './SourceFrame';

/** All that decides which tools can be used. */
interface Situation {
  readonly listed: boolean;
  readonly isOnRow: boolean;
  readonly isOnColumn: boolean;
}

const Tools = memo(function Tools({ listed, isOnRow }: Situation): ReactElement {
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
        isDisabled={!parses || !listed}
        onPress={appendRow}
      >
        Row
      </Button>
      <AddColumnButton />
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
      <Button
        look="quiet"
        icon={Search}
        aria-label="Find in Rows"
        hint={`Find, or go to a row (${shortcutLabel('find')})`}
        onPress={() => openFinder('find')}
      />
      <ImportButton look="quiet" />
      <Button
        look="quiet"
        icon={ListChecks}
        aria-label="Publish Selected Rows"
        hint={`Publish Selected Rows (${shortcutLabel('publishSelection')})`}
        isDisabled={running || !isOnRow}
        onPress={() => void publishSelection()}
      />
      <MenuButton actions={furtherActions()}>
        <Button look="quiet" icon={Ellipsis} aria-label="More for rows and columns" />
      </MenuButton>
    </div>
  );
});

/** The buttons are drawn again only when one of them changes, and not with every move and edit. */
export function RowsToolbar({ sheet }: { sheet: Sheet }): ReactElement {
  const { active, area } = useCursor(sheet);
  return <Tools listed={sheet.listed} isOnRow={area.top < sheet.total} isOnColumn={active.column >= 0} />;
}
