import type { ReactElement } from 'react';
import { isError } from '../../shared/text/diagnostic';
import { figure } from '../../shared/text/figures';
import { badRowCount } from '../../shared/view/grid';
import { AcksPanel } from '../acks/AcksPanel';
import { BindingsPanel } from '../bindings/BindingsPanel';
import { useMainState } from '../ipc/state';
import { RowsPanel } from '../grid/RowsPanel';
import { MappingPanel } from '../mapping/MappingPanel';
import { ExpectationsLabel, ExpectationsPanel } from '../expectations/ExpectationsPanel';
import { OptionsPanel } from '../options/OptionsPanel';
import { ProblemsPanel } from '../problems/ProblemsPanel';
import { RecordsPanel } from '../records/RecordsPanel';
import { SpeedPanel } from '../speed/SpeedPanel';
import { SchemaPanel } from '../schema/SchemaPanel';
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

const jobPages: readonly TabPage<JobPane>[] = [
  { id: 'rows', label: 'Rows', content: <RowsPanel /> },
  { id: 'schema', label: 'Schema', content: <SchemaPanel /> },
  { id: 'mapping', label: 'Mapping', content: <MappingPanel /> },
  { id: 'options', label: 'Run Options', content: <OptionsPanel /> },
];

const bridgePages: readonly TabPage<JobPane>[] = [
  { id: 'rows', label: 'Records', content: <RecordsPanel /> },
];

const resultsPages: readonly TabPage<ResultsTab>[] = [
  { id: 'acks', label: 'Acks', content: <AcksPanel /> },
  { id: 'bindings', label: 'Bindings', content: <BindingsPanel /> },
  { id: 'streams', label: 'Streams', content: <StreamsPanel /> },
  { id: 'speed', label: 'Speed', content: <SpeedPanel /> },
  { id: 'expectations', label: <ExpectationsLabel />, content: <ExpectationsPanel /> },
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
    />
  );
}
