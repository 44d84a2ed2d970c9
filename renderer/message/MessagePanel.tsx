import './message.css';
import { Mail } from 'lucide-react';
import { useCallback, type ReactElement } from 'react';
import { main } from '../bridge/requests';
import { useRequest } from '../bridge/use-request';
import { AckExplanation } from '../acks/AckExplanation';
import { useSelection } from '../job/selection';
import { counted, figure } from '../ui/figures';
import { Callout, Empty } from '../ui/status';

export function MessagePanel(): ReactElement {
  const { sinkRow } = useSelection();
  const preview = useRequest(useCallback(() => sinkRow && main.previewMessage(sinkRow), [sinkRow]));
  const message = preview?.message;
  return (
    <section className="pane" aria-label="Message">
      <div className="bar tab-strip">
        <h2 className="pane-title">{sinkRow ? `Message, row ${figure(sinkRow.row)}` : 'Message'}</h2>
        <span className="spacer" />
        {message && <span className="soft">{counted(message.data.length, 'byte')}</span>}
      </div>
      {!preview && (
        <Empty icon={Mail} title="No message">
          Select a row to see what its sink would send.
        </Empty>
      )}
      {preview && (
        <div className="scrolls" tabIndex={0}>
          {preview.failure ? (
            <Callout tone="bad" next={preview.failure.next}>
              {preview.failure.message}
            </Callout>
          ) : (
            <AckExplanation />
          )}
          {message && (
            <dl className="message-parts">
              <dt>Subject</dt>
              <dd className="mono selectable">{message.subject}</dd>
              <dt>Id</dt>
              <dd className="mono selectable">{message.id ?? <span className="soft">none</span>}</dd>
              <dt>Headers</dt>
              <dd className="mono selectable">
                {message.headers.map(([key, value]) => `${key}: ${value}`).join('\n')}
              </dd>
              <dt>Payload</dt>
              <dd className="mono selectable">{new TextDecoder().decode(message.data)}</dd>
            </dl>
          )}
        </div>
      )}
    </section>
  );
}
