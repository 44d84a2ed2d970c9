import { clipboard } from 'electron';
import { z } from 'zod';
import { readableText } from '../../../shared/message/payload-text';
import type { BindingSummary } from '../../../shared/streams/binding';
import type { Verification } from '../../../shared/streams/verification';
import {
  mostAddedMessages,
  type MessagePage,
  type MessageQuery,
  type StreamsView,
} from '../../../shared/view/streams';
import { sandboxTarget } from '../../../shared/view/target';
import { analysed, jobInput, jobThread } from '../open-jobs/analysis';
import { engineThread } from '../threads/engine';
import { isBusy, runOnShow } from '../open-jobs/runs';
import { theSandbox } from '../open-jobs/sandbox';
import { nothing, type Handlers } from './serve';
import { chosenTarget, destination, ensureConnecting, serverOf } from '../open-jobs/target';
import { index, ordinal } from './shapes';

const listedAtOnce = 200;
const listedCharacters = 200;

async function withoutSecrets<Data>(data: Promise<Data>): Promise<Data> {
  return (await jobThread().hideSecrets(await data)) as Data;
}

async function checkBindings(): Promise<BindingSummary | undefined> {
  await ensureConnecting();
  const found = await destination();
  // A run must keep the streams that it began with.
  const leftAlone = found.kind === 'sandbox' && isBusy() && { kind: 'server' as const, target: found.target };
  return withoutSecrets(
    engineThread().checkBindings(jobInput(), leftAlone || found, found.kind === 'sandbox'),
  );
}

async function listStreams(): Promise<StreamsView> {
  if (chosenTarget().id !== sandboxTarget) return engineThread().watchedStreams();
  const [{ runnable, outline }, { target }] = await Promise.all([analysed(), theSandbox()]);
  if (!runnable || !outline || isBusy()) return engineThread().watchedStreams();
  return engineThread().sandboxStreams(target, outline.bench.streams);
}

async function listMessages(query: MessageQuery): Promise<MessagePage> {
  const { messages, isAtEnd } = await withoutSecrets(engineThread().readPage(query, listedAtOnce));
  const listed = messages.map(({ seq, time, subject, id, data }) => {
    return {
      seq,
      time,
      subject,
      id,
      size: data.length,
      text: readableText(data)?.slice(0, listedCharacters),
    };
  });
  return { messages: listed, isAtEnd };
}

/** A run from the history is read back from its own target, whichever is chosen. */
async function verifyRun(): Promise<Verification> {
  const run = runOnShow();
  if (!run?.past) return engineThread().verifyRun();
  return engineThread().verifyPastRun(jobInput(), await destination(run.target.id));
}

/** The token goes into the environment, not an argument list, and to the clipboard without passing the renderer. */
async function copySandboxCommand(): Promise<void> {
  const { tcpUrl, target } = await theSandbox();
  const url = tcpUrl.replace('//', `//${target.token}@`);
  const setting = process.platform === 'win32' ? `$env:NATS_URL='${url}'` : `export NATS_URL=${url}`;
  await clipboard.writeText(`${setting}; nats stream ls`);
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
    ({ offset, limit }) => withoutSecrets(engineThread().bindingPage(offset, limit)),
  ],
  explainSubject: [
    z.object({ index }).or(z.object({ typed: z.string().max(4000) })),
    (query) => withoutSecrets(engineThread().explainSubject(query)),
  ],
  listStreams: [nothing, listStreams],
  streamsOfTarget: [z.string(), async (id) => engineThread().streamsAt(await serverOf(id))],
  listConsumers: [z.string(), (stream) => engineThread().consumersOf(stream)],
  listMessages: [messageQuery, listMessages],
  storedMessages: [
    messageQuery.extend({ limit: ordinal.max(mostAddedMessages) }),
    ({ limit, ...query }) => withoutSecrets(engineThread().readPage(query, limit)),
  ],
  purgeSandboxStream: [
    z.string(),
    async (name) => engineThread().purgeStream((await theSandbox()).target, name),
  ],
  copySandboxCommand: [nothing, copySandboxCommand],
  verifyRun: [nothing, () => withoutSecrets(verifyRun())],
  stopVerifying: [nothing, () => engineThread().stopVerifying()],
} satisfies Partial<Handlers>;
