import type { ReactElement, ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { LayoutView } from '../../shared/view/layout';
import { useMainState } from '../ipc/state';
import { EditorPane } from '../editor/EditorPane';
import { MessagePanel } from '../message/MessagePanel';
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

export function Workspace({ layout }: { layout: LayoutView }): ReactElement {
  const showsSidebar = useShowsSidebar(layout);
  const job = <Split name="editor" size="40%" first={<EditorPane />} second={<JobViews />} />;
  const message = (
    <StoredMessageOr>
      <MessagePanel />
    </StoredMessageOr>
  );
  const results = <Split name="results" size="66%" first={<ResultsTabs />} second={message} />;
  return (
    <main className="workspace">
      <Split
        name="sidebar"
        size={190}
        first={showsSidebar && <Sidebar />}
        second={<Split name="job" orientation="vertical" size="54%" first={job} second={results} />}
      />
    </main>
  );
}
