import type { ReactElement } from 'react';
import { idHeader } from '../../shared/message/headers';
import type { Message } from '../../shared/message/message';
import type { DecodedPayload } from '../../shared/message/payload-codec';
import { sentHeaders } from '../../shared/message/wire';
import { MessageBody, usePayloadView } from './MessageBody';

export const none = <span className="message-none">none</span>;

function Envelope({ message }: { message: Message }): ReactElement {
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

/** A message that can only be read, such as a stored one. */
export function FixedMessage({
  message,
  decoded,
}: {
  message: Message;
  decoded?: DecodedPayload;
}): ReactElement {
  const view = usePayloadView(message.data, decoded?.json !== undefined);
  return (
    <div className="composer">
      <Envelope message={message} />
      <MessageBody message={message} decoded={decoded} view={view} />
    </div>
  );
}
