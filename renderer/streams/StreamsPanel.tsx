import { ConsumerBench } from './ConsumerBench';
import { Replicas } from './Replicas';
import './streams.css';
import { CopyPlus, Database, Ellipsis, Eraser, Pencil, Plus, Terminal, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Stream } from '../../shared/streams/stream';
import { figure } from '../../shared/text/figures';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { Button } from '../ui/Button';
import { MenuButton, type MenuAction } from '../ui/MenuButton';
import { Segmented } from '../ui/Segmented';
import { Select } from '../ui/Select';
import { Callout, Empty } from '../ui/status';
import { Table, type Column } from '../ui/Table';
import { useVirtualRows } from '../ui/use-virtual-rows';
import { browsedPlace, chooseStream, refreshStreams, useBrowsing, useStreams } from './browsing';
import {
  copySandboxCommand,
  copyStreams,
  newStream,
  purgeStream,
  setDeclared,
  showDialog,
  useOnSandbox,
} from './sandbox-actions';
import { StoredMessages } from './StoredMessages';
import { StreamDetails } from './StreamDetails';

const columns: readonly Column<Stream>[] = [
  { title: 'Stream', width: 'minmax(0, 1fr)', cell: ({ name }) => <span title={name}>{name}</span> },
  {
    title: 'Holds',
    width: 'minmax(52px, max-content)',
    numeric: true,
    cell: ({ messages }) => figure(messages),
  },
];

const pages = [
  { id: 'messages', label: 'Messages' },
  { id: 'details', label: 'Details' },
  { id: 'consumers', label: 'Consumers' },
] as const;

function SandboxMenu({ name }: { name: string }): ReactElement {
  const isDeclared = useMainState(({ job }) =>
    job?.outline?.bench.streams.some((stream) => stream.name === name),
  );
  const actions: MenuAction[] = [
    {
      label: 'Edit Stream…',
      icon: Pencil,
      isDisabled: !isDeclared,
      run: () => showDialog({ kind: 'stream', name }),
    },
    { label: 'Purge Stream', icon: Eraser, run: () => void purgeStream(name) },
    { label: 'Delete Stream', icon: Trash2, isDisabled: !isDeclared, run: () => void setDeclared([[name]]) },
    { label: 'Copy Streams from a Server…', icon: CopyPlus, run: copyStreams },
    { label: 'Copy nats Command', icon: Terminal, run: () => void copySandboxCommand() },
  ];
  return (
    <>
      <Button look="quiet" icon={Plus} onPress={newStream}>
        New Stream
      </Button>
      <MenuButton actions={actions}>
        <Button look="quiet" icon={Ellipsis} aria-label="Sandbox actions" />
      </MenuButton>
    </>
  );
}

function Browser({ streams, stream }: { streams: readonly Stream[]; stream: Stream }): ReactElement {
  const view = useVirtualRows(streams.length);
  const onSandbox = useOnSandbox();
  // Fetching takes messages from a consumer, so only the sandbox has that page.
  const offered = pages.filter(({ id }) => onSandbox || id !== 'consumers');
  const page = useBrowsing((state) => (offered.some(({ id }) => id === state.page) ? state.page : 'details'));
  const subjects = stream.config.subjects?.join(', ');
  return (
    <div className="streams">
      <Table
        label="Streams"
        columns={columns}
        total={streams.length}
        view={view}
        rowAt={(index) => streams[index]}
        selected={streams.indexOf(stream)}
        onSelect={(index) => chooseStream(streams[index]?.name)}
      />
      <section className="pane" aria-label={`Stream ${stream.name}`}>
        <div className="bar">
          <Segmented
            label="Show"
            choices={offered}
            value={page}
            onChange={(id) => useBrowsing.setState({ page: id })}
          />
          <span className="mono soft clipped spacer" title={subjects}>
            {subjects}
          </span>
          {onSandbox ? (
            <SandboxMenu name={stream.name} />
          ) : (
            <Button look="quiet" icon={CopyPlus} onPress={copyStreams}>
              Copy to Sandbox…
            </Button>
          )}
        </div>
        <Replicas stream={stream} />
        {page === 'consumers' ? (
          <ConsumerBench key={stream.name} stream={stream} />
        ) : page === 'details' ? (
          <StreamDetails key={stream.name} stream={stream} />
        ) : (
          <StoredMessages key={stream.name} stream={stream} />
        )}
      </section>
    </div>
  );
}

function NoStreams(): ReactElement {
  if (!useOnSandbox()) {
    return (
      <Empty icon={Database} title="No streams">
        This account has none, so nothing would be stored. Check Bindings gives a command that adds one.
      </Empty>
    );
  }
  const buttons = (
    <>
      <Button onPress={newStream}>New Stream</Button>
      <Button onPress={copyStreams}>Copy Streams from a Server…</Button>
    </>
  );
  return (
    <Empty icon={Database} title="No streams" buttons={buttons}>
      Until the job declares some, publishing makes one that covers its subjects.
    </Empty>
  );
}

function Streams(): ReactElement {
  const list = useStreams();
  const chosen = useBrowsing((state) => state.chosen);
  if (!list) return <Empty icon={Database} title="Listing the streams…" />;
  const { streams, failure } = list;
  const stream = streams.find(({ name }) => name === chosen) ?? streams[0];
  return (
    <>
      {failure && (
        <Callout
          tone="bad"
          next={failure.next}
          code={failure.code}
          buttons={<Button onPress={refreshStreams}>Try Again</Button>}
        >
          {failure.message}
        </Callout>
      )}
      {stream ? <Browser streams={streams} stream={stream} /> : !failure && <NoStreams />}
    </>
  );
}

/** It reads over the target's open connection, so showing it reaches no new server. */
function ServerStreams(): ReactElement {
  const health = useMainState((state) => state.target?.health);
  const source = useMainState(browsedPlace);
  if (health?.state === 'connected') return <Streams key={source} />;
  if (health?.state === 'connecting') return <Empty icon={Database} title="Connecting…" />;
  return (
    <Empty
      icon={Database}
      title="Not connected"
      buttons={<Button onPress={() => void main.connect()}>Connect and List Streams</Button>}
    >
      {health?.state === 'failed'
        ? `${health.failure.message} ${health.failure.next ?? ''}`
        : 'Reading a stream changes nothing on the server.'}
    </Empty>
  );
}

function ServerChoice(): ReactElement | null {
  const servers = useMainState((state) => state.target?.servers);
  if (!servers || servers.urls.length < 2) return null;
  return (
    <div className="bar">
      <Select
        label="Server"
        choices={servers.urls.map((url) => ({ id: url, label: url }))}
        value={servers.watched}
        onChange={(url) => void main.watchServer(url)}
      />
      <span className="soft clipped">The job’s sinks name {servers.urls.length} servers.</span>
    </div>
  );
}

export function StreamsPanel(): ReactElement {
  return (
    <>
      <ServerChoice />
      <ServerStreams />
    </>
  );
}
