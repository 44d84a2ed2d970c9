import './popover.css';
import type { LucideIcon } from 'lucide-react';
import { Fragment, type ReactElement } from 'react';
import { Menu, MenuItem, MenuTrigger, Popover, Separator, Text, type MenuProps } from 'react-aria-components';

export interface MenuAction {
  readonly label: string;
  readonly icon: LucideIcon;
  readonly run: () => void;
  readonly isDisabled?: boolean;
  readonly keys?: string;
  readonly startsGroup?: boolean;
}

export function ActionMenu({
  actions,
  ...rest
}: MenuProps<object> & { actions: readonly MenuAction[] }): ReactElement {
  return (
    <Menu className="choices" {...rest}>
      {actions.map(({ label, icon: Icon, run, isDisabled, keys, startsGroup }) => (
        <Fragment key={label}>
          {startsGroup && <Separator className="choice-rule" />}
          <MenuItem className="choice" textValue={label} onAction={run} isDisabled={isDisabled}>
            <Icon aria-hidden />
            <Text slot="label">{label}</Text>
            {keys && <kbd>{keys}</kbd>}
          </MenuItem>
        </Fragment>
      ))}
    </Menu>
  );
}

interface Props {
  /** The `Button` that opens the menu. */
  readonly children: ReactElement;
  readonly actions: readonly MenuAction[];
}

export function MenuButton({ children, actions }: Props): ReactElement {
  return (
    <MenuTrigger>
      {children}
      <Popover className="popover" placement="bottom end" offset={4}>
        <ActionMenu actions={actions} />
      </Popover>
    </MenuTrigger>
  );
}
