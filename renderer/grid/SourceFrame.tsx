import { Columns3, FileWarning, Plus, Table2 } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Sheet } from '../../shared/grid/sheet';
import { fakeSource } from '../../shared/job/catalogue/fake-source';
import { isError } from '../../shared/text/diagnostic';
import type { JobView } from '../../shared/view/job';
import { useMainState } from '../ipc/state';
import { goToText } from '../editor/editor';
import { FixtureNote } from '../import/FixtureNote';
import { ImportButton } from '../import/ImportButton';
import { selectSourceRow, useSelection } from '../job/selection';
import { Button } from '../ui/Button';
import { counted } from '../../shared/text/figures';
import { Select } from '../ui/Select';
import { Callout, Empty } from '../ui/status';
import { addColumn } from './actions';
import { Overlays } from './Overlays';
import { useSheet } from './sheet';
import { StageStrip } from './stages/StageStrip';
import { startJob } from './starters';

export function SourcePicker(): ReactNode {
  const sources = useMainState(({ job }) => job?.outline?.sources) ?? [];
  const { source } = useSelection();
  return (
    sources.length > 1 && (
      <Select
        label="Source"
        choices={sources.map(({ name, plugin, rowCount }) => ({
          id: name,
          label: name,
          detail: `${plugin}, ${counted(rowCount, 'row')}`,
        }))}
        value={source?.name}
        onChange={(name) => selectSourceRow({ source: name, index: 0 }, 'other')}
      />
    )
  );
}

export function TextError({ job }: { job: JobView }): ReactElement {
  const error = job.problems.find(isError);
  const reason = `Line ${error?.range.startLineNumber}: ${error?.message}`;
  const button = error && <Button onPress={() => goToText(error.range)}>Go to Error</Button>;
  return job.outline?.sources.length ? (
    <Callout tone="caution" next={reason} buttons={button}>
      Read-only until the text can be read again. This is its last good state.
    </Callout>
  ) : (
    <Empty icon={FileWarning} title="The text cannot be read" buttons={button}>
      {reason}
    </Empty>
  );
}

function NoSource(): ReactElement {
  const buttons = (
    <>
      <Button look="primary" onPress={() => void startJob('native')}>
        Start with Messages
      </Button>
      <Button onPress={() => void startJob('json')}>Start with JSON Rows</Button>
      <ImportButton />
    </>
  );
  return (
    <Empty icon={Table2} title="A job is a table of rows, and a sink that publishes them" buttons={buttons}>
      With messages, each row gives its own subject, id, headers and payload. With JSON rows, you choose the
      columns, and each row goes to one subject as a JSON object. The text is written for you.
    </Empty>
  );
}

function NoColumns({ plugin, parses }: { plugin: string; parses: boolean }): ReactElement {
  if (plugin !== fakeSource.name) {
    return (
      <Empty icon={Columns3} title={`No rows from ${plugin}`} buttons={<ImportButton look="primary" />}>
        Import a file of rows to stand in for this source, and try the job's own transforms and sink with
        them.
      </Empty>
    );
  }
  const button = (
    <Button look="primary" icon={Plus} isDisabled={!parses} onPress={() => addColumn('last')}>
      Add Column
    </Button>
  );
  return (
    <Empty icon={Columns3} title="No columns yet" buttons={button}>
      A column has a name and a type, and every row holds a value for it.
    </Empty>
  );
}

interface Props {
  readonly tools: (sheet: Sheet) => ReactNode;
  readonly children: (sheet: Sheet) => ReactNode;
}

/** What the Rows and Schema tabs share: whatever keeps the selected source from being shown, changed or sent. */
export function SourceFrame({ tools, children }: Props): ReactNode {
  const job = useMainState((state) => state.job);
  const sheet = useSheet((state) => state.sheet);
  const { source } = useSelection();
  if (!job) return undefined;
  const hasSink = Boolean(job.outline?.sinks.length);
  if (!source) return job.parses ? <NoSource /> : <TextError job={job} />;
  if (!sheet) return undefined;
  if (source.fixture && sheet.columns.length === 0) return <FixtureNote source={source} />;
  return (
    <>
      <StageStrip />
      {tools(sheet)}
      {sheet.columns.length > 0 ? children(sheet) : <NoColumns plugin={source.plugin} parses={job.parses} />}
      {!job.parses && <TextError job={job} />}
      {job.parses && !hasSink && (
        <Callout tone="info" buttons={<Button onPress={() => void startJob('json')}>Add Sink</Button>}>
          Nothing publishes these rows yet: the job has no NATS JetStream sink.
        </Callout>
      )}
      <Overlays sheet={sheet} />
    </>
  );
}
