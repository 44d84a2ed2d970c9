import { create } from 'zustand';
import type { LayoutView } from '../../shared/view/layout';
import { createPerJob } from '../ipc/per-job';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { uncover } from './maximise';

export type JobPane = 'rows' | 'schema' | 'mapping' | 'options';
export type ResultsTab = 'acks' | 'bindings' | 'streams' | 'speed' | 'expectations' | 'problems';

export const usePanes = createPerJob<{ job: JobPane; results: ResultsTab }>({ job: 'rows', results: 'acks' });

export function showJobPane(job: JobPane): void {
  uncover('job');
  usePanes.setState({ job });
}

export function showResults(results: ResultsTab): void {
  uncover('results');
  usePanes.setState({ results });
}

export function changeLayout(change: (layout: LayoutView) => Partial<LayoutView>): void {
  const { layout } = useMainState.getState();
  if (layout) void main.rememberLayout({ ...layout, ...change(layout) });
}

const narrowWindow = matchMedia('(width < 1000px)');

/** In a narrow or zoomed window the sidebar gives way until it is asked for. The stored layout stays as it is. */
const useNarrow = create(() => ({ isNarrow: narrowWindow.matches, sidebar: false }));
narrowWindow.addEventListener('change', ({ matches }) =>
  useNarrow.setState({ isNarrow: matches, sidebar: false }),
);

export function useShowsSidebar(layout: LayoutView): boolean {
  const narrow = useNarrow();
  return (narrow.isNarrow ? narrow : layout).sidebar;
}

export function toggleSidebar(): void {
  const toggled = ({ sidebar }: { sidebar: boolean }): { sidebar: boolean } => ({ sidebar: !sidebar });
  if (narrowWindow.matches) useNarrow.setState(toggled);
  else changeLayout(toggled);
}

export function rememberPanes(group: string, sizes: Readonly<Record<string, number>>): void {
  changeLayout(({ panes }) => ({ panes: { ...panes, [group]: sizes } }));
}
