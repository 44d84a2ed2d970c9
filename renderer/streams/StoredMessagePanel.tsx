import { ListPlus, Mail, X } from 'lucide-react';
import { useCallback, type ReactElement, type ReactNode } from 'react';
import { failureOf } from '../../shared/run/failure';
import { main } from '../ipc/requests';
import { useRequest } from '../ipc/use-request';
import { MessageBody } from '../message/MessageBody';
import { Envelope } from '../message/MessagePanel';
import { Button } from '../ui/Button';
import { Empty } from '../ui/status';
import { addToJob } from './add-to-job';
import { closeStoredMessage, useBrowsing, removedFrom } from './browsing';

function StoredMessagePanel({ stream, seq }: { stream: string; seq: number }): ReactElement {
  // It is read again whenever the stream loses messages.
  const removed = useBrowsing(
    ({ list }) => list?.streams.filter(({ name }) => name === stream).map(removedFrom)[0],
  );
  const found = useRequest(
    useCallback(async () => {
      const gone = { code: 'gone', message: 'It has been removed from the stream.' };
      return removed === undefined
        ? gone
        : main.storedMessage({ stream, seq }).then((message) => message ?? gone, failureOf);
    }, [stream, seq, removed]),
  );
  const message = found && 'seq' in found ? found : undefined;
  return (
    <section className="pane" aria-label="Stored message">
      <div className="bar tab-strip">
        <h2 className="pane-title clipped spacer">{`${stream} #${seq}`}</h2>
        <Button
          look="quiet"
          icon={ListPlus}
          isDisabled={!message}
          onPress={() => void addToJob({ stream, from: { seq } }, 1)}
        >
          Add as Row
        </Button>
        <Button
          look="quiet"
          icon={X}
          hint="Back to the selected row's message"
          onPress={closeStoredMessage}
        />
      </div>
      {found && 'code' in found && (
        <Empty icon={Mail} title="No message">
          {found.message}
        </Empty>
      )}
      {message && (
        <div className="scrolls" tabIndex={0}>
          <p className="stored-at soft selectable">Stored {message.time}</p>
          <Envelope message={message} />
          <MessageBody message={message} />
        </div>
      )}
    </section>
  );
}

/** Shows the stored message that is selected in the Streams tab, and otherwise its children. */
export function StoredMessageOr({ children }: { children: ReactNode }): ReactNode {
  const opened = useBrowsing((state) => state.opened);
  return opened ? <StoredMessagePanel {...opened} /> : children;
}
