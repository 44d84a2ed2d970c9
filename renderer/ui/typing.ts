import { useEffectEvent, useLayoutEffect } from 'react';
import { create } from 'zustand';

// Every field, cell and dialog that holds typing which the job's text lacks is listed here. A command commits them
// all first, so that it acts on what the window shows.

/** Resolves to false when the typing is refused, and stays where it is. */
type Commit = () => boolean | Promise<boolean>;

export const useTyping = create<{ commits: readonly Commit[] }>(() => ({ commits: [] }));

export const isTyping = (): boolean => useTyping.getState().commits.length > 0;

export function useUncommitted(hasTyping: boolean, commit: Commit): void {
  const commitNow = useEffectEvent(commit);
  useLayoutEffect(() => {
    if (!hasTyping) return undefined;
    const own: Commit = () => commitNow();
    useTyping.setState(({ commits }) => ({ commits: [...commits, own] }));
    return () => useTyping.setState(({ commits }) => ({ commits: commits.filter((other) => other !== own) }));
  }, [hasTyping]);
}

export async function commitEveryField(): Promise<boolean> {
  const taken = await Promise.all(useTyping.getState().commits.map((commit) => commit()));
  return taken.every(Boolean);
}
