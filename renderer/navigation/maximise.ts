import { flushSync } from 'react-dom';
import { create } from 'zustand';

export type Pane = 'editor' | 'job' | 'results' | 'message';

/** What fills the workspace in place of the four panes. */
export const useMaximised = create<{ shown?: Pane | 'presentation' }>(() => ({}));

export function toggleMaximised(wanted: Pane | 'presentation'): void {
  useMaximised.setState(({ shown }) => ({ shown: shown === wanted ? undefined : wanted }));
}

/** With the focus in no pane, it is the composer that is maximised. */
export function toggleFocusedPane(): void {
  const focused = document.activeElement?.closest<HTMLElement>('[data-pane]')?.dataset.pane as
    Pane | undefined;
  toggleMaximised(useMaximised.getState().shown ?? focused ?? 'message');
}

/** Brings all panes back if this one is hidden. It is drawn at once, so that it can take the focus. */
export function uncover(pane: Pane): void {
  const { shown = pane } = useMaximised.getState();
  if (shown !== pane) flushSync(() => useMaximised.setState({ shown: undefined }));
}
