import type { StreamToCopy } from '../../../../shared/edit/stream-declaration';
import type { SandboxStream } from '../../../../shared/job/bench';
import { FailureError, failureOf } from '../../../../shared/run/failure';
import type { Target } from '../../../../shared/run/target';
import {
  automaticDescription,
  type Consumer,
  type StoredMessage,
  consumerAnswers,
  type Stream,
} from '../../../../shared/streams/stream';
import type { MessagePage, MessageQuery, StreamsView } from '../../../../shared/view/streams';
import { connect } from '../../../engine/nats/connection';
import { clearSandbox, provisionStreams } from '../../../engine/streams/sandbox-streams';
import { findStream, listConsumers, listStreams } from '../../../engine/streams/list';
import { readStream } from '../../../engine/streams/read';
import { silence } from '../../../engine/streams/visible-streams';
import { fetchMessages, answerMessage } from '../../../engine/streams/work-consumer';
import { targetAt, watchedConnection, type Server } from './health';
import type { JobInEngine } from './job-in-engine';

const mostPageBytes = 8 * 2 ** 20;

/** A run and a check give the sandbox its streams themselves. */
export function noteProviding(open: JobInEngine, declared: readonly SandboxStream[]): void {
  if (JSON.stringify(declared) !== open.providedStreams) open.providedStreams = undefined;
}

async function watchedStreams(open: JobInEngine): Promise<StreamsView> {
  const [streams, silent]: [Stream[], string[]] = [[], []];
  for (const connection of [watchedConnection(open), ...open.otherAccounts]) {
    const listed = await listStreams(connection).catch((error: unknown) => {
      if (open.otherAccounts.length === 0 || failureOf(error).code !== 'jetstream-disabled') throw error;
      return { streams: [], silent: [] };
    });
    for (const stream of listed.streams) {
      streams.push(stream);
      open.streamHolders.set(stream.name, connection);
    }
    silent.push(...listed.silent);
  }
  return { streams, failure: silent.length > 0 ? silence(silent) : undefined };
}

/** The sandbox's streams, once they are those that the job declares. */
async function sandboxStreams(
  open: JobInEngine,
  sandbox: Target,
  declared: readonly SandboxStream[],
): Promise<StreamsView> {
  const before = await watchedStreams(open);
  const held = new Set(before.streams.map(({ name }) => name));
  // A stream that is electing a leader does not answer, and must not be made anew.
  if (before.failure) return before;
  const wanted = JSON.stringify(declared);
  if (wanted === open.providedStreams && declared.every(({ name }) => held.has(name))) return before;
  // With none declared it is a run that makes a stream, and that one stays.
  if (
    declared.length === 0 &&
    before.streams.some(({ config }) => config.description === automaticDescription)
  )
    return before;
  const change = declared.length > 0 ? provisionStreams(sandbox, declared, []) : clearSandbox(sandbox);
  const failure = await change.then(() => undefined, failureOf);
  open.providedStreams = failure ? undefined : wanted;
  return { ...(await watchedStreams(open)), failure };
}

export async function streamsAt(server: Server): Promise<StreamToCopy[]> {
  const target = targetAt(server);
  if (!target) throw new FailureError({ code: 'invalid-job', message: 'The job has no sink with a url.' });
  const connection = await connect(target);
  try {
    const copied: StreamToCopy[] = [];
    for (const stream of (await listStreams(connection)).streams) {
      // A user who may list streams but not consumers still gets the streams.
      const consumers = await listConsumers(connection, stream).catch((error: unknown) => {
        if (failureOf(error).code !== 'api-denied') throw error;
        return undefined;
      });
      copied.push({ ...stream, consumers });
    }
    return copied;
  } finally {
    await connection.close();
  }
}

async function consumersOf(open: JobInEngine, stream: string): Promise<Consumer[]> {
  const connection = watchedConnection(open, stream);
  return listConsumers(connection, await findStream(connection, stream));
}

/** Up to `limit` messages, and fewer where they are large. */
async function readPage(
  open: JobInEngine,
  query: MessageQuery,
  limit: number,
): Promise<MessagePage<StoredMessage>> {
  const messages: StoredMessage[] = [];
  let bytes = 0;
  for await (const batch of readStream(watchedConnection(open, query.stream), query)) {
    for (const message of batch) {
      // A copy, since a view would take its whole buffer across.
      messages.push({ ...message, data: new Uint8Array(message.data) });
      bytes += message.data.length;
      if (messages.length === limit || bytes > mostPageBytes) return { messages, isAtEnd: false };
    }
  }
  return { messages, isAtEnd: true };
}

export const streamFunctions = {
  watchedStreams,
  sandboxStreams,
  consumersOf,
  readPage,
  fetchMessages: (open: JobInEngine, stream: string, consumer: string, most: number) =>
    fetchMessages(watchedConnection(open, stream), stream, consumer, most),
  answerMessage: (
    open: JobInEngine,
    stream: string,
    ackSubject: string,
    answer: (typeof consumerAnswers)[number],
  ) => answerMessage(watchedConnection(open, stream), ackSubject, answer),
};
