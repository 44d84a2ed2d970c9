import './popover.css';
import type { LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { Menu, MenuItem, MenuTrigger, Popover, Text } from 'react-aria-components';

export interface MenuAction {
  readonly label: string;
  readonly icon: LucideIcon;
  readonly run: () => void;
  readonly isDisabled?: boolean;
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
        <Menu className="choices">
          {actions.map(({ label, icon: Icon, run, isDisabled }) => (
            <MenuItem key={label} className="choice" textValue={label} onAction={run} isDisabled={isDisabled}>
              <Icon aria-hidden />
              <Text slot="label">{label}</Text>
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
