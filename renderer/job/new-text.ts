import { useMainState } from '../ipc/state';

/** Calls `forget` whenever another job is opened, or this one is read from its file again. */
export function onNewText(forget: () => void): void {
  useMainState.subscribe(({ document }, before) => {
    if (document?.id !== before.document?.id) forget();
  });
}
