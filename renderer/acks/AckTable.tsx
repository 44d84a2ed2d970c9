import { SearchX } from 'lucide-react';
import { useCallback, useEffect, useEffectEvent, useState, type ReactElement, type ReactNode } from 'react';
import { isEveryAck, triedIn, type Ack } from '../../shared/run/ack';
import type { AckPage } from '../../shared/view/run';
import { perJob } from '../ipc/per-job';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { useRequest } from '../ipc/use-request';
import { selectSinkRow, useSelection } from '../job/selection';
import { Button } from '../ui/Button';
import { Empty } from '../ui/status';
import { Table } from '../ui/Table';
import { useVirtualRows } from '../ui/use-virtual-rows';
import { ackColumns } from './columns';
import { clearAckFilter, useAckFilter } from '../run/ack-filter';

const lastPage = perJob((): { page?: AckPage } => ({}));

/** `children` lie over the empty table. */
export function AckTable({ children }: { children: ReactNode }): ReactElement {
  const run = useMainState((state) => state.run);
  const filter = useAckFilter();
  const { sinkRow, by } = useSelection();
  // The table follows the newest ack until the user scrolls or picks a row.
  const [letGoOf, setLetGoOf] = useState<number>();
  const following = letGoOf !== run?.showing;
  const letGo = (): void => setLetGoOf(run?.showing);

  // The job's last page is shown at once when its tab comes back.
  const [kept] = useState(lastPage);
  const [fetched, setFetched] = useState(run && kept.page);
  useEffect(() => void Object.assign(kept, { page: fetched }), [kept, fetched]);
  const told = following && isEveryAck(filter) ? run?.newest : undefined;
  const total = (told ?? (run && fetched))?.total ?? 0;
  const progress = run?.progress;
  // Rows that were never sent fill the end of a halted run. The place to see is where it halted.
  const haltedAt = progress?.totals.unsent && isEveryAck(filter) ? triedIn(progress.totals) + 1 : undefined;
  const view = useVirtualRows(total, following ? (haltedAt ?? total) : undefined);
  // A table that is taller than what the run tells unasked must ask.
  const newest = told && told.offset <= view.first ? told : undefined;
  if (newest && newest !== fetched) setFetched(newest);
  const page = run && fetched;
  const { pageSize, reveal } = view;
  const offset = following && haltedAt === undefined ? 'end' : view.first;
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

  return (
    <div className="ack-table" onWheelCapture={letGo} onPointerDownCapture={letGo} onKeyDownCapture={letGo}>
      <Table
        label="Acks"
        columns={ackColumns(page?.acks ?? [], run?.severalSinks === true)}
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
