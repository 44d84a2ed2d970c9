import { setImmediate, setTimeout } from 'node:timers/promises';
import type { SandboxStream } from '../../../shared/job/bench';
import { FailureError, failureOf } from '../../../shared/run/failure';
import { type Target, readersOf } from '../../../shared/run/target';
import { automaticDescription } from '../../../shared/streams/stream';
import { coveringPatterns, tooManyPatterns, type SubjectBatches } from './covering-patterns';
import type { Feed } from '../sources/feed';
import { ApiRefusal } from '../nats/api-failure';
import { connect, type Connection } from '../nats/connection';
import { listStreams } from './list';
import { holdConsumers } from './sandbox-consumers';
import { judged } from './sandbox-refusal';

type StreamConfig = SandboxStream['config'];

type Made = { config: object };

const notReadyCodes = [10005, 10008];
const automaticName = 'SANDBOX';
/** A bucket with this description outlasts the changes to the automatic stream. */
export const automaticBucketDescription = 'auto-created bucket';
const hourInNanoseconds = 3.6e12;
/** A stream with thousands of subjects takes the server a while. */
const changeTimeoutMs = 120_000;

/** The subjects that the feeds would publish to, each at least once. */
export async function* subjectsOf(feeds: readonly Feed[], signal?: AbortSignal): AsyncIterable<string[]> {
  for (const feed of feeds) {
    try {
      for await (const batch of feed.batches(signal)) {
        if (signal?.aborted) return;
        yield batch.flatMap(({ message }) => message?.subject ?? []);
        await setImmediate();
      }
    } catch (error) {
      // The run meets the same fault at the same row, and reports it there.
      if (!(error instanceof FailureError)) throw error;
    }
  }
}

function completed({ name, config }: SandboxStream): StreamConfig {
  return {
    // An hour, so that a demonstration of duplicates does not depend on timing.
    duplicate_window: Math.min(hourInNanoseconds, Number(config.max_age) || Infinity),
    allow_direct: true,
    ...config,
    // Sealing sets these, and an update may not take them back.
    ...(config.sealed === true && { deny_delete: true, deny_purge: true }),
    name,
  };
}

/** A cluster that has just started refuses a stream until it has heard from all its nodes. */
async function change(
  connection: Connection,
  verb: 'CREATE' | 'UPDATE',
  config: StreamConfig,
): Promise<Made> {
  for (let tries = 1; ; tries++) {
    try {
      return await connection.api(`STREAM.${verb}.${String(config.name)}`, config, changeTimeoutMs);
    } catch (error) {
      if (!(error instanceof ApiRefusal && notReadyCodes.includes(error.errCode)) || tries === 50)
        throw error;
      await setTimeout(100);
    }
  }
}

async function create(connection: Connection, config: StreamConfig): Promise<Made> {
  // A stream cannot be born sealed.
  const made = await change(connection, 'CREATE', { ...config, sealed: undefined });
  return config.sealed ? change(connection, 'UPDATE', config) : made;
}

async function update(connection: Connection, config: StreamConfig): Promise<Made> {
  try {
    return await change(connection, 'UPDATE', config);
  } catch (error) {
    const needsNewStream = /update can ?not|can ?not be (updated|disabled|changed)/;
    if (!(error instanceof ApiRefusal && needsNewStream.test(error.message))) throw error;
    await connection.api(`STREAM.DELETE.${String(config.name)}`);
    return create(connection, config);
  }
}

async function configsOn(connection: Connection): Promise<Map<string, StreamConfig>> {
  const { streams } = await listStreams(connection);
  return new Map(streams.map(({ name, config }) => [name, config]));
}

async function holdOnly(connection: Connection, wanted: readonly SandboxStream[]): Promise<void> {
  const existing = await configsOn(connection);
  const configs = new Map(wanted.map((stream) => [stream.name, completed(stream)]));
  for (const [name, config] of existing) {
    if (wanted.length > 0 && config.description === automaticBucketDescription) continue;
    const subjects = configs.get(name)?.subjects as string[] | undefined;
    const keeps = new Set(subjects ?? [name]);
    if (!configs.has(name)) await connection.api(`STREAM.DELETE.${name}`);
    else if ((config.subjects as string[] | undefined)?.some((subject) => !keeps.has(subject))) {
      // It lets go of its subjects first, in case another stream is to take them.
      await change(connection, 'UPDATE', { ...config, subjects: [`_SINKBENCH.${name}`] });
    }
  }
  for (const stream of wanted) {
    const make = existing.has(stream.name) ? update : create;
    await judged(connection, `the stream ${stream.name}`, stream.config, () =>
      make(connection, completed(stream)),
    );
    if (stream.consumers || existing.has(stream.name)) await holdConsumers(connection, stream);
  }
}

async function holdAutomatic(connection: Connection, subjects: SubjectBatches): Promise<void> {
  const before = (await configsOn(connection)).get(automaticName);
  const earlier = before?.description === automaticDescription ? (before.subjects as string[]) : [];
  for (const patterns of await coveringPatterns(subjects, earlier)) {
    try {
      const config = { subjects: patterns, description: automaticDescription };
      return await holdOnly(connection, [{ name: automaticName, config }]);
    } catch (error) {
      // A newer server refuses folded patterns, and then gets the long list.
      if (!patterns.some((pattern) => pattern.startsWith('*.'))) throw error;
    }
  }
  throw tooManyPatterns();
}

let lastChange: Promise<unknown> = Promise.resolve();

/**
 * Does some work in each account that can hold streams, the publisher's first. One change is made at a time, since in the
 * window a check, a run and the list of streams may all ask at once.
 */
function inTurn(
  sandbox: Target,
  work: (
    connection: Connection,
    isIn: (stream: SandboxStream) => boolean,
    isPublishers: boolean,
  ) => Promise<unknown>,
): Promise<void> {
  const turn = lastChange.then(async () => {
    for (const [at, reader] of readersOf(sandbox).entries()) {
      const connection = await connect(reader);
      const isIn = ({ account }: SandboxStream): boolean =>
        account === undefined ? at === 0 : account === sandbox.readers?.[at]?.account;
      try {
        // An account may publish through imports, and have no JetStream of its own.
        if (!sandbox.readers || (await hasJetStream(connection))) await work(connection, isIn, at === 0);
      } finally {
        await connection.close();
      }
    }
  });
  lastChange = turn.catch(() => undefined);
  return turn;
}

function hasJetStream(connection: Connection): Promise<boolean> {
  return connection.api('INFO').then(
    () => true,
    (error: unknown) => (failureOf(error).code === 'jetstream-disabled' ? false : Promise.reject(error)),
  );
}

/**
 * Makes the sandbox hold the declared streams and no others, or with none declared one that covers `subjects`, which
 * are read only then. A stream that stays keeps its messages, unless the server cannot make the change in place.
 * Never give it any target but the sandbox's.
 */
export async function provisionStreams(
  sandbox: Target,
  declared: readonly SandboxStream[],
  subjects: SubjectBatches,
): Promise<void> {
  const homeless = new Set(declared);
  await inTurn(sandbox, (connection, isIn, isPublishers) => {
    const own = declared.filter(isIn);
    for (const stream of own) homeless.delete(stream);
    return declared.length === 0 && isPublishers
      ? holdAutomatic(connection, subjects)
      : holdOnly(connection, own);
  });
  for (const { name, account = sandbox.readers?.[0]?.account } of homeless)
    throw new FailureError({
      code: 'bad-sandbox-stream',
      message: `The sandbox cannot make the stream ${name}: the account ${account} has no JetStream.`,
      next: 'Enable it in sandbox.config, or give the stream another account.',
    });
}

/** A live feed cannot be read ahead, so the sandbox's automatic stream grows to cover each batch before it is sent. */
export function coveredAsItGoes(feed: Feed): Feed {
  // A pattern covers all subjects with the same first token.
  const covered = new Set<string>();
  return {
    sink: feed.sink,
    target: feed.target,
    live: true,
    onSettled: feed.onSettled?.bind(feed),
    async *batches(signal) {
      for await (const batch of feed.batches(signal)) {
        const subjects = batch.flatMap(({ message }) => message?.subject ?? []);
        const before = covered.size;
        for (const subject of subjects) covered.add(/^[^.]*\.?/.exec(subject)?.[0] ?? '');
        if (covered.size > before) await provisionStreams(feed.target, [], [subjects]);
        yield batch;
      }
    },
  };
}

/** Deletes every stream, since a purge would leave the ids that a stream remembers. */
export function clearSandbox(sandbox: Target): Promise<void> {
  return inTurn(sandbox, (connection) => holdOnly(connection, []));
}

export function purgeStream(sandbox: Target, name: string): Promise<void> {
  return inTurn(
    sandbox,
    async (connection) => (await configsOn(connection)).has(name) && connection.api(`STREAM.PURGE.${name}`),
  );
}
