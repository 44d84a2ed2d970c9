import { isRendererAttached, emit } from './broadcast';

/** A page that has hung must not keep the window from closing. */
const longestWaitMs = 2000;

const waiting = new Set<() => void>();

/** Resolves once whatever is being typed in a field, a cell or a dialog has reached the job's text. */
export function commitTyping(): Promise<void> {
  if (!isRendererAttached()) return Promise.resolve();
  emit('commitTyping', undefined);
  return new Promise((resolve) => {
    waiting.add(resolve);
    setTimeout(resolve, longestWaitMs);
  });
}

export function onTypingCommitted(): void {
  for (const resolve of waiting) resolve();
  waiting.clear();
}
