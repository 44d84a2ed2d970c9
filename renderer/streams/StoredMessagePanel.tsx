import { Mail, Pencil, X } from 'lucide-react';
import { useCallback, type ReactElement, type ReactNode } from 'react';
import { failureOf } from '../../shared/run/failure';
import { main } from '../ipc/requests';
import { useRequest } from '../ipc/use-request';
import { FixedMessage } from '../message/FixedMessage';
import { MaximiseButton } from '../navigation/MaximiseButton';
import { Button } from '../ui/Button';
import { Empty } from '../ui/status';
import { openInComposer } from './add-to-job';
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
          icon={Pencil}
          hint="Adds it to the job as a row, to edit and send again"
          isDisabled={!message}
          onPress={() => void openInComposer(stream, seq)}
        >
          Open in Composer
        </Button>
        <Button
          look="quiet"
          icon={X}
          hint="Back to the selected row's message"
          onPress={closeStoredMessage}
        />
        <MaximiseButton pane="message" />
      </div>
      {found && 'code' in found && (
        <Empty icon={Mail} title="No message">
          {found.message}
        </Empty>
      )}
      {message && (
        <div className="scrolls" tabIndex={0}>
          <p className="stored-at soft selectable">Stored {message.time}</p>
          <FixedMessage message={message} decoded={message.decoded} />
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
