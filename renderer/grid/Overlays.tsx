import { useEffect, type ReactElement } from 'react';
import type { Sheet } from '../../shared/grid/sheet';
import { ColumnDialog } from './ColumnDialog';
import { ContextMenu } from '../ui/ContextMenu';
import { focusGrid, openOverlay, useEditing } from './editing';
import { cellActions, columnActions, kindActions } from './menus';
import { ValueDialog } from './value/ValueDialog';

const menus = {
  cells: { label: 'Cells', actions: cellActions },
  column: { label: 'Column', actions: columnActions },
  kind: { label: 'Row kind', actions: kindActions },
};

const close = (): void => openOverlay(undefined);

export function Overlays({ sheet }: { sheet: Sheet }): ReactElement | undefined {
  const overlay = useEditing((editing) => editing.overlay);
  useEffect(() => overlay && (() => void (useEditing.getState().overlay ?? focusGrid())), [overlay]);
  switch (overlay?.kind) {
    case undefined:
      return undefined;
    case 'value':
      return <ValueDialog sheet={sheet} place={overlay.place} onClose={close} />;
    case 'column':
      return <ColumnDialog sheet={sheet} at={overlay.at} isNew={overlay.isNew} onClose={close} />;
    case 'menu': {
      const { label, actions } = menus[overlay.of];
      return <ContextMenu key={label} label={label} at={overlay} actions={actions()} onClose={close} />;
    }
  }
}
