import type { Header, Message, Outgoing } from '../../../shared/message/message';
import type { Failure } from '../../../shared/run/failure';
import { unicodeEscape } from '../../../shared/text/unicode-escape';

const longestValue = 1024;

/** Any text as a legal header value: what is not printable ASCII becomes a `\uXXXX` escape. */
function headerValue(text: string): string {
  return text.slice(0, longestValue).replace(/[^ -~]/g, unicodeEscape);
}

/** The message that takes a failed row to its dead-letter subject, if it has one. */
export function deadLetterOf(
  outgoing: Outgoing,
  failure: Failure,
  runId: string,
  sink: string,
): Message | undefined {
  const { deadLetter, message, row } = outgoing;
  if (!deadLetter) return undefined;
  const tooLarge = failure.code === 'max-payload';
  const facts = {
    'Sinkbench-Error': failure.code,
    'Sinkbench-Reason': failure.message,
    'Sinkbench-Row': String(row),
    'Sinkbench-Sink': sink,
    'Sinkbench-Subject': message ? message.subject : outgoing.intendedSubject,
    'Sinkbench-Msg-Id': message?.id ?? undefined,
    'Sinkbench-Payload': tooLarge ? 'omitted' : undefined,
  };
  const headers = Object.entries(facts).flatMap(([key, value]): Header[] =>
    value === undefined ? [] : [[key, headerValue(value)]],
  );
  // The row's own id would turn its corrected replay into a duplicate, and its Nats- headers may be what was refused.
  if (message && !tooLarge && failure.code !== 'headers-too-large') {
    headers.push(...message.headers.filter(([key]) => !key.startsWith('Nats-')));
  }
  return {
    subject: deadLetter.subject,
    id: headerValue(`dead-letter:${runId}:${sink}:${row}`),
    headers,
    data: (tooLarge ? undefined : (message?.data ?? deadLetter.data)) ?? new Uint8Array(),
  };
}
