import { create, type StoreApi, type UseBoundStore } from 'zustand';
import { useMainState } from './state';

// The renderer shows one open job at a time. These helpers keep what belongs to a job apart from that of the others.

export const shownJobId = (): number | undefined => useMainState.getState().document?.id;

export function onJobShown(listener: () => void): void {
  useMainState.subscribe(({ document }, before) => {
    if (document?.id !== before.document?.id) listener();
  });
}

/** Gives a function that returns the shown job's own value, which is made on first use and dropped with its tab. */
export function perJob<Value>(make: () => Value, drop?: (value: Value) => void): () => Value {
  const values = new Map<number | undefined, Value>();
  useMainState.subscribe(({ tabs, document }, before) => {
    if (tabs === before.tabs && document === before.document) return;
    for (const [id, value] of values) {
      if (id === document?.id || tabs?.some((tab) => tab.id === id)) continue;
      values.delete(id);
      drop?.(value);
    }
  });
  return () => {
    const value = values.get(shownJobId()) ?? make();
    values.set(shownJobId(), value);
    return value;
  };
}

/** A store whose state is that of the shown job. */
export function createPerJob<State extends object>(initial: State): UseBoundStore<StoreApi<State>> {
  const store = create<State>(() => initial);
  const ofJob = perJob(() => ({ state: initial }));
  let shown = ofJob();
  onJobShown(() => {
    shown.state = store.getState();
    shown = ofJob();
    store.setState(shown.state, true);
  });
  return store;
}

const waiting = perJob((): (() => void)[] => []);
onJobShown(() => {
  // The stores change over to the job first.
  for (const resume of waiting().splice(0)) queueMicrotask(resume);
});

/** Resolves like `work`, but only while the job that is shown now is shown. What follows can never touch another job. */
export async function inShownJob<Result>(work: Promise<Result>): Promise<Result> {
  const [id, queue] = [shownJobId(), waiting()];
  await Promise.allSettled([work]);
  if (id !== undefined && id !== shownJobId()) await new Promise<void>((resume) => queue.push(resume));
  return work;
}

export const useShownJobId = (): number | undefined => useMainState(({ document }) => document?.id);
