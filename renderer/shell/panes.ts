import { create } from 'zustand';
import type { LayoutView } from '../../shared/view/layout';
import { main } from '../bridge/requests';
import { useMainState } from '../bridge/state';

export type JobTab = 'rows' | 'schema' | 'mapping' | 'options';
export type ResultsTab = 'acks' | 'bindings' | 'streams' | 'speed' | 'expectations' | 'problems';

export const useTabs = create<{ job: JobTab; results: ResultsTab }>(() => ({ job: 'rows', results: 'acks' }));

export function showJobTab(job: JobTab): void {
  useTabs.setState({ job });
}

export function showResults(results: ResultsTab): void {
  useTabs.setState({ results });
}

function changeLayout(change: (layout: LayoutView) => Partial<LayoutView>): void {
  const { layout } = useMainState.getState();
  if (layout) void main.rememberLayout({ ...layout, ...change(layout) });
}

export function toggleSidebar(): void {
  changeLayout(({ sidebar }) => ({ sidebar: !sidebar }));
}

export function rememberPanes(group: string, sizes: Readonly<Record<string, number>>): void {
  changeLayout(({ panes }) => ({ panes: { ...panes, [group]: sizes } }));
}
