import type { Message } from '../../../shared/message/message';
import type { Failure } from '../../../shared/run/failure';
import { mappedSubject } from '../../../shared/streams/route';
import { sizeOf } from '../nats/frame';
import type { Refused } from '../nats/reply';
import type { Route } from '../nats/trace';

type Explanation = readonly [code: string, cause: string, next: string];

const expectation = (code: string, header: string): Explanation => [
  code,
  `its Nats-Expected-${header} header does not hold`,
  'Correct that header in the row, or remove it.',
];

const unavailable: Explanation = [
  'stream-unavailable',
  'it cannot take messages just now',
  'Check the health of the cluster. With bench.retries a run waits for it.',
];

const outOfSpace: Explanation = [
  'storage-full',
  'the server or account has no JetStream storage left',
  'Free some storage, or raise the limit.',
];

/** By JetStream's error number. */
const explanations: Readonly<Record<number, Explanation>> = {
  10002: outOfSpace,
  10008: unavailable,
  10023: outOfSpace,
  10054: [
    'max-msg-size',
    'it is over the max_msg_size of the stream',
    'Send less, or raise max_msg_size. Headers count.',
  ],
  10060: expectation('wrong-stream', 'Stream'),
  10070: expectation('wrong-last-msg-id', 'Last-Msg-Id'),
  10071: expectation('wrong-last-sequence', 'Last-Sequence'),
  10097: ['headers-too-large', 'its headers are over 64 KiB', 'Move the large values into the payload.'],
  10109: [
    'stream-sealed',
    'the stream is sealed',
    'A seal cannot be undone: bind the subject to another stream.',
  ],
  10111: [
    'rollup-denied',
    'its Nats-Rollup header is not allowed',
    'Remove the header, or set allow_rollup_hdrs on the stream.',
  ],
  10118: unavailable,
  10158: unavailable,
  10164: [
    'write-in-flight',
    'an earlier write is still in flight, so its Nats-Expected header could not be checked',
    'Set bench.window to 1, or give rows of one subject the same order_by key. With bench.retries a run tries again.',
  ],
};

function explain({ errCode, status, description }: Refused, message: Message): Explanation {
  if (status === 429)
    return ['server-busy', 'the server stayed too busy', 'Lower bench.window or set bench.rate.'];
  if (errCode === 10077 && /maximum|too? large/.test(description)) {
    return [
      'stream-full',
      'the stream is full and discards new messages',
      'Raise its limits, remove messages, or set its discard policy to old.',
    ];
  }
  if (errCode === 10077 && /closed/.test(description)) return unavailable;
  const explanation = explanations[errCode];
  if (explanation?.[0] === 'wrong-last-sequence') {
    const has = (header: string): boolean =>
      message.headers.some(([key]) => key === `Nats-Expected-${header}`);
    // The server gives both headers one error.
    if (has('Last-Subject-Sequence')) {
      return has('Last-Sequence')
        ? expectation('wrong-last-sequence', 'Last-Sequence or Nats-Expected-Last-Subject-Sequence')
        : expectation('wrong-last-subject-sequence', 'Last-Subject-Sequence');
    }
  }
  return (
    explanation ?? [
      'refused',
      `of JetStream error ${errCode}`,
      "Compare the row's headers with the stream's settings.",
    ]
  );
}

/** Puts a stream's refusal into words. */
export function refusalFailure(reply: Refused, message: Message): Failure {
  const [code, cause, next] = explain(reply, message);
  const stream = reply.stream ? `Stream ${reply.stream}` : 'JetStream';
  const size = code === 'max-msg-size' ? ` of ${sizeOf(message)} bytes` : '';
  return {
    code,
    message: `${stream} refused the message${size} for "${message.subject}" because ${cause} (${reply.description}).`,
    next,
  };
}

export function maxPayloadFailure(message: Message, limit: number): Failure {
  return {
    code: 'max-payload',
    message: `The message for "${message.subject}" is ${sizeOf(message)} bytes with its headers, over the server's max_payload of ${limit}.`,
    next: 'Send less, or raise max_payload on the server.',
  };
}

export function deniedFailure(subject: string, route?: Route): Failure {
  const mapped = mappedSubject(subject, route?.steps);
  const mapping = mapped === subject ? '' : `, which the server maps to "${mapped}"`;
  return {
    code: 'publish-denied',
    message: `This user may not publish to "${subject}"${mapping}.`,
    next: "Add the subject to the user's publish permissions, or log in as another user.",
  };
}
