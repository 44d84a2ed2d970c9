import { createBirpc, type BirpcReturn } from 'birpc';
import type { MessagePort, Worker } from 'node:worker_threads';
import { FailureError, failureOf, type Failure } from '../../../shared/run/failure';

/** Calls across a thread boundary. A thrown error crosses as its `Failure`. */
export function link<Remote extends object, Local extends object>(
  port: MessagePort | Promise<Worker>,
  functions: Local,
): BirpcReturn<Remote, Local> {
  return createBirpc<Remote, Local>(functions, {
    post: async (data) => (await port).postMessage(data),
    on: async (receive) => void (await port).on('message', receive),
    serialize: (data: { e?: unknown }) => (data.e ? { ...data, e: failureOf(data.e) } : data),
    deserialize: (data: { e?: Failure }) => (data.e ? { ...data, e: new FailureError(data.e) } : data),
    timeout: -1,
  });
}

/** A worker thread that starts on first use, and again after it has died. */
export function lazyThread<Remote extends object, Local extends object>(
  start: () => Worker | Promise<Worker>,
  functions: Local,
  onDeath: (error: Error) => void,
): () => BirpcReturn<Remote, Local> {
  let living: BirpcReturn<Remote, Local> | undefined;
  return () => {
    if (living) return living;
    const worker = Promise.resolve(start());
    const linked = link<Remote, Local>(worker, functions);
    const bury = (error: Error): void => {
      living = undefined;
      linked.$close(error);
      onDeath(error);
    };
    void worker.then((started) => started.once('error', bury));
    return (living = linked);
  };
}
