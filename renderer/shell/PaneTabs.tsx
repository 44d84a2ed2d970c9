import { type ReactElement, Fragment } from 'react';
import { isError } from '../../shared/text/diagnostic';
import { figure } from '../../shared/text/figures';
import { badRowCount } from '../../shared/view/grid';
import { AckingServer } from '../acks/AckingServer';
import { AcksPanel } from '../acks/AcksPanel';
import { BindingsPanel } from '../bindings/BindingsPanel';
import { useShownJobId } from '../ipc/per-job';
import { useMainState } from '../ipc/state';
import { RowsPanel } from '../grid/RowsPanel';
import { MappingPanel } from '../mapping/MappingPanel';
import { ExpectationsLabel, ExpectationsPanel } from '../expectations/ExpectationsPanel';
import { MaximiseButton } from '../navigation/MaximiseButton';
import { OptionsPanel } from '../options/OptionsPanel';
import { ProblemsPanel } from '../problems/ProblemsPanel';
import { RecordsPanel } from '../records/RecordsPanel';
import { SpeedPanel } from '../speed/SpeedPanel';
import { SchemaPanel } from '../schema/SchemaPanel';
import { BesideFollowedStream } from '../streams/FollowedStream';
import { StreamsPanel } from '../streams/StreamsPanel';
import { Count } from '../ui/status';
import { Tabs, type TabPage } from '../ui/Tabs';
import { showJobPane, showResults, usePanes, type JobPane, type ResultsTab } from '../navigation/panes';

function ProblemsLabel(): ReactElement {
  const problems = useMainState((state) => state.job?.problems) ?? [];
  const badRows = useMainState(({ scan }) => badRowCount(scan));
  const count = problems.length + badRows;
  const tone = badRows > 0 || problems.some(isError) ? 'bad' : 'caution';
  return <>Problems {count > 0 && <Count tone={tone}>{figure(count)}</Count>}</>;
}

/** Makes a pane anew for each job, so that nothing typed or fetched in it shows with another. Rows and Acks see to that themselves, as they must switch fast. */
function Afresh({ children }: { children: ReactElement }): ReactElement {
  return <Fragment key={useShownJobId()}>{children}</Fragment>;
}

const jobPages: readonly TabPage<JobPane>[] = [
  { id: 'rows', label: 'Rows', content: <RowsPanel /> },
  {
    id: 'schema',
    label: 'Schema',
    content: (
      <Afresh>
        <SchemaPanel />
      </Afresh>
    ),
  },
  {
    id: 'mapping',
    label: 'Mapping',
    content: (
      <Afresh>
        <MappingPanel />
      </Afresh>
    ),
  },
  {
    id: 'options',
    label: 'Run Options',
    content: (
      <Afresh>
        <OptionsPanel />
      </Afresh>
    ),
  },
];

const bridgePages: readonly TabPage<JobPane>[] = [
  {
    id: 'rows',
    label: 'Records',
    content: (
      <Afresh>
        <RecordsPanel />
      </Afresh>
    ),
  },
];

const resultsPages: readonly TabPage<ResultsTab>[] = [
  {
    id: 'acks',
    label: 'Acks',
    content: (
      <BesideFollowedStream>
        <AcksPanel />
      </BesideFollowedStream>
    ),
  },
  {
    id: 'bindings',
    label: 'Bindings',
    content: (
      <Afresh>
        <BindingsPanel />
      </Afresh>
    ),
  },
  {
    id: 'streams',
    label: 'Streams',
    content: (
      <Afresh>
        <StreamsPanel />
      </Afresh>
    ),
  },
  {
    id: 'speed',
    label: 'Speed',
    content: (
      <Afresh>
        <SpeedPanel />
      </Afresh>
    ),
  },
  {
    id: 'expectations',
    label: <ExpectationsLabel />,
    content: (
      <Afresh>
        <ExpectationsPanel />
      </Afresh>
    ),
  },
  { id: 'problems', label: <ProblemsLabel />, content: <ProblemsPanel /> },
];

const useIsBridge = (): boolean => useMainState((state) => state.document?.syntax === 'yaml');

export function JobViews(): ReactElement {
  const selected = usePanes((tabs) => tabs.job);
  const isBridge = useIsBridge();
  return (
    <Tabs
      label="Views of the job"
      pages={isBridge ? bridgePages : jobPages}
      selected={isBridge ? 'rows' : selected}
      onSelect={showJobPane}
      tools={<MaximiseButton pane="job" />}
    />
  );
}

export function ResultsTabs(): ReactElement {
  const selected = usePanes((tabs) => tabs.results);
  // Expectations are kept in a bench block, which a bridge config lacks.
  const hidden = useIsBridge() ? 'expectations' : undefined;
  return (
    <Tabs
      label="Results"
      pages={resultsPages.filter(({ id }) => id !== hidden)}
      selected={selected === hidden ? 'acks' : selected}
      onSelect={showResults}
      tools={
        <>
          {selected === 'acks' && <AckingServer />}
          <MaximiseButton pane="results" />
        </>
      }
    />
  );
}
