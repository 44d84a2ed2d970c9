import { Inbox, ListPlus } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { failureOf, type Failure } from '../../shared/run/failure';
import { parseReadStart } from '../../shared/streams/read-start';
import type { Stream } from '../../shared/streams/stream';
import { counted } from '../../shared/text/figures';
import { mostAddedMessages, type ListedMessage, type MessageQuery } from '../../shared/view/streams';
import { showResults } from '../navigation/panes';
import { Button } from '../ui/Button';
import { Checkbox } from '../ui/Checkbox';
import { Callout, Empty } from '../ui/status';
import { Table, type Column } from '../ui/Table';
import { TextField } from '../ui/TextField';
import { useVirtualRows } from '../ui/use-virtual-rows';
import { addToJob } from './add-to-job';
import { closeStoredMessage, useBrowsing } from './browsing';
import { useMessages } from './use-messages';
import { Columns2 } from 'lucide-react';

const clock = new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' });
const calendar = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short' });

const shortTime = (time: Date): string =>
  (time.toDateString() === new Date().toDateString() ? clock : calendar).format(time);

const columns: readonly Column<ListedMessage>[] = [
  { title: 'Seq', width: '72px', numeric: true, cell: ({ seq }) => seq },
  {
    title: 'Time',
    width: '72px',
    cell: ({ time }) => (
      <span className="figures" title={time}>
        {shortTime(new Date(time))}
      </span>
    ),
  },
  {
    title: 'Subject',
    width: 'minmax(100px, 3fr)',
    cell: ({ subject }) => <span className="mono">{subject}</span>,
  },
  { title: 'Id', width: 'minmax(60px, 1.4fr)', cell: ({ id }) => <span className="mono">{id}</span> },
  {
    title: 'Payload',
    width: 'minmax(90px, 3fr)',
    cell: ({ text, size }) =>
      text ? (
        <span className="mono">{text.replace(/\s+/g, ' ')}</span>
      ) : (
        <span className="soft">{counted(size, 'byte')}</span>
      ),
  },
];

const narrowColumns = columns
  .filter(({ title }) => title !== 'Time' && title !== 'Id')
  .map((column) => ({ ...column, width: column.numeric ? 'minmax(44px, max-content)' : 'minmax(0, 1fr)' }));

/** A key that changes when the stream is made again or emptied, so that its list is read afresh. A new message leaves it alone. */
export function useListKey(query: unknown, { created, messages, lastSeq }: Stream): string {
  const [lastEmptied, setLastEmptied] = useState('');
  const emptied = messages === 0 ? `${created} ${lastSeq}` : lastEmptied;
  if (emptied !== lastEmptied) setLastEmptied(emptied);
  return JSON.stringify([query, created, emptied]);
}

function followBesideAcks(stream: string): void {
  useBrowsing.setState({ besideAcks: stream });
  showResults('acks');
}

function FailureCallout({ failure }: { failure: Failure }): ReactElement {
  return (
    <Callout tone="bad" next={failure.next} code={failure.code}>
      {failure.message}
    </Callout>
  );
}

interface ListProps {
  readonly query: MessageQuery;
  readonly follows: boolean;
  readonly stream: Stream;
  /** Leaves out the time and the id. */
  readonly isNarrow?: boolean;
}

export function MessageList({ query, follows, stream, isNarrow }: ListProps): ReactElement {
  const { messages, isAtEnd, failure, setWantsMore, recheckFrom } = useMessages(query, follows, stream);
  const view = useVirtualRows(messages.length);
  const { reveal } = view;
  const opened = useBrowsing((state) => state.opened?.seq);
  const newest = messages.at(-1)?.seq ?? 0;

  // Scrolling up holds a followed list still, and the reading with it.
  const isNearEnd = view.first + view.count >= messages.length;
  useEffect(() => setWantsMore(isNearEnd), [isNearEnd, setWantsMore]);
  useEffect(() => {
    if (follows && newest > 0) reveal(messages.length - 1);
  }, [follows, newest, messages.length, reveal]);
  useEffect(() => closeStoredMessage, []);
  const firstInView = messages[view.first]?.seq;
  useEffect(() => recheckFrom(firstInView), [recheckFrom, firstInView]);

  if (failure) return <FailureCallout failure={failure} />;
  if (isAtEnd && messages.length === 0)
    return <Empty icon={Inbox} title={follows ? 'Waiting for messages' : 'No messages'} />;
  return (
    <Table
      label="Stored messages"
      columns={isNarrow ? narrowColumns : columns}
      total={messages.length}
      view={view}
      rowAt={(index) => messages[index]}
      selected={opened === undefined ? undefined : messages.findIndex(({ seq }) => seq === opened)}
      onSelect={(index) =>
        useBrowsing.setState({ opened: { stream: query.stream, seq: messages[index]?.seq ?? 1 } })
      }
    />
  );
}

function queryOf(stream: string, from: string, subject: string): MessageQuery | Failure {
  try {
    return { stream, from: parseReadStart(from, Date.now()), filter: subject.trim() || undefined };
  } catch (error) {
    return failureOf(error);
  }
}

export function StoredMessages({ stream }: { stream: Stream }): ReactElement {
  const { name, messages: held } = stream;
  const { from, subject, follows } = useBrowsing();
  const query = useMemo(() => queryOf(name, from, subject), [name, from, subject]);
  const listKey = useListKey(query, stream);

  return (
    <>
      <div className="bar">
        <TextField
          aria-label="From"
          placeholder="From sequence or time"
          type="search"
          value={from}
          onChange={(typed) => useBrowsing.setState({ from: typed })}
        />
        <TextField
          aria-label="Subject filter"
          placeholder="Subject filter"
          type="search"
          value={subject}
          onChange={(typed) => useBrowsing.setState({ subject: typed })}
        />
        <Checkbox isSelected={follows} onChange={(isOn) => useBrowsing.setState({ follows: isOn })}>
          Follow
        </Checkbox>
        <Button
          look="quiet"
          icon={Columns2}
          hint="Follow beside the acks"
          onPress={() => followBesideAcks(name)}
        />
        <Button
          look="quiet"
          icon={ListPlus}
          hint="Add the messages that pass this filter to the job as rows"
          isDisabled={held === 0 || 'code' in query}
          onPress={() => 'code' in query || void addToJob(query, mostAddedMessages)}
        >
          Add to Job
        </Button>
      </div>
      {'code' in query ? (
        <FailureCallout failure={query} />
      ) : (
        <MessageList key={listKey} query={query} follows={follows} stream={stream} />
      )}
    </>
  );
}
