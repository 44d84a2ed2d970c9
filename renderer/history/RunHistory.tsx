import { totalsText } from '../../shared/run/totals-text';
import './history.css';
import { CircleCheck, CircleDashed, CircleX } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { PastRun } from '../../shared/view/run';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { showResults } from '../navigation/panes';
import { SidebarSection } from '../ui/SidebarSection';
import { Button } from '../ui/Button';
import { briefMomentOf, momentOf } from './moment';

const shownAtFirst = 8;

function RunLink({ run, isShown }: { run: PastRun; isShown: boolean }): ReactElement {
  const { totals, passed, isUnderWay } = run;
  const [Icon, tone, word] = !totals
    ? ([CircleDashed, 'quiet', 'Unfinished'] as const)
    : passed
      ? ([CircleCheck, 'good', 'Passed'] as const)
      : totals.unsent > 0 && totals.failed + totals.unknown === 0
        ? ([CircleDashed, 'caution', 'Unfinished'] as const)
        : ([CircleX, 'bad', 'Failed'] as const);
  const summary = totals ? totalsText(totals) : isUnderWay ? 'Under way' : 'Cut short';
  const open = async (): Promise<void> => {
    if (!isShown) await main.showRun(run.key);
    showResults('acks');
  };
  return (
    <button
      className="sidebar-link run-link"
      title={`${run.job} to ${run.target.label}, ${momentOf(run.startedAt)}: ${summary}`}
      data-tone={tone}
      aria-current={isShown || undefined}
      onClick={() => void open()}
    >
      <Icon role="img" aria-label={word} />
      <span className="clipped">{run.job}</span>
      <time className="soft figures">{briefMomentOf(run.startedAt)}</time>
      <span className="clipped soft">{summary}</span>
    </button>
  );
}

export function RunHistory(): ReactElement | null {
  const runs = useMainState((state) => state.history) ?? [];
  const shownKey = useMainState((state) => state.run?.key);
  const [showsAll, setShowsAll] = useState(false);
  if (runs.length === 0) return null;
  return (
    <SidebarSection title="Runs">
      <ul>
        {runs.slice(0, showsAll ? undefined : shownAtFirst).map((run) => (
          <li key={run.key}>
            <RunLink run={run} isShown={run.key === shownKey} />
          </li>
        ))}
      </ul>
      {runs.length > shownAtFirst && (
        <p className="sidebar-note">
          <Button look="link" onPress={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Show fewer' : `Show all ${runs.length}`}
          </Button>
        </p>
      )}
    </SidebarSection>
  );
}
