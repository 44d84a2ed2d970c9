import { isDeepStrictEqual } from 'node:util';
import { app } from 'electron';
import { failureOf } from '../../../shared/run/failure';
import type { Target } from '../../../shared/run/target';
import type { SinkView } from '../../../shared/view/job';
import { type TargetOption, sandboxTarget, jobTarget, type Health } from '../../../shared/view/target';
import type { Destination } from '../../engine/run/play';
import {
  listedConnections,
  targetOfConnection,
  connectionWithId,
  listConnections,
} from '../connections/listed';
import { connectionEvents } from '../connections/store';
import { settings, changeSettings } from '../storage/settings';
import type { Server } from '../threads/engine-thread/health';
import { analysed } from './analysis';
import { openJobs } from './job-list';
import type { OpenJob } from './open-job';

const mostRememberedTargets = 500;

const sinksWithUrl = ({ outline }: OpenJob): SinkView[] =>
  outline?.sinks.filter(({ url }) => url !== '') ?? [];

export const ownUrls = (job: OpenJob): string[] => [...new Set(sinksWithUrl(job).map(({ url }) => url))];

function optionsOf(job: OpenJob): TargetOption[] {
  const { saved, contexts } = listedConnections();
  return [
    { id: sandboxTarget, label: 'Sandbox', detail: 'A private server on this machine' },
    {
      id: jobTarget,
      label: ownUrls(job).join(', ') || 'The job’s url',
      detail: 'The job’s own url and credentials',
    },
    ...saved.map(({ id, name, url }) => ({ id, label: name, detail: url })),
    ...contexts.map(({ id, name, url }) => ({
      id,
      label: name,
      detail: `nats context · ${url || 'cannot be read'}`,
    })),
  ];
}

/** The sink whose server is watched while the job's own url is the target. */
function watchedSink(job: OpenJob): SinkView | undefined {
  const sinks = sinksWithUrl(job);
  return sinks.find(({ url }) => url === job.target.wantedUrl) ?? sinks[0];
}

export function showHealth(job: OpenJob, health: Health = job.target.health): void {
  const { chosen } = job.target;
  job.target.health = health;
  const watched = chosen === jobTarget ? watchedSink(job)?.url : undefined;
  const servers = watched === undefined ? undefined : { urls: ownUrls(job), watched };
  job.setState('target', { options: optionsOf(job), chosen, health, servers });
}

export function chosenTarget(job: OpenJob): TargetOption {
  const { chosen } = job.target;
  return optionsOf(job).find(({ id }) => id === chosen) ?? { id: chosen, label: chosen, detail: '' };
}

const keyOf = ({ document: { home } }: OpenJob): string => home.path ?? home.untitled;

export function rememberTarget(job: OpenJob): void {
  const others = Object.entries(settings().targets).filter(([key]) => key !== keyOf(job));
  changeSettings({
    targets: Object.fromEntries([
      ...others.slice(1 - mostRememberedTargets),
      [keyOf(job), job.target.chosen],
    ]),
  });
}

/** Aims a job where the user last aimed it, without connecting. A file that is new here is aimed at its own url. */
export function restoreTarget(job: OpenJob): void {
  const wanted = settings().targets[keyOf(job)] ?? (job.folder === undefined ? sandboxTarget : jobTarget);
  job.target.chosen = optionsOf(job).some(({ id }) => id === wanted) ? wanted : sandboxTarget;
  showHealth(job);
}

/** The job's sandbox in the layout that its text asks for. A run under way, and a text with errors, leave it as it is. */
export async function sandboxDestination(job: OpenJob): Promise<Destination & { readonly target: Target }> {
  const { sandbox } = job;
  const { runnable, outline } = await analysed(job);
  const isPublishing = (job.states.run?.progress.state ?? 'ended') !== 'ended';
  const wanted = runnable && !isPublishing ? { layout: outline?.bench.layout } : undefined;
  const isReplaced = wanted !== undefined && sandbox.runsOtherThan(wanted.layout);
  const isWatched = isReplaced && job.target.chosen === sandboxTarget && job.target.health.state !== 'idle';
  // The end of the old servers must not be taken for a failure.
  if (isWatched) {
    await job.engine.stopWatchingHealth();
    showHealth(job, { state: 'connecting' });
  }
  const { target, nodes } = await sandbox.running(wanted).finally(() => isWatched && connectTarget(job));
  if (isReplaced) await job.engine.resetSandbox(undefined);
  return { kind: 'sandbox', target, nodes };
}

export async function destination(job: OpenJob, wanted = job.target.chosen): Promise<Destination> {
  if (wanted === jobTarget) return { kind: 'job' };
  if (wanted === sandboxTarget) return sandboxDestination(job);
  return { kind: 'server', target: await targetOfConnection(wanted) };
}

/** One server of a target. */
export async function serverOf(job: OpenJob, wanted: string): Promise<Server> {
  return { destination: await destination(job, wanted), input: job.input(), sink: watchedSink(job)?.name };
}

export async function connectTarget(job: OpenJob): Promise<void> {
  const { target, engine } = job;
  const wanted = target.chosen;
  const hasFailed = target.health.state === 'failed';
  showHealth(job, { state: 'connecting' });
  try {
    // A sandbox that has stopped answering was killed from outside.
    if (wanted === sandboxTarget && hasFailed) await job.sandbox.discard();
    await engine.stopWatchingHealth();
    const server = await serverOf(job, wanted);
    if (target.chosen === wanted && target.health.state !== 'idle') await engine.watchHealth(server);
  } catch (error) {
    if (target.chosen === wanted) showHealth(job, { state: 'failed', failure: failureOf(error) });
  }
}

async function disconnect(job: OpenJob): Promise<void> {
  showHealth(job, { state: 'idle' });
  await job.engine.watchHealth();
}

export async function parkSandbox(job: OpenJob): Promise<void> {
  if (job.target.chosen === sandboxTarget && job.target.health.state !== 'idle') await disconnect(job);
  if (!job.isShown) await job.sandbox.park();
}

export async function watchServer(job: OpenJob, url: string): Promise<void> {
  job.target.wantedUrl = url;
  await connectTarget(job);
}

export async function ensureConnecting(job: OpenJob): Promise<void> {
  const { state } = job.target.health;
  if (state === 'idle' || state === 'failed') await connectTarget(job);
}

/** The job's own url is not connected to unasked, since opening a file chooses it. */
export async function chooseTarget(job: OpenJob, id: string): Promise<void> {
  if (!optionsOf(job).some((option) => option.id === id)) return;
  job.target.chosen = id;
  rememberTarget(job);
  showHealth(job, { state: 'idle' });
  const unsupported = listedConnections().contexts.find((context) => context.id === id)?.unsupported;
  if (unsupported) job.notify({ tone: 'info', message: unsupported });
  await (id === jobTarget || !job.isShown ? disconnect(job) : connectTarget(job));
}

/** Lets go of a server that the job's text no longer names. */
export function followUrls(job: OpenJob): void {
  const before = job.states.target;
  if (isDeepStrictEqual(optionsOf(job), before?.options)) return;
  if (job.target.chosen === jobTarget && before?.servers && job.target.health.state !== 'idle')
    void disconnect(job);
  else showHealth(job);
}

/** A target that is gone gives way to the sandbox, where nothing can be harmed. `changedId` is one that was just saved. */
export function refreshTargets(changedId?: string): void {
  const before = openJobs().map((job) => [job, connectionWithId(job.target.chosen)] as const);
  listConnections();
  for (const [job, was] of before) {
    const now = connectionWithId(job.target.chosen);
    const hasChanged = was?.url !== now?.url || (now !== undefined && now.id === changedId);
    if (was && !now) void chooseTarget(job, sandboxTarget);
    else if (hasChanged && job.target.health.state !== 'idle') void connectTarget(job);
    else showHealth(job);
  }
}

export function followConnections(): void {
  refreshTargets();
  app.on('browser-window-focus', () => refreshTargets());
  connectionEvents.on('changed', refreshTargets);
}
