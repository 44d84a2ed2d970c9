import './message.css';
import { Mail, Terminal } from 'lucide-react';
import type { ReactElement } from 'react';
import { idHeader } from '../../shared/message/headers';
import type { Message } from '../../shared/message/message';
import { sentHeaders } from '../../shared/message/wire';
import { AckExplanation } from '../run/AckExplanation';
import { useSelection } from '../job/selection';
import { Button } from '../ui/Button';
import { figure } from '../../shared/text/figures';
import { Callout, Empty } from '../ui/status';
import { copyPubCommand } from './copy-command';
import { MessageBody } from './MessageBody';
import { usePreview } from './use-preview';

const none = <span className="message-none">none</span>;

export function Envelope({ message }: { message: Message }): ReactElement {
  const sent = sentHeaders(message);
  const id = sent.find(([key]) => key === idHeader)?.[1];
  const others = sent.filter(([key]) => key !== idHeader);
  return (
    <dl className="message-parts">
      <dt>Subject</dt>
      <dd className="mono selectable">{message.subject}</dd>
      <dt>Id</dt>
      <dd className="mono selectable">{id || none}</dd>
      <dt>Headers</dt>
      <dd className="mono selectable">
        {others.length === 0 && none}
        {others.map(([key, value], index) => (
          <div key={index}>
            <span className="soft">{key}:</span> {value}
          </div>
        ))}
      </dd>
    </dl>
  );
}

export function MessagePanel(): ReactElement {
  const { sinkRow } = useSelection();
  const preview = usePreview(sinkRow);
  return (
    <section className="pane" aria-label="Message">
      <div className="bar tab-strip message-head">
        <h2 className="pane-title clipped">{sinkRow ? `Message, row ${figure(sinkRow.row)}` : 'Message'}</h2>
        <span className="spacer" />
        {preview?.message && (
          <Button
            look="quiet"
            folds
            icon={Terminal}
            hint="Copies a shell command that sends this very message"
            onPress={copyPubCommand}
          >
            Copy as nats pub
          </Button>
        )}
      </div>
      {!preview && (
        <Empty icon={Mail} title="No message">
          Select a row that reaches a sink to see what would be sent.
        </Empty>
      )}
      {preview?.failure && (
        <div className="scrolls" tabIndex={0}>
          <Callout tone="bad" next={preview.failure.next}>
            {preview.failure.message}
          </Callout>
        </div>
      )}
      {preview?.message && (
        <div className="scrolls" tabIndex={0}>
          <AckExplanation />
          {preview.diverted && <Callout tone="caution">{preview.diverted.message}</Callout>}
          {preview.hidesSecret && <Callout tone="info">This message holds a secret, shown as stars.</Callout>}
          <Envelope message={preview.message} />
          <MessageBody message={preview.message} />
        </div>
      )}
    </section>
  );
}
