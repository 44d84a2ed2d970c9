import { app } from 'electron';
import { failureOf } from '../../../shared/run/failure';
import type { ConnectionsView, ContextView, SavedConnectionView } from '../../../shared/view/connections';
import type { JobView, SinkView } from '../../../shared/view/job';
import { jobTarget, sandboxTarget, type Health, type TargetOption } from '../../../shared/view/target';
import { readContext } from '../../engine/nats/contexts/read';
import { targetOfContext } from '../../engine/nats/contexts/target';
import { isLoopback } from '../../engine/nats/loopback';
import type { Destination } from '../../engine/run/play';
import { analysisEvents, jobInput } from './analysis';
import { notify, setState } from '../ipc/broadcast';
import { contextViews } from '../connections/contexts';
import { savedConnections, targetOfSaved } from '../connections/saved';
import { connectionEvents } from '../connections/store';
import { currentDocument, documentEvents } from './current';
import { engineEvents, engineThread } from '../threads/engine';
import type { Server } from '../threads/engine-thread/health';
import { ask } from '../ipc/questions';
import { stopSandbox, theSandbox } from './sandbox';

let chosen = sandboxTarget;
let health: Health = { state: 'idle' };
let jobUrls: readonly string[] = [];
let jobSinks: readonly SinkView[] = [];
let wantedUrl: string | undefined;
/** The context behind a bridge config's own url. */
let jobContext: string | undefined;
const confirmedUrls = new Set<string>();
let connections: ConnectionsView = { saved: [], contexts: [] };

const chosenConnection = (): SavedConnectionView | ContextView | undefined =>
  [...connections.saved, ...connections.contexts].find(({ id }) => id === chosen);

function options(): TargetOption[] {
  return [
    { id: sandboxTarget, label: 'Sandbox', detail: 'A private server on this machine' },
    {
      id: jobTarget,
      label: jobUrls.join(', ') || 'The job’s url',
      detail: 'The job’s own url and credentials',
    },
    ...connections.saved.map(({ id, name, url }) => ({ id, label: name, detail: url })),
    ...connections.contexts.map(({ id, name, url }) => ({
      id,
      label: name,
      detail: `nats context · ${url || 'cannot be read'}`,
    })),
  ];
}

/** The sink whose server is watched while the job's own url is the target. */
const watchedSink = (): SinkView | undefined => jobSinks.find(({ url }) => url === wantedUrl) ?? jobSinks[0];

function show(next: Health = health): void {
  health = next;
  const watched = chosen === jobTarget ? watchedSink()?.url : undefined;
  const servers = watched === undefined ? undefined : { urls: jobUrls, watched };
  setState('target', { options: options(), chosen, health, servers });
}

export function chosenTarget(): TargetOption {
  return options().find(({ id }) => id === chosen) ?? { id: chosen, label: chosen, detail: '' };
}

/** Contexts change on disk without a word. A target that is gone gives way to the sandbox, where nothing can be harmed. */
export function refreshTargets(): void {
  const before = chosenConnection();
  connections = { saved: savedConnections(), contexts: contextViews() };
  setState('connections', connections);
  const after = chosenConnection();
  if (before && !after) void chooseTarget(sandboxTarget);
  else if (before?.url !== after?.url) void connectTarget();
  else show();
}

/** Asks before a job's first publish to a host that is not this machine, and always for a connection marked so. */
export async function confirmTarget(): Promise<boolean> {
  const { id, label } = chosenTarget();
  refreshTargets();
  if (chosen !== id) {
    const message = `The context ${label} is gone, so nothing was published.`;
    notify({ tone: 'error', message, next: 'Choose another target.' });
    return false;
  }
  const own = chosen === jobTarget ? connections.contexts.find(({ name }) => name === jobContext) : undefined;
  const connection = own ?? chosenConnection();
  const lists = chosen === jobTarget ? jobUrls : [connection?.url ?? ''];
  const urls = lists.flatMap((list) => list.split(',')).flatMap((url) => url.trim() || []);
  const unconfirmed = urls.filter((url) => !isLoopback(url) && !confirmedUrls.has(url));
  if (unconfirmed.length === 0 && !connection?.confirmsPublishing) return true;
  const reason = connection?.confirmsPublishing
    ? 'This connection is marked “confirm before publishing”.'
    : 'That server is not on this machine.';
  const answer = await ask({
    title: `Publish to ${connection ? `${connection.name} (${connection.url})` : unconfirmed.join(', ')}?`,
    detail: `${reason} Its streams will store the messages, and its consumers will get them.`,
    answers: ['Publish'],
  });
  if (answer) for (const url of unconfirmed) confirmedUrls.add(url);
  return answer !== undefined;
}

export async function destination(wanted = chosen): Promise<Destination> {
  if (wanted === jobTarget) return { kind: 'job' };
  if (wanted === sandboxTarget) return { kind: 'sandbox', target: (await theSandbox()).target };
  const context = connections.contexts.find(({ id }) => id === wanted);
  const target = context ? targetOfContext(readContext(context.name)) : await targetOfSaved(wanted);
  return { kind: 'server', target };
}

/** One server of a target. */
export async function serverOf(wanted: string): Promise<Server> {
  return { destination: await destination(wanted), input: jobInput(), sink: watchedSink()?.name };
}

export async function connectTarget(): Promise<void> {
  const wanted = chosen;
  // A sandbox that has stopped answering was killed from outside.
  if (wanted === sandboxTarget && health.state === 'failed') await stopSandbox();
  show({ state: 'connecting' });
  try {
    await engineThread().stopWatchingHealth();
    const server = await serverOf(wanted);
    if (chosen === wanted) await engineThread().watchHealth(server);
  } catch (error) {
    if (chosen === wanted) show({ state: 'failed', failure: failureOf(error) });
  }
}

export async function watchServer(url: string): Promise<void> {
  wantedUrl = url;
  await connectTarget();
}

export async function ensureConnecting(): Promise<void> {
  if (health.state === 'idle' || health.state === 'failed') await connectTarget();
}

/** The job's own url is not connected to unasked, since opening a file chooses it. */
export async function chooseTarget(id: string): Promise<void> {
  if (!options().some((option) => option.id === id)) return;
  chosen = id;
  show({ state: 'idle' });
  const unsupported = connections.contexts.find((context) => context.id === id)?.unsupported;
  if (unsupported) notify({ tone: 'info', message: unsupported });
  await (id === jobTarget ? engineThread().watchHealth() : connectTarget());
}

function followUrls({ outline }: JobView): void {
  jobContext = outline?.bridge?.context;
  jobSinks = outline?.sinks.filter(({ url }) => url !== '') ?? [];
  const urls = [...new Set(jobSinks.map(({ url }) => url))];
  if (urls.join() === jobUrls.join()) return;
  jobUrls = urls;
  if (chosen === jobTarget && health.state !== 'idle') void chooseTarget(jobTarget);
  else show();
}

export function followJobTarget(): void {
  engineEvents.on('health', show);
  refreshTargets();
  app.on('browser-window-focus', refreshTargets);
  connectionEvents.on('changed', (id) => {
    refreshTargets();
    if (id === chosen) void connectTarget();
  });
  analysisEvents.on('analysed', followUrls);
  documentEvents.on('opened', () => {
    const { path, example } = currentDocument();
    jobUrls = [];
    jobSinks = [];
    wantedUrl = undefined;
    confirmedUrls.clear();
    void chooseTarget(example || path === undefined ? sandboxTarget : jobTarget);
  });
}
