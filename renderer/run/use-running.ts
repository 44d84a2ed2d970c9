import { create } from 'zustand';
import { useMainState } from '../ipc/state';

const longestUnshownMs = 80;

const useLooksRunning = create(() => false);
let timer: number | undefined;

useMainState.subscribe(({ busy = false, run, document }, before) => {
  const isUnderWay = run !== undefined && run.progress.state !== 'ended';
  if (!busy || isUnderWay || document?.id !== before.document?.id) {
    window.clearTimeout(timer);
    useLooksRunning.setState(busy);
  } else if (!before.busy) timer = window.setTimeout(() => useLooksRunning.setState(true), longestUnshownMs);
});

/**
 * Whether the controls should look as they do during a run. They change when the run first reports progress, or has
 * lasted a moment. Redrawing them for a quick Send would make them flicker and hold up its ack.
 */
export function useRunning(): boolean {
  return useLooksRunning();
}
