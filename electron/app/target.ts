import { failureOf } from '../../shared/run/failure';
import type { JobView } from '../../shared/view/job';
import { jobTarget, sandboxTarget, type Health, type TargetOption } from '../../shared/view/target';
import { isLoopback } from '../engine/nats/loopback';
import type { Destination } from '../engine/play';
import { analysisEvents, jobInput } from './analysis';
import { setState } from './broadcast';
import { currentDocument, documentEvents } from './document/current';
import { engineEvents, engineThread } from './engine';

import { ask } from './questions';
import { stopSandbox, theSandbox } from './sandbox';

let chosen = sandboxTarget;
let health: Health = { state: 'idle' };
let jobUrls: readonly string[] = [];
const confirmedUrls = new Set<string>();

function options(): TargetOption[] {
  return [
    { id: sandboxTarget, label: 'Sandbox', detail: 'A private server on this machine' },
    {
      id: jobTarget,
      label: jobUrls.join(', ') || 'The job’s url',
      detail: 'The job’s own url and credentials',
    },
  ];
}

function show(next: Health = health): void {
  health = next;
  setState('target', { options: options(), chosen, health });
}

export function chosenTarget(): TargetOption {
  return options().find(({ id }) => id === chosen) ?? { id: chosen, label: chosen, detail: '' };
}

/** Asks before a job's first publish to a host that is not this machine. */
export async function confirmTarget(): Promise<boolean> {
  const urls = chosen === jobTarget ? jobUrls.flatMap((list) => list.split(',')) : [];
  const unconfirmed = urls.filter((url) => !isLoopback(url) && !confirmedUrls.has(url));
  if (unconfirmed.length === 0) return true;
  const answer = await ask({
    title: `Publish to ${unconfirmed.join(', ')}?`,
    detail:
      'That server is not on this machine. Its streams will store the messages, and its consumers will get them.',
    answers: ['Publish'],
  });
  if (answer) for (const url of unconfirmed) confirmedUrls.add(url);
  return answer !== undefined;
}

export async function destination(): Promise<Destination> {
  return chosen === jobTarget ? { kind: 'job' } : { kind: 'sandbox', target: (await theSandbox()).target };
}

export async function connectTarget(): Promise<void> {
  const wanted = chosen;
  // A sandbox that has stopped answering was killed from outside.
  if (wanted === sandboxTarget && health.state === 'failed') await stopSandbox();
  show({ state: 'connecting' });
  try {
    const found = await destination();
    if (chosen === wanted) await engineThread().watchHealth({ destination: found, input: jobInput() });
  } catch (error) {
    if (chosen === wanted) show({ state: 'failed', failure: failureOf(error) });
  }
}

export async function ensureConnecting(): Promise<void> {
  if (health.state === 'idle' || health.state === 'failed') await connectTarget();
}

/** Only the sandbox is connected to unasked. */
export async function chooseTarget(id: string): Promise<void> {
  if (!options().some((option) => option.id === id)) return;
  chosen = id;
  show({ state: 'idle' });
  await (id === sandboxTarget ? connectTarget() : engineThread().watchHealth());
}

function followUrls({ outline }: JobView): void {
  const urls = [...new Set(outline?.sinks.map(({ url }) => url))].filter((url) => url !== '');
  if (urls.join() === jobUrls.join()) return;
  jobUrls = urls;
  if (chosen === jobTarget && health.state !== 'idle') void chooseTarget(jobTarget);
  else show();
}

export function followJobTarget(): void {
  engineEvents.on('health', show);
  analysisEvents.on('analysed', followUrls);
  documentEvents.on('opened', () => {
    const { path, example } = currentDocument();
    jobUrls = [];
    confirmedUrls.clear();
    void chooseTarget(example || path === undefined ? sandboxTarget : jobTarget);
  });
}
