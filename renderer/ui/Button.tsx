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

/** Which click of a double or triple click the latest one was. A press does not say so itself. */
let clickCount = 0;
window.addEventListener('click', ({ detail }) => (clickCount = detail), { capture: true });

/** A primary button acts once on a double click, so that Publish does not store the rows twice. */
export function Button({
  look = 'plain',
  icon: Icon,
  hint,
  folds,
  children,
  onPress,
  ...rest
}: Props): ReactElement {
  const iconOnly = children === undefined;
  const button = (
    <AriaButton
      className="button"
      data-look={look}
      data-icon-only={iconOnly || undefined}
      aria-label={iconOnly ? hint : undefined}
      onPress={(press) =>
        (look === 'primary' && press.pointerType === 'mouse' && clickCount > 1) || onPress?.(press)
      }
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
