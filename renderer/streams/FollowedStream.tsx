import { Inbox, X } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { Stream } from '../../shared/streams/stream';
import { useMainState } from '../ipc/state';
import { Button } from '../ui/Button';
import { Empty } from '../ui/status';
import { MessageList, useListKey } from './StoredMessages';
import { browsedPlace, useBrowsing, useStreams } from './browsing';

/** How many of the messages that the stream holds already are shown. */
const earlierShown = 100;

function Messages({ stream }: { stream: Stream }): ReactElement {
  const [query] = useState({
    stream: stream.name,
    from: { seq: Math.max(1, stream.lastSeq - earlierShown + 1) },
  });
  return <MessageList query={query} stream={stream} follows isNarrow />;
}

function FreshMessages({ stream }: { stream: Stream }): ReactElement {
  return <Messages key={useListKey(stream.name, stream)} stream={stream} />;
}

function Followed({ name }: { name: string }): ReactElement {
  const list = useStreams();
  const stream = list?.streams.find((each) => each.name === name);
  if (stream) return <FreshMessages stream={stream} />;
  return (
    <Empty icon={Inbox} title={list ? `No stream ${name}` : 'Listing the streams…'}>
      {list?.failure?.message}
    </Empty>
  );
}

/** Shows its children, with the followed stream beside them if there is one. */
export function BesideFollowedStream({ children }: { children: ReactNode }): ReactElement {
  const name = useBrowsing((state) => state.besideAcks);
  const place = useMainState(browsedPlace);
  const isConnected = useMainState(({ target }) => target?.health.state === 'connected');
  return (
    <div className="beside-acks">
      <div className="pane">{children}</div>
      {name !== undefined && (
        <section className="pane" aria-label={`Following ${name}`}>
          <div className="bar">
            <h2 className="pane-title clipped spacer">Following {name}</h2>
            <Button
              look="quiet"
              icon={X}
              hint="Stop following"
              onPress={() => useBrowsing.setState({ besideAcks: undefined })}
            />
          </div>
          {isConnected ? <Followed key={place} name={name} /> : <Empty icon={Inbox} title="Not connected" />}
        </section>
      )}
    </div>
  );
}
