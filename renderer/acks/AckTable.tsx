import { SearchX } from 'lucide-react';
import { useCallback, useEffect, useEffectEvent, useState, type ReactElement, type ReactNode } from 'react';
import { isEveryAck, outcomes, type Ack } from '../../shared/run/ack';
import type { AckPage } from '../../shared/view/run';
import { main } from '../bridge/requests';
import { useMainState } from '../bridge/state';
import { useRequest } from '../bridge/use-request';
import { selectSinkRow, useSelection } from '../job/selection';
import { Button } from '../ui/Button';
import { duration, figure } from '../../shared/text/figures';
import { Empty } from '../ui/status';
import { Table, type Column } from '../ui/Table';
import { useVirtualRows } from '../ui/use-virtual-rows';
import { clearAckFilter, useAckFilter } from './filter';
import { OutcomeStatus } from './OutcomeStatus';

const wire = (text: string | null | undefined): ReactElement =>
  text ? (
    <span className="mono" title={text}>
      {text}
    </span>
  ) : (
    <span className="soft">–</span>
  );

/** The same element each time, so that React passes over a cell whose outcome has not changed. */
const outcomeCells = Object.fromEntries(
  outcomes.map((outcome) => [outcome, <OutcomeStatus outcome={outcome} />]),
);

/** Sinks differ only in the end of their names, such as `#2`. */
const sinkColumn: Column<Ack> = {
  title: 'Sink',
  width: 'minmax(44px, 0.3fr)',
  cell: ({ sink }) => <span title={sink}>{sink.replace(/^NatsJetStream(?=.)/, '')}</span>,
};

function columnsFor(largestNumber: number): Column<Ack>[] {
  const digits = `calc(${figure(largestNumber).length}ch + 16px)`;
  return [
    { title: 'Row', width: `max(46px, ${digits})`, numeric: true, cell: ({ row }) => figure(row) },
    { title: 'Subject', width: 'minmax(110px, 2.6fr)', cell: ({ subject }) => wire(subject) },
    { title: 'Id', width: 'minmax(70px, 1fr)', cell: ({ id }) => wire(id) },
    { title: 'Outcome', width: '92px', cell: ({ outcome }) => outcomeCells[outcome] },
    {
      title: 'Stream',
      width: 'minmax(70px, 1.1fr)',
      cell: ({ stream, error }) =>
        stream === undefined && error ? (
          <span className="soft" title={error.message}>
            {error.code}
          </span>
        ) : (
          wire(stream)
        ),
    },
    { title: 'Sequence', width: `max(76px, ${digits})`, numeric: true, cell: ({ seq }) => seq ?? '' },
    {
      title: 'Duplicate',
      width: '74px',
      cell: ({ outcome }) =>
        outcome === 'duplicate' ? 'yes' : outcome === 'stored' && <span className="soft">no</span>,
    },
    {
      title: 'Latency',
      width: '68px',
      numeric: true,
      cell: ({ latencyMs }) => latencyMs !== undefined && duration(latencyMs),
    },
  ];
}

/** `children` lie over the empty table. */
export function AckTable({ children }: { children: ReactNode }): ReactElement {
  const run = useMainState((state) => state.run);
  const filter = useAckFilter();
  const { sinkRow, by } = useSelection();
  // The table follows the newest ack until the user scrolls or picks a row.
  const [letGoOf, setLetGoOf] = useState<number>();
  const following = letGoOf !== run?.showing;
  const letGo = (): void => setLetGoOf(run?.showing);

  const [fetched, setFetched] = useState<AckPage>();
  const told = following && isEveryAck(filter) ? run?.newest : undefined;
  const total = (told ?? (run && fetched))?.total ?? 0;
  const view = useVirtualRows(total, following);
  // A table that is taller than what the run tells unasked must ask.
  const newest = told && told.offset <= view.first ? told : undefined;
  if (newest && newest !== fetched) setFetched(newest);
  const page = run && fetched;
  const { pageSize, reveal } = view;
  const offset = following ? 'end' : view.first;
  const progress = run?.progress;
  const wanted = newest ? undefined : progress;
  useRequest(
    useCallback(async () => {
      if (wanted) setFetched(await main.ackPage({ filter, offset, limit: pageSize + 14 }));
    }, [filter, offset, pageSize, wanted]),
  );

  const sink = sinkRow?.sink;
  const row = sinkRow?.row;
  const ended = progress?.state === 'ended';
  const revealSelected = useEffectEvent(async () => {
    if (!ended || by === 'acks' || !sinkRow) return;
    const index = await main.ackIndex({ filter, ...sinkRow });
    if (index === undefined) return;
    letGo();
    reveal(index);
  });
  useEffect(() => void revealSelected(), [sink, row]);

  const ackAt = (index: number): Ack | undefined => page?.acks[index - page.offset];
  const select = async (index: number): Promise<void> => {
    const ack = ackAt(index) ?? (await main.ackPage({ filter, offset: index, limit: 1 })).acks[0];
    if (ack) selectSinkRow({ sink: ack.sink, row: ack.row }, 'acks');
  };
  const slot = page?.acks.findLastIndex((ack) => ack.sink === sink && ack.row === row) ?? -1;
  const columns = columnsFor(
    Math.max(0, ...(page?.acks ?? []).map((ack) => Math.max(ack.row, ack.seq ?? 0))),
  );

  return (
    <div className="ack-table" onWheelCapture={letGo} onPointerDownCapture={letGo} onKeyDownCapture={letGo}>
      <Table
        label="Acks"
        columns={run?.severalSinks ? [sinkColumn, ...columns] : columns}
        total={total}
        view={view}
        rowAt={ackAt}
        selected={page && slot >= 0 ? page.offset + slot : undefined}
        onSelect={(index) => void select(index)}
      />
      {children}
      {page?.total === 0 && !isEveryAck(filter) && (
        <Empty
          icon={SearchX}
          title="No ack matches"
          buttons={<Button onPress={clearAckFilter}>Show All</Button>}
        />
      )}
    </div>
  );
}
