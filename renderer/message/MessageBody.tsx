import { useMemo, type ReactElement, type ReactNode } from 'react';
import { create } from 'zustand';
import type { Message } from '../../shared/message/message';
import type { DecodedPayload } from '../../shared/message/payload-codec';
import { hexDump, indentedJson, readableText } from '../../shared/message/payload-text';
import { frameHead, headerBlock } from '../../shared/message/wire';
import { fromUtf8, utf8 } from '../../shared/schema/java-text';
import { counted, figure } from '../../shared/text/figures';
import { Segmented } from '../ui/Segmented';

const views = [
  { id: 'text', label: 'Text' },
  { id: 'json', label: 'JSON' },
  { id: 'hex', label: 'Hex' },
  { id: 'wire', label: 'Wire' },
] as const;

export type PayloadView = (typeof views)[number]['id'];

/** Until the user chooses a view, each payload gets the one that suits it. */
const useChosenView = create<{ view?: PayloadView }>(() => ({}));

/** More than this would make moving from row to row slow. */
const mostShown = 32 * 1024;

function wireText(message: Message, payload: Uint8Array): string {
  return (
    frameHead(message, '<inbox>') + fromUtf8(payload) + (payload.length === message.data.length ? '\r\n' : '')
  );
}

/** Shows control characters as dimmed escapes. On the wire a line feed counts, so it is shown too. */
function withEscapes(text: string, view: PayloadView): ReactNode[] {
  const controls = view === 'wire' ? /(\p{Cc}+)/u : /([^\P{Cc}\t\n]+)/u;
  const escape = (control: string): string =>
    ({ '\r': '\\r', '\n': '\\n\n', '\t': '\\t' })[control] ??
    `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`;
  return text.split(controls).map((piece, index) =>
    index % 2 === 0 ? (
      piece
    ) : (
      <span key={index} className="message-escape">
        {Array.from(piece, escape).join('')}
      </span>
    ),
  );
}

export function usePayloadView(data: Uint8Array, isJson: boolean): PayloadView {
  const chosen = useChosenView((state) => state.view);
  const suited = useMemo(() => {
    const text = isJson ? '{' : readableText(data);
    return text === undefined ? 'hex' : /^\s*[[{]/.test(text) ? 'json' : 'text';
  }, [data, isJson]);
  return chosen ?? suited;
}

function show(
  message: Message,
  view: PayloadView,
  decoded: string | undefined,
): { text: string; note?: string } {
  const { data } = message;
  const readable = readableText(data);
  const json = view === 'json' ? indentedJson(decoded ?? readable ?? '') : undefined;
  if (json)
    return {
      text: json.slice(0, mostShown),
      note: json.length > mostShown ? 'Only the start is shown.' : undefined,
    };
  const start = data.subarray(0, mostShown);
  const cut = data.length > mostShown ? `Only the first ${counted(mostShown, 'byte')} are shown.` : undefined;
  if (view === 'wire') return { text: wireText(message, start), note: cut };
  if (data.length === 0) return { text: '', note: 'The payload is empty.' };
  if (view === 'hex') return { text: hexDump(start), note: cut };
  const misfit =
    view === 'json'
      ? 'This payload is not JSON.'
      : readable === undefined && 'This payload is not plain text. Hex shows its bytes.';
  return { text: fromUtf8(start), note: [misfit, cut].filter(Boolean).join(' ') };
}

function PayloadText({ message, decoded, view }: Props & { message: Message }): ReactElement {
  const { text, note } = useMemo(() => show(message, view, decoded?.json), [message, view, decoded]);
  return (
    <>
      {(decoded?.reason ?? note) && <p className="soft selectable">{decoded?.reason ?? note}</p>}
      {text && (
        <figure aria-label={view === 'wire' ? 'Wire frame' : 'Payload'}>
          <pre className="mono selectable">{withEscapes(text, view)}</pre>
        </figure>
      )}
    </>
  );
}

interface Props {
  /** Absent while the row has no message. */
  readonly message?: Message;
  readonly decoded?: DecodedPayload;
  readonly view: PayloadView;
  readonly tools?: ReactNode;
  /** An editor, in place of the payload's text. */
  readonly children?: ReactNode;
}

export function MessageBody({ message, decoded, view, tools, children }: Props): ReactElement {
  const headerSize = message ? utf8(headerBlock(message)).length : 0;
  const size =
    message &&
    [
      decoded?.json !== undefined && decoded.name,
      counted(message.data.length, 'byte'),
      headerSize > 0 && `headers ${figure(headerSize)}`,
    ]
      .filter(Boolean)
      .join(', ');
  return (
    <div className="message-body">
      <div className="message-views">
        <Segmented
          label="Show the payload as"
          choices={views}
          value={view}
          onChange={(id) => useChosenView.setState({ view: id })}
        />
        {tools}
        {size && (
          <span className="soft clipped" title={size}>
            {size}
          </span>
        )}
      </div>
      {children || (message && <PayloadText message={message} decoded={decoded} view={view} />)}
    </div>
  );
}
