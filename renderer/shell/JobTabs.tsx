import { CircleCheck, CircleStop, CircleX, LoaderCircle, Plus, X } from 'lucide-react';
import { useEffect, useRef, useState, type KeyboardEvent, type PointerEvent, type ReactElement } from 'react';
import type { JobTab } from '../../shared/view/document';
import { useShownJobId } from '../ipc/per-job';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { commitTyping } from '../job/edit-job';
import { shortcutLabel } from '../navigation/shortcuts';
import { Button } from '../ui/Button';
import { followDrag, numberAt } from '../ui/drag';
import './job-tabs.css';
import { showNeighbour, closeTab, showTab } from './tab-actions';

const marks = {
  publishing: { Icon: LoaderCircle, tone: 'info' },
  passed: { Icon: CircleCheck, tone: 'good' },
  failed: { Icon: CircleX, tone: 'bad' },
  stopped: { Icon: CircleStop, tone: 'quiet' },
} as const;

function RunMark({ tab: { isRunning, unseenVerdict } }: { tab: JobTab }): ReactElement | null {
  const word = isRunning ? 'publishing' : unseenVerdict;
  if (!word) return null;
  const { Icon, tone } = marks[word];
  return (
    <Icon
      className="job-tab-mark"
      role="img"
      aria-label={word}
      data-tone={tone}
      data-turns={isRunning || undefined}
    />
  );
}

function pressKey(event: KeyboardEvent): void {
  const act = {
    ArrowLeft: () => showNeighbour(-1),
    ArrowRight: () => showNeighbour(1),
    Delete: () => closeTab(),
  }[event.key];
  if (!act) return;
  event.preventDefault();
  void act();
}

export function JobTabs(): ReactElement {
  const tabs = useMainState((state) => state.tabs) ?? [];
  const shownId = useShownJobId();
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const shown = list.current?.querySelector<HTMLElement>('[aria-selected=true]');
    shown?.scrollIntoView({ inline: 'nearest', block: 'nearest' });
    if (list.current?.contains(document.activeElement)) shown?.focus();
  }, [shownId, tabs.length]);

  const press = (event: PointerEvent, { id }: JobTab, from: number): void => {
    if (event.button !== 0) return;
    void showTab(id);
    let to = from;
    followDrag(event, {
      scroller: list.current,
      over: (point) => setDrag({ from, to: (to = numberAt(point, 'data-tab-place') ?? to) }),
      end: (dropped) => {
        setDrag(undefined);
        if (dropped && to !== from) void main.moveTab({ id, to });
      },
    });
  };

  return (
    <div className="job-tabs">
      <div
        role="tablist"
        aria-label="Open jobs"
        ref={list}
        onKeyDown={pressKey}
        onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
      >
        {tabs.map((tab, place) => (
          <div
            key={tab.id}
            className="job-tab"
            role="tab"
            aria-selected={tab.id === shownId}
            tabIndex={tab.id === shownId ? 0 : -1}
            title={tab.path}
            data-tab-place={place}
            data-drop={
              drag?.to === place && drag.from !== place ? (drag.from > place ? 'before' : 'after') : undefined
            }
            onPointerDown={(event) => press(event, tab, place)}
            onAuxClick={({ button }) => button === 1 && void closeTab(tab.id)}
            // On Linux, a middle click would also paste into the editor.
            onMouseUp={(event) => event.button === 1 && event.preventDefault()}
          >
            <RunMark tab={tab} />
            <span className="clipped">{tab.name}</span>
            {tab.folder && <span className="clipped soft">{tab.folder}</span>}
            <span
              className="job-tab-close"
              title="Close"
              onPointerDown={(event) => event.stopPropagation()}
              onClick={() => void closeTab(tab.id)}
            >
              {tab.unsaved && <i role="img" aria-label="unsaved" />}
              <X aria-hidden />
            </span>
          </div>
        ))}
      </div>
      <Button
        look="quiet"
        icon={Plus}
        hint={`New tab (${shortcutLabel('newJob')})`}
        onPress={() => void commitTyping().then(() => main.newJob())}
      />
    </div>
  );
}
