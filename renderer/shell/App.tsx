import { ManualDialog } from '../manual/ManualDialog';
import { JobTabs } from './JobTabs';
import './shell.css';
import type { ReactElement } from 'react';
import { useMainState } from '../ipc/state';
import { RunAllDialog } from '../history/RunAllDialog';
import { ImportDialog } from '../import/ImportDialog';
import { StreamsDialogs } from '../streams/StreamsDialogs';
import { Notices } from '../ui/notices';
import { DropTarget } from './DropTarget';
import { QuestionDialog } from './QuestionDialog';
import { StatusBar } from './StatusBar';
import { Toolbar } from './Toolbar';
import { Workspace } from './Workspace';

export function App(): ReactElement | null {
  const layout = useMainState((state) => state.layout);
  if (!layout) return null;
  return (
    <div className="app">
      <JobTabs /> <Toolbar />
      <Workspace layout={layout} />
      <Notices /> <StatusBar />
      <RunAllDialog />
      <ImportDialog />
      <StreamsDialogs />
      <ManualDialog />
      <QuestionDialog />
      <DropTarget />
    </div>
  );
}
