import type { WebContents } from 'electron';
import type { Events, States } from '../../../shared/ipc/channels';
import { failureOf } from '../../../shared/run/failure';
import type { Notice } from '../../../shared/view/question';

const latest: Partial<States> = {};
const waitingNotices: Notice[] = [];
let listener: WebContents | undefined;
let onAttached: () => void;

export const rendererAttached = new Promise<void>((resolve) => (onAttached = resolve));

export function emit<Name extends keyof Events>(name: Name, payload: Events[Name]): void {
  if (listener && !listener.isDestroyed()) listener.send(`event:${name}`, payload);
}

/** Keeps the value as well, so that a renderer that starts or reloads later sees the same as one that never left. */
export function setState<Name extends keyof States>(name: Name, value: States[Name]): void {
  setStates({ [name]: value });
}

/** The renderer takes them all in one step. */
export function setStates(states: Partial<States>): void {
  Object.assign(latest, states);
  emit('state', states);
}

export const isRendererAttached = (): boolean => listener !== undefined;

export function notify(notice: Notice): void {
  if (listener) emit('notice', notice);
  else waitingNotices.push(notice);
}

export function notifyFailure(error: unknown): void {
  notify({ tone: 'error', ...failureOf(error) });
}

export function attachRenderer(contents: WebContents): void {
  listener = contents;
  onAttached();
  emit('state', latest);
  for (const notice of waitingNotices.splice(0)) notify(notice);
}
