import { ClipboardCheck, ClipboardX } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Expectations } from '../../shared/job/bench';
import { missSubject, type Miss, type Verdict } from '../../shared/run/verdict';
import { counted, figure } from '../../shared/text/figures';
import { useMainState } from '../ipc/state';
import { currentSelection, selectSinkRow } from '../job/selection';
import { useIsRunOutdated } from '../run/publishing';
import { Button } from '../ui/Button';
import { Count, Empty, Status, Callout } from '../ui/status';
import { Table, type Column } from '../ui/Table';
import { useVirtualRows } from '../ui/use-virtual-rows';
import { saveExpectations } from './save-expectations';

const columns: readonly Column<Miss>[] = [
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

function describe({ totals, stream, rows }: Expectations): string {
  const parts = [
    ...Object.entries(totals).map(([outcome, count]) => `${figure(count)} ${outcome}`),
    stream !== undefined && `the stream ${stream}`,
    rows.length > 0 && `the acks of ${counted(rows.length, 'single row')}`,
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
  verdict: { misses, missCount },
  save,
}: {
  verdict: Verdict;
  save: ReactElement;
}): ReactElement {
  const view = useVirtualRows(misses.length);
  const selectRow = (index: number): void => {
    const { sink = currentSelection().sink?.name, row } = misses[index] ?? {};
    if (sink !== undefined && row !== undefined) selectSinkRow({ sink, row }, 'other');
  };
  return (
    <>
      <div className="bar">
        <Status tone="bad">{counted(missCount, 'expectation')} missed</Status>
        {missCount > misses.length && <span className="soft">The first {misses.length} are listed.</span>}
        <span className="spacer" />
        {save}
      </div>
      <Table
        label="Missed expectations"
        columns={columns}
        total={misses.length}
        view={view}
        rowAt={(index) => misses[index]}
        onSelect={selectRow}
      />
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
  if (verdict && verdict.missCount > 0) {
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
