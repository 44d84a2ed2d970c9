import type { Target } from '../../../shared/run/target';
import type { SavedConnectionView, ContextView, ConnectionsView } from '../../../shared/view/connections';
import { parseAddresses } from '../../engine/nats/address';
import { readContext } from '../../engine/nats/contexts/read';
import { targetOfContext } from '../../engine/nats/contexts/target';
import { isLoopback } from '../../engine/nats/loopback';
import { setState } from '../ipc/broadcast';
import { contextViews } from './contexts';
import { savedConnections, targetOfSaved } from './saved';

export type ListedConnection = SavedConnectionView | ContextView;

let listed: ConnectionsView = { saved: [], contexts: [] };

export const listedConnections = (): ConnectionsView => listed;

const all = (): ListedConnection[] => [...listed.saved, ...listed.contexts];

export const connectionWithId = (id: string): ListedConnection | undefined =>
  all().find((each) => each.id === id);

/** Reads the saved connections and the contexts again. Contexts change on disk without a word. */
export function listConnections(): void {
  listed = { saved: savedConnections(), contexts: contextViews() };
  setState('connections', listed);
}

export async function targetOfConnection(id: string): Promise<Target> {
  const context = listed.contexts.find((each) => each.id === id);
  return context ? targetOfContext(readContext(context.name)) : targetOfSaved(id);
}

/** The host and port of each server in a list of urls. All the names of this machine count as one host. */
function serversOf(urls: string): string[] {
  return urls === ''
    ? []
    : parseAddresses(urls).map(
        ({ url, host, port }) => `${isLoopback(url) ? 'localhost' : host.toLowerCase()}:${port}`,
      );
}

/** A connection that is marked "confirm before publishing" and names one of these servers. */
export function guardOf(urls: readonly string[]): ListedConnection | undefined {
  const servers = urls.flatMap(serversOf);
  return all().find(
    ({ confirmsPublishing, url }) =>
      confirmsPublishing && serversOf(url).some((server) => servers.includes(server)),
  );
}
