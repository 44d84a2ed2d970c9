import { Braces, Lock } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { parseBytes, printBytes } from '../../shared/grid/bytes-text';
import { headerLines, headersOfLines } from '../../shared/grid/composed-parts';
import { idHeader } from '../../shared/message/headers';
import { indentedJson } from '../../shared/message/payload-text';
import { sentHeaders } from '../../shared/message/wire';
import { FailureError } from '../../shared/run/failure';
import { fromUtf8 } from '../../shared/schema/java-text';
import type { Composition, PartOrigin, WrittenParts } from '../../shared/view/composer';
import type { MessagePreview } from '../../shared/view/job';
import { goToText } from '../editor/editor';
import { useMainState } from '../ipc/state';
import { changeLayout, showJobPane } from '../navigation/panes';
import { Button } from '../ui/Button';
import { Checkbox } from '../ui/Checkbox';
import { none } from './FixedMessage';
import { MessageBody, usePayloadView, type PayloadView } from './MessageBody';
import { PartField } from './PartField';
import { PayloadEditor } from './PayloadEditor';
import { SubjectField } from './SubjectField';
import { formatPayload } from './payload-editor';
import { newIdEachTime } from './sending';

interface Props {
  readonly composition: Composition;
  readonly preview: MessagePreview;
  readonly onChange: (parts: Partial<WrittenParts>) => Promise<void>;
}

/** A longer payload would make each keystroke slow. Its cell can still be edited. */
const mostEditedBytes = 256 * 1024;

function OriginLink({ origin }: { origin: PartOrigin }): ReactNode {
  if (origin.kind !== 'read-only') return undefined;
  const { reason, leadsTo } = origin;
  const follow = (): void => (typeof leadsTo === 'string' ? showJobPane(leadsTo) : goToText(leadsTo));
  return (
    <span className="part-origin">
      <Button look="link" icon={Lock} onPress={follow}>
        {reason}
      </Button>
    </span>
  );
}

function Fixed({ origin, text }: { origin: PartOrigin; text: string }): ReactElement {
  return (
    <p className="part-fixed">
      <span className="mono selectable">{text || none}</span> <OriginLink origin={origin} />
    </p>
  );
}

function bytesOfTyping(text: string, form: 'json' | 'text' | 'hex'): Uint8Array {
  const bytes = parseBytes(text, form === 'hex' ? form : 'text');
  if (bytes) return bytes;
  throw new FailureError({
    code: 'typing-refused',
    message: 'Write each byte as two hex digits, such as 0a ff.',
  });
}

/** The text that a view edits. It is undefined for a view that shows bytes which the row does not hold as they are. */
function editedText(
  { parts: { data }, origins }: Composition,
  view: PayloadView,
  isEncoded: boolean,
): string | undefined {
  if (origins.data.kind === 'read-only' || view === 'wire' || data.length > mostEditedBytes) return undefined;
  if (origins.data.kind === 'row') return view === 'json' ? indentedJson(fromUtf8(data)) : undefined;
  if (view === 'hex') return isEncoded ? undefined : printBytes(data, view);
  return printBytes(data, 'text');
}

function Payload({ composition, preview: { message, decoded }, onChange }: Props): ReactElement {
  const { parts, origins } = composition;
  const format = useMainState(({ job }) => job?.outline?.bench.payload?.format);
  const view = usePayloadView(parts.data, format !== undefined);
  const text = editedText(composition, view, format !== undefined);
  const form = view === 'wire' ? 'text' : view;
  const tools = (
    <>
      <OriginLink origin={origins.data} />
      {text !== undefined && form === 'json' && origins.data.kind === 'column' && (
        <Button look="quiet" icon={Braces} hint="Format the JSON" onPress={formatPayload} />
      )}
    </>
  );
  return (
    <MessageBody message={message} decoded={decoded} view={view} tools={tools}>
      {text !== undefined && (
        <PayloadEditor
          key={form === 'hex' ? form : 'text'}
          form={form}
          value={text}
          onCommit={(typed) => onChange({ data: bytesOfTyping(typed, form) })}
        />
      )}
    </MessageBody>
  );
}

/** The selected row's message, with each part edited where it is shown. */
export function Composer(props: Props): ReactElement {
  const {
    composition: { parts, origins },
    preview: { message },
    onChange,
  } = props;
  const isNewId = useMainState(newIdEachTime);
  const own = new Set(parts.headers.map(([key]) => key));
  const added = message?.headers.filter(([key]) => !own.has(key)) ?? [];
  const sentId = message && sentHeaders(message).find(([key]) => key === idHeader)?.[1];
  return (
    <div className="composer">
      <dl className="message-parts">
        <dt>Subject</dt>
        <dd>
          {origins.subject.kind === 'read-only' ? (
            <Fixed origin={origins.subject} text={message?.subject ?? parts.subject} />
          ) : (
            <SubjectField
              value={parts.subject}
              onCommit={(subject) => onChange({ subject: subject.trim() })}
            />
          )}
          {origins.subject.kind === 'column' && message && parts.subject.trim() === '' && (
            <p className="soft">
              It falls back on <span className="mono selectable">{message.subject}</span>
            </p>
          )}
        </dd>
        <dt>Id</dt>
        <dd className="part-id">
          <div>
            {origins.id.kind === 'read-only' ? (
              <Fixed origin={origins.id} text={sentId ?? parts.id} />
            ) : (
              <PartField label="Id" placeholder="none" value={parts.id} onCommit={(id) => onChange({ id })} />
            )}
          </div>
          {(origins.id.kind !== 'read-only' || sentId) && (
            <span title="Send adds a suffix to the id, so that no stream drops the message as a duplicate.">
              <Checkbox
                isSelected={isNewId}
                onChange={(isOn) => changeLayout(() => ({ newIdEachTime: isOn }))}
              >
                New id each time
              </Checkbox>
            </span>
          )}
        </dd>
        <dt>Headers</dt>
        <dd>
          {origins.headers.kind === 'read-only' ? (
            <Fixed origin={origins.headers} text={headerLines(message?.headers ?? parts.headers)} />
          ) : (
            <>
              <PartField
                hasLines
                label="Headers"
                placeholder="Name: value"
                value={headerLines(parts.headers)}
                onCommit={(lines) => onChange({ headers: headersOfLines(lines) })}
              />
              {added.length > 0 && <p className="part-added mono soft selectable">{headerLines(added)}</p>}
            </>
          )}
        </dd>
      </dl>
      <Payload {...props} />
    </div>
  );
}
