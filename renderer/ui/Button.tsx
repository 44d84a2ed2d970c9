import './button.css';
import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Button as AriaButton, Tooltip, TooltipTrigger, type ButtonProps } from 'react-aria-components';

interface Props extends Omit<ButtonProps, 'children' | 'className'> {
  readonly look?: 'primary' | 'plain' | 'quiet' | 'link';
  readonly icon?: LucideIcon;
  /** The tooltip. A button with no children takes its accessible name from it too. */
  readonly hint?: string;
  /** In a narrow bar only its icon is shown. */
  readonly folds?: boolean;
  readonly children?: ReactNode;
}

export function Button({ look = 'plain', icon: Icon, hint, folds, children, ...rest }: Props): ReactElement {
  const iconOnly = children === undefined;
  const button = (
    <AriaButton
      className="button"
      data-look={look}
      data-icon-only={iconOnly || undefined}
      aria-label={iconOnly ? hint : undefined}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {folds ? <span className="folds">{children}</span> : children}
    </AriaButton>
  );
  if (hint === undefined) return button;
  return (
    <TooltipTrigger delay={500} closeDelay={0}>
      {button}
      <Tooltip className="tooltip" placement="bottom" offset={6}>
        {hint}
      </Tooltip>
    </TooltipTrigger>
  );
}
