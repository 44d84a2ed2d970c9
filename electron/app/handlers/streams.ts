import { clipboard } from 'electron';
import { z } from 'zod';
import type { Requests } from '../../../shared/ipc/channels';
import { readableText } from '../../../shared/message/payload-text';
import { FailureError } from '../../../shared/run/failure';
import type { BindingSummary, Landing } from '../../../shared/streams/binding';
import { consumerAnswers } from '../../../shared/streams/stream';
import type { Verification } from '../../../shared/streams/verification';
import { shortened } from '../../../shared/text/shortened';
import {
  mostAddedMessages,
  type MessagePage,
  type MessageQuery,
  type StreamsView,
} from '../../../shared/view/streams';
import { sandboxTarget } from '../../../shared/view/target';
import { analysed } from '../open-jobs/analysis';
import type { OpenJob } from '../open-jobs/open-job';
import { storedRowEdits } from '../open-jobs/stored-rows';
import { engineThread } from '../threads/engine';
import { nothing, type Handlers } from './serve';
import { destination, ensureConnecting, serverOf, sandboxDestination } from '../open-jobs/target';
import { index, ordinal } from './shapes';

const listedAtOnce = 200;
const listedCharacters = 200;

async function checkBindings(job: OpenJob): Promise<BindingSummary | undefined> {
  await Promise.all([analysed(job), ensureConnecting(job)]);
  const found = await destination(job);
  // A run must keep the streams that it began with.
  const leftAlone = found.kind === 'sandbox' &&
    job.work.isBusy && { kind: 'server' as const, target: found.target };
  return job.engine.checkBindings(job.input(), leftAlone || found, found.kind === 'sandbox');
}

async function listStreams(job: OpenJob): Promise<StreamsView> {
  const { engine } = job;
  if (job.target.chosen !== sandboxTarget) return engine.watchedStreams();
  const [{ runnable, outline }, { target }] = await Promise.all([analysed(job), sandboxDestination(job)]);
  const isLeftAlone = !runnable || !outline || job.work.isBusy;
  const view = await (isLeftAlone
    ? engine.watchedStreams()
    : engine.sandboxStreams(target, outline.bench.streams));
  return { ...view, nodesDown: (await job.sandbox.running()).nodesDown };
}

async function landingOf(job: OpenJob, subject: string): Promise<Landing | undefined> {
  const { chosen, health } = job.target;
  // Typing must not be what first reaches a server.
  if (health.state !== 'connected') return undefined;
  if (chosen === sandboxTarget) await listStreams(job);
  return engineThread().landingAt(await serverOf(job, chosen), subject);
}

async function listMessages({ engine, analyser }: OpenJob, query: MessageQuery): Promise<MessagePage> {
  const { messages, isAtEnd } = await engine.readPage(query, listedAtOnce);
  const decoded = await analyser.decodePayloads(messages);
  const listed = messages.map(({ seq, time, subject, id, data }, at) => {
    const text = decoded[at]?.json ?? readableText(data);
    return { seq, time, subject, id, size: data.length, text: text && shortened(text, listedCharacters) };
  });
  return { messages: listed, isAtEnd };
}

async function storedMessage(
  { engine, analyser }: OpenJob,
  { stream, seq }: { stream: string; seq: number },
): Promise<ReturnType<Requests['storedMessage']>> {
  const { messages } = await engine.readPage({ stream, from: { seq } }, 1);
  const message = messages.find((each) => each.seq === seq);
  return message && { ...message, decoded: (await analyser.decodePayloads([message]))[0] };
}

/** A run from the history is read back from its own target, whichever is chosen. */
async function verifyRun(job: OpenJob): Promise<Verification> {
  const { run } = job.states;
  if (!run?.past) return job.engine.verifyRun();
  return job.engine.verifyPastRun(job.input(), await destination(job, run.target.id));
}

/** The token goes into the environment, not an argument list, and to the clipboard without passing the renderer. */
async function copySandboxCommand({ sandbox }: OpenJob): Promise<void> {
  const url = (await sandbox.running()).loginUrl;
  const setting = process.platform === 'win32' ? `$env:NATS_URL='${url}'` : `export NATS_URL=${url}`;
  await clipboard.writeText(`${setting}; nats stream ls`);
}

function onSandboxOnly({ target, engine }: OpenJob): OpenJob['engine'] {
  if (target.chosen === sandboxTarget) return engine;
  throw new FailureError({
    code: 'bad-request',
    message: 'A consumer can be worked by hand only on the sandbox.',
  });
}

const messageQuery = z.object({
  stream: z.string(),
  from: z.object({ seq: ordinal }).or(z.object({ time: z.number() })),
  filter: z.string().max(4000).optional(),
});

export const streamHandlers = {
  checkBindings: [nothing, checkBindings],
  bindingPage: [
    z.object({ offset: index, limit: index.max(1000) }),
    ({ engine }, { offset, limit }) => engine.bindingPage(offset, limit),
  ],
  explainSubject: [
    z.object({ index }).or(z.object({ typed: z.string().max(4000) })),
    ({ engine }, query) => engine.explainSubject(query),
  ],
  landingOf: [z.string().max(4000), landingOf],
  listStreams: [nothing, listStreams],
  streamsOfTarget: [
    z.string(),
    async (job, id) => engineThread().streamsAt(await serverOf(job, id)),
    'verbatim',
  ],
  listConsumers: [z.string(), ({ engine }, stream) => engine.consumersOf(stream)],
  fetchMessages: [
    z.object({ stream: z.string(), consumer: z.string(), most: ordinal.max(100) }),
    (job, { stream, consumer, most }) => onSandboxOnly(job).fetchMessages(stream, consumer, most),
  ],
  answerMessage: [
    z.object({
      stream: z.string(),
      ackSubject: z.string().regex(/^\$JS\.ACK\.\S+$/),
      answer: z.enum(consumerAnswers),
    }),
    (job, { stream, ackSubject, answer }) => onSandboxOnly(job).answerMessage(stream, ackSubject, answer),
  ],
  listMessages: [messageQuery, listMessages],
  storedMessage: [z.object({ stream: z.string(), seq: ordinal }), storedMessage],
  storedRowEdits: [
    z.object({
      query: messageQuery,
      limit: ordinal.max(mostAddedMessages),
      source: z.string(),
      sink: z.string(),
    }),
    storedRowEdits,
    'verbatim',
  ],
  purgeSandboxStream: [
    z.string(),
    async ({ sandbox }, name) => engineThread().purgeStream((await sandbox.running()).target, name),
  ],
  killNode: [
    z.string(),
    async (job, name) => job.engine.killSandboxNode((await job.sandbox.running()).nodes, name),
  ],
  bringNodesBack: [nothing, ({ sandbox }) => sandbox.bringNodesBack()],
  routeMap: [nothing, ({ engine }) => engine.routeMap()],
  routeState: [z.string().optional(), ({ engine }, subject) => engine.routeState(subject)],
  copySandboxCommand: [nothing, copySandboxCommand],
  verifyRun: [nothing, verifyRun],
  stopVerifying: [nothing, ({ engine }) => engine.stopVerifying()],
} satisfies Partial<Handlers>;
