import { shownJobId } from '../ipc/per-job';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { commitTyping } from '../job/edit-job';
import type { JobTab } from '../../shared/view/document';

const tabsNow = (): readonly JobTab[] => useMainState.getState().tabs ?? [];
const shownPlace = (): number => tabsNow().findIndex(({ id }) => id === shownJobId());

export async function showTab(id: number): Promise<void> {
  await commitTyping();
  await main.showTab(id);
}

export async function closeTab(id = shownJobId()): Promise<void> {
  await commitTyping();
  if (id !== undefined) await main.closeTab(id);
}

/** It goes round from the last tab to the first. */
export async function showNeighbour(by: 1 | -1): Promise<void> {
  const tab = tabsNow().at((shownPlace() + by) % tabsNow().length);
  if (tab) await main.showTab(tab.id);
}

export async function moveShownTab(by: 1 | -1): Promise<void> {
  const tab = tabsNow()[shownPlace()];
  if (tab) await main.moveTab({ id: tab.id, to: Math.max(0, shownPlace() + by) });
}
