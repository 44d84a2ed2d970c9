import type { ReactElement, ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { LayoutView } from '../../shared/view/layout';
import { useMainState } from '../ipc/state';
import { EditorPane } from '../editor/EditorPane';
import { MessagePanel } from '../message/MessagePanel';
import { useMaximised, type Pane } from '../navigation/maximise';
import { Presentation } from '../present/Presentation';
import { Sidebar } from '../sidebar/Sidebar';
import { StoredMessageOr } from '../streams/StoredMessagePanel';
import { rememberPanes, useShowsSidebar } from '../navigation/panes';
import { JobViews, ResultsTabs } from './PaneTabs';

interface SplitProps {
  readonly name: string;
  readonly orientation?: 'horizontal' | 'vertical';
  /** Of the first pane; a number is pixels. */
  readonly size: string | number;
  readonly first: ReactNode;
  readonly second: ReactNode;
}

function Split({ name, orientation, size, first, second }: SplitProps): ReactElement {
  return (
    <Group
      orientation={orientation}
      defaultLayout={useMainState.getState().layout?.panes[name]}
      onLayoutChanged={(sizes, { isUserInteraction }) => isUserInteraction && rememberPanes(name, sizes)}
    >
      {first && (
        <>
          <Panel id={`${name}-first`} defaultSize={size} minSize={120}>
            {first}
          </Panel>
          <Separator className="splitter" aria-label={`Resize the ${name}`} />
        </>
      )}
      <Panel id={`${name}-second`} minSize={140}>
        {second}
      </Panel>
    </Group>
  );
}

/** A maximised pane lies over the others, which keep their state and their sizes. */
function Slot({ pane, children }: { pane: Pane; children: ReactNode }): ReactElement {
  const isMaximised = useMaximised(({ shown }) => shown === pane);
  return (
    <div data-pane={pane} data-maximised={isMaximised || undefined}>
      {children}
    </div>
  );
}

const editor = (
  <Slot pane="editor">
    <EditorPane />
  </Slot>
);
const jobViews = (
  <Slot pane="job">
    <JobViews />
  </Slot>
);
const resultsTabs = (
  <Slot pane="results">
    <ResultsTabs />
  </Slot>
);
const message = (
  <Slot pane="message">
    <StoredMessageOr>
      <MessagePanel />
    </StoredMessageOr>
  </Slot>
);

export function Workspace({ layout }: { layout: LayoutView }): ReactElement {
  const showsSidebar = useShowsSidebar(layout);
  const shown = useMaximised((state) => state.shown);
  const job = <Split name="editor" size="40%" first={editor} second={jobViews} />;
  const results = <Split name="results" size="65%" first={resultsTabs} second={message} />;
  return (
    <main className="workspace" data-covered={shown}>
      <Split
        name="sidebar"
        size={190}
        first={showsSidebar && <Sidebar />}
        second={<Split name="job" orientation="vertical" size="53%" first={job} second={results} />}
      />
      {shown === 'presentation' && <Presentation />}
    </main>
  );
}
