import { ClipboardCheck, ClipboardX } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Expectations } from '../../shared/job/bench';
import { missSubject, type Verdict, type AckMiss } from '../../shared/run/verdict';
import { counted, figure } from '../../shared/text/figures';
import { useMainState } from '../ipc/state';
import { currentSelection, selectSinkRow } from '../job/selection';
import { useIsRunOutdated } from '../run/publishing';
import { Button } from '../ui/Button';
import { Count, Empty, Status, Callout } from '../ui/status';
import { Table, type Column } from '../ui/Table';
import { useVirtualRows } from '../ui/use-virtual-rows';
import { failedStreamOf, StreamMisses } from './StreamMisses';
import { saveExpectations } from './save-expectations';

const columns: readonly Column<AckMiss>[] = [
  { title: 'Missed', width: 'minmax(140px, 1fr)', cell: missSubject },
  {
    title: 'Expected',
    width: 'minmax(120px, 1fr)',
    cell: ({ expected }) => <span className="mono">{expected}</span>,
  },
  {
    title: 'Actual',
    width: 'minmax(120px, 1fr)',
    cell: ({ actual }) => <Status tone="bad">{actual ?? 'none'}</Status>,
  },
];

function describe({ totals, stream, rows, streams = [] }: Expectations): string {
  const parts = [
    ...Object.entries(totals).map(([outcome, count]) => `${figure(count)} ${outcome}`),
    stream !== undefined && `the stream ${stream}`,
    rows.length > 0 && `the acks of ${counted(rows.length, 'single row')}`,
    streams.length > 0 && `what arrives in ${streams.map(({ name }) => name).join(', ')}`,
  ];
  return parts.filter(Boolean).join(', ') || 'nothing yet';
}

export function ExpectationsLabel(): ReactElement {
  const missed = useMainState((state) => state.run?.verdict?.missCount) ?? 0;
  const met = useMainState(
    (state) => state.run?.verdict?.passed === true && state.run.verdict.expectations > 0,
  );
  if (useIsRunOutdated()) return <>Expectations</>;
  return (
    <>
      {' '}
      Expectations {missed > 0 && <Count tone="bad">{figure(missed)}</Count>}
      {met && <Count tone="good">met</Count>}
    </>
  );
}

function Misses({
  verdict: { misses: listed, missCount, checks },
  save,
}: {
  verdict: Verdict;
  save: ReactElement;
}): ReactElement {
  const misses = listed.filter((miss): miss is AckMiss => !('kind' in miss));
  const ofStreams = checks.flatMap((result) => {
    const stream = failedStreamOf(result);
    return stream === undefined ? [] : <StreamMisses key={stream} stream={stream} result={result} />;
  });
  const view = useVirtualRows(misses.length);
  const selectRow = (index: number): void => {
    const { sink = currentSelection().sink?.name, row } = misses[index] ?? {};
    if (sink !== undefined && row !== undefined) selectSinkRow({ sink, row }, 'other');
  };
  return (
    <>
      <div className="bar">
        <Status tone="bad">
          {missCount > 0 ? `${counted(missCount, 'expectation')} missed` : 'Not checked'}
        </Status>
        {missCount > listed.length && <span className="soft">The first {listed.length} are listed.</span>}
        <span className="spacer" />
        {save}
      </div>
      {misses.length > 0 && (
        <Table
          label="Missed expectations"
          columns={columns}
          total={misses.length}
          view={view}
          rowAt={(index) => misses[index]}
          onSelect={selectRow}
        />
      )}
      {ofStreams.length > 0 && (
        <div className="scrolls" tabIndex={0}>
          {ofStreams}
        </div>
      )}
    </>
  );
}

export function ExpectationsPanel(): ReactElement {
  const verdict = useMainState((state) => (state.run?.extent === 'whole' ? state.run.verdict : undefined));
  const stated = useMainState((state) => state.job?.outline?.bench.expect);
  const isOutdated = useIsRunOutdated();
  const save = (
    <Button icon={ClipboardCheck} isDisabled={!verdict} onPress={() => void saveExpectations()}>
      Save Run as Expectations
    </Button>
  );
  if (verdict && (verdict.missCount > 0 || verdict.checks.some(failedStreamOf))) {
    return (
      <>
        {isOutdated && (
          <Callout tone="caution" next="Publish again to check it as it is now.">
            The job has changed since this run.
          </Callout>
        )}
        <Misses verdict={verdict} save={save} />
      </>
    );
  }
  if (!isOutdated && verdict?.passed && verdict.expectations > 0) {
    return (
      <Empty
        icon={ClipboardCheck}
        title={`${counted(verdict.expectations, 'expectation')} met`}
        buttons={save}
      >
        The command line judges the job in the same way, and exits with 1 on a miss.
      </Empty>
    );
  }
  if (!isOutdated && verdict && verdict.expectations > 0 && verdict.unexpectedRows > 0) {
    return (
      <Empty icon={ClipboardX} title="The run did not pass" buttons={save}>
        {counted(verdict.unexpectedRows, 'row')} went wrong in a way that the job does not expect. The Acks
        tab gives the cause.
      </Empty>
    );
  }
  return stated ? (
    <Empty icon={ClipboardCheck} title="The job has expectations" buttons={save}>
      It expects {describe(stated)}. {verdict && isOutdated && 'It has changed since the last run. '}Publish
      all of it to check that.
    </Empty>
  ) : (
    <Empty icon={ClipboardCheck} title="No expectations" buttons={save}>
      Publish the job and save the run. Every later run, here or in CI, must then show the same.
    </Empty>
  );
}
