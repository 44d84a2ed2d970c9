import type { ReactElement } from 'react';
import { sandboxTarget, jobTarget } from '../../shared/view/target';
import { useMainState } from '../ipc/state';

export function AckingServer(): ReactElement | null {
  const name = useMainState(({ run }) => {
    if (!run || run.target.id === sandboxTarget) return run && 'the sandbox';
    const urls = run.servers.join(', ');
    return urls === '' || run.target.id === jobTarget
      ? urls || run.target.label
      : `${run.target.label} (${urls})`;
  });
  if (name === undefined) return null;
  return (
    <span className="soft clipped" role="group" aria-label="Acking server" title={name}>
      From {name}
    </span>
  );
}
