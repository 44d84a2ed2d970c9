import { create } from 'zustand';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';

/** `loginUrl` starts a new connection to that server. */
export const useConnectionsDialog = create<{ isOpen: boolean; loginUrl?: string }>(() => ({ isOpen: false }));

export async function openConnections(loginUrl?: string): Promise<void> {
  await main.refreshTargets();
  useConnectionsDialog.setState({ isOpen: true, loginUrl });
}

/** Opens the chosen connection, or a new one when the job's own url is the target. */
export function openLogin(): Promise<void> {
  return openConnections(useMainState.getState().target?.servers?.watched);
}

export function closeConnections(): void {
  useConnectionsDialog.setState({ isOpen: false });
}
