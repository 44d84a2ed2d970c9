import type { ReactElement, ReactNode } from 'react';
import { outcomes, type Ack } from '../../shared/run/ack';
import { duration, figure } from '../../shared/text/figures';
import { padded, type Column } from '../ui/Table';
import { monoWidth, wireCell } from '../ui/wire-text';
import { OutcomeStatus } from '../run/OutcomeStatus';

const digitWidth = 7.6;

/** The same element each time, so that React passes over a cell whose outcome has not changed. */
const outcomeCells = Object.fromEntries(
  outcomes.map((outcome) => [outcome, <OutcomeStatus outcome={outcome} />]),
);

function streamCell({ stream, error }: Ack): ReactElement {
  if (stream !== undefined || !error) return wireCell(stream);
  return (
    <span className="soft" title={error.message}>
      {error.code}
    </span>
  );
}

function sequenceCell({ seq, deadLetter }: Ack): ReactNode {
  if (!deadLetter) return seq;
  return (
    <span className="soft" title={`Its dead letter is ${deadLetter.stream} #${deadLetter.seq}`}>
      dlq #{deadLetter.seq}
    </span>
  );
}

/** Sinks differ only in the end of their names, such as `#2`. */
const shortSink = ({ sink }: Ack): string => sink.replace(/^NatsJetStream(?=.)/, '');

const sinkColumn: Column<Ack> = {
  title: 'Sink',
  width: padded(28),
  needs: (ack) => monoWidth(shortSink(ack)),
  cell: (ack) => <span title={ack.sink}>{shortSink(ack)}</span>,
};

/** With room for the numbers of these acks. */
export function ackColumns(acks: readonly Ack[], severalSinks: boolean): Column<Ack>[] {
  const largest = Math.max(0, ...acks.map(({ row, seq }) => Math.max(row, seq ?? 0)));
  const digits = Math.ceil(figure(largest).length * digitWidth);
  return [
    ...(severalSinks ? [sinkColumn] : []),
    { title: 'Row', width: padded(Math.max(30, digits)), numeric: true, cell: ({ row }) => figure(row) },
    {
      title: 'Subject',
      width: padded(110),
      needs: ({ subject }) => monoWidth(subject),
      cell: ({ subject }) => wireCell(subject),
    },
    { title: 'Id', width: padded(32), needs: ({ id }) => monoWidth(id), cell: ({ id }) => wireCell(id) },
    { title: 'Outcome', width: padded(76), cell: ({ outcome }) => outcomeCells[outcome] },
    {
      title: 'Stream',
      width: padded(48),
      needs: ({ stream, error }) => monoWidth(stream ?? error?.code),
      cell: streamCell,
    },
    { title: 'Sequence', width: padded(Math.max(60, digits)), numeric: true, cell: sequenceCell },
    {
      title: 'Duplicate',
      width: padded(58),
      cell: ({ outcome }) =>
        outcome === 'duplicate' ? 'yes' : outcome === 'stored' && <span className="soft">no</span>,
    },
    {
      title: 'Latency',
      width: padded(52),
      numeric: true,
      cell: ({ latencyMs }) => latencyMs !== undefined && duration(latencyMs),
    },
  ];
}
