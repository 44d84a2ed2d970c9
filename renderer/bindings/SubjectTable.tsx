import { useCallback, type ReactElement } from 'react';
import { subjectsIn, type BindingSummary, type SubjectBinding } from '../../shared/streams/binding';
import { figure } from '../../shared/text/figures';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { useRequest } from '../ipc/use-request';
import { selectSinkRow } from '../job/selection';
import { Status } from '../ui/status';
import { padded, Table, type Column } from '../ui/Table';
import { useVirtualRows } from '../ui/use-virtual-rows';
import { monoWidth, wireCell } from '../ui/wire-text';

function streamCell(binding: SubjectBinding): ReactElement {
  if (binding.status === 'bound') return <Status tone="good">{wireCell(binding.stream)}</Status>;
  return <Status tone={binding.status === 'unknown' ? 'doubt' : 'bad'}>{binding.status}</Status>;
}

const sinkColumn: Column<SubjectBinding> = { title: 'Sink', width: '128px', cell: ({ sink }) => sink };

const iconWidth = 19;
/** Wire text is set a size smaller here. */
const wireWidth = (text: string): number => (monoWidth(text) * 11) / 12;

const columns: readonly Column<SubjectBinding>[] = [
  {
    title: 'Subject',
    width: padded(120),
    needs: ({ subject }) => wireWidth(subject),
    cell: ({ subject }) => wireCell(subject),
  },
  {
    title: 'Rows',
    width: padded(32),
    numeric: true,
    needs: ({ rows }) => monoWidth(figure(rows)),
    cell: ({ rows }) => (rows > 0 ? figure(rows) : 'dlq'),
  },
  {
    title: 'Stream',
    width: padded(74),
    needs: (binding) => (binding.status === 'bound' ? iconWidth + wireWidth(binding.stream) : 0),
    cell: streamCell,
  },
  {
    title: 'Pattern',
    width: padded(48),
    needs: (binding) => (binding.status === 'bound' ? wireWidth(binding.pattern ?? '') : 0),
    cell: (binding) => binding.status === 'bound' && wireCell(binding.pattern ?? ''),
  },
];

interface Props {
  readonly summary: BindingSummary;
  readonly selected: number | undefined;
  readonly onSelect: (index: number) => void;
}

export function SubjectTable({ summary, selected, onSelect }: Props): ReactElement {
  const total = subjectsIn(summary);
  const severalSinks = useMainState(({ job }) => (job?.outline?.sinks.length ?? 0) > 1);
  const view = useVirtualRows(total);
  const { first: offset, count: limit } = view;
  const page = useRequest(
    useCallback(
      async () => summary && { offset, subjects: await main.bindingPage({ offset, limit }) },
      [summary, offset, limit],
    ),
  );
  const rowAt = (index: number): SubjectBinding | undefined => page?.subjects[index - page.offset];
  const select = (index: number): void => {
    onSelect(index);
    const { sink, firstRow } = rowAt(index) ?? {};
    if (sink !== undefined && firstRow !== undefined) selectSinkRow({ sink, row: firstRow }, 'other');
  };
  return (
    <Table
      label="Bindings"
      columns={severalSinks ? [...columns, sinkColumn] : columns}
      total={total}
      view={view}
      rowAt={rowAt}
      selected={selected}
      onSelect={select}
    />
  );
}
