import type { PreloadApi, Reply, RequestName, Requests } from '../../shared/ipc/channels';
import { FailureError } from '../../shared/run/failure';

declare global {
  interface Window {
    readonly sinkbench: PreloadApi<File>;
  }
}

type Main = {
  readonly [Name in RequestName]: (
    ...argument: Parameters<Requests[Name]>
  ) => Promise<ReturnType<Requests[Name]>>;
};

async function unwrap<Value>(pending: Promise<Reply<Value>>): Promise<Value> {
  const reply = await pending;
  if ('failure' in reply) throw new FailureError(reply.failure);
  return reply.value;
}

const senders = window.sinkbench.requests as Record<string, (argument: unknown) => Promise<Reply<unknown>>>;

/** The main process. A request that fails rejects with a `FailureError`, which is shown as a notice unless caught. */
export const main = Object.fromEntries(
  Object.entries(senders).map(([name, send]) => [name, (argument: unknown) => unwrap(send(argument))]),
) as Main;

export function openDropped(file: File): Promise<void> {
  return unwrap(window.sinkbench.openDropped(file));
}
