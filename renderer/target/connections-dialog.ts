import { create } from 'zustand';
import { main } from '../bridge/requests';

export const useConnectionsDialog = create(() => ({ isOpen: false }));

export async function openConnections(): Promise<void> {
  await main.refreshTargets();
  useConnectionsDialog.setState({ isOpen: true });
}

export function closeConnections(): void {
  useConnectionsDialog.setState({ isOpen: false });
}
