import { create } from 'zustand';
import type { States } from '../../shared/ipc';
import { main } from './requests';

/** A mirror of what the main process holds. Only that process writes to it. */
export const useMainState = create<Partial<States>>(() => ({}));

export function listenToMain(): void {
  window.sinkbench.on.state((change) => useMainState.setState(change));
  void main.ready();
}
