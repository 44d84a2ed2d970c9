import type { PreloadApi, Reply, RequestName, Requests } from '../../shared/ipc/channels';
import { FailureError } from '../../shared/run/failure';
import { inShownJob, shownJobId } from './per-job';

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
  // The page may not have heard of the closing yet. What would follow the request must never run.
  if ('isJobClosed' in reply) return new Promise(() => {});
  return reply.value;
}

const senders = window.sinkbench.requests as Record<
  string,
  (argument: unknown, job?: number) => Promise<Reply<unknown>>
>;

/**
 * The main process. Each request is about the job on show, and an answer that comes after the user has left that
 * job waits until it is shown again. A failure rejects with a `FailureError`, which is shown as a notice unless caught.
 */
export const main = Object.fromEntries(
  Object.entries(senders).map(([name, send]) => [
    name,
    (argument: unknown) => inShownJob(unwrap(send(argument, shownJobId()))),
  ]),
) as Main;

export function openDropped(file: File): Promise<void> {
  return unwrap(window.sinkbench.openDropped(file));
}
