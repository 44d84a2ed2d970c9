import { useRef, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { Popover } from 'react-aria-components';
import type { Point } from './drag';
import { ActionMenu, type MenuAction } from './MenuButton';

interface Props {
  readonly label: string;
  readonly at: Point;
  readonly actions: readonly MenuAction[];
  readonly onClose: () => void;
}

/** Open for as long as it is rendered. It closes before an action runs, so that the action can take the focus. */
export function ContextMenu({ label, at, actions, onClose }: Props): ReactElement {
  const anchor = useRef<HTMLSpanElement>(null);
  const closing = actions.map((action) => ({
    ...action,
    run: () => {
      flushSync(onClose);
      action.run();
    },
  }));
  return (
    <>
      <span ref={anchor} style={{ position: 'fixed', left: at.x, top: at.y }} />
      <Popover
        className="popover"
        aria-label={label}
        triggerRef={anchor}
        placement="right top"
        offset={0}
        isOpen
        onOpenChange={onClose}
      >
        <ActionMenu aria-label={label} autoFocus="first" actions={closing} />
      </Popover>
    </>
  );
}
