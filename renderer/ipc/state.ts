import { create } from 'zustand';
import type { States } from '../../shared/ipc/channels';

/** A mirror of what the main process holds. Only that process writes to it. */
export const useMainState = create<Partial<States>>(() => ({}));

let waiting: Partial<States> | undefined;

function applyWaiting(): void {
  if (waiting) useMainState.setState(waiting);
  waiting = undefined;
}

/** A run's progress waits for the next frame, so that a page which falls behind skips ahead and stays usable. */
function mirror(change: Partial<States>): void {
  const isProgress = change.run?.progress.state === 'publishing' && !change.document;
  if (isProgress && !waiting) requestAnimationFrame(applyWaiting);
  waiting = { ...waiting, ...change };
  if (!isProgress) applyWaiting();
}

window.sinkbench.on.state(mirror);
