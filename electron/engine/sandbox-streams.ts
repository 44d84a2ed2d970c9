import { setImmediate } from 'node:timers/promises';
import type { SandboxStream } from '../../shared/job/bench';
import { FailureError } from '../../shared/run/failure';
import type { Target } from '../../shared/run/target';
import { automaticDescription } from '../../shared/streams/stream';
import type { Feed } from './feed';
import { ApiRefusal } from './nats/api-failure';
import { connect, type Connection } from './nats/connection';
import { listStreams } from './streams/list';

type StreamConfig = SandboxStream['config'];
type SubjectBatches = AsyncIterable<readonly string[]> | Iterable<readonly string[]>;

const automaticName = 'SANDBOX';
const hourInNanoseconds = 3.6e12;
/** A stream's configuration travels in one message. */
const mostPatternBytes = 900_000;
/** The server compares every pattern with every other, which takes a while for thousands. */
const changeTimeoutMs = 120_000;
const subjectsOverlap = 10065;

/**
 * A pattern for the subject and its kin. A plain `>` would take the server's own traffic and the acks too, and
 * current servers refuse it, so there is one pattern for each first token.
 */
function patternFor(subject: string): string {
  const dot = subject.indexOf('.');
  const first = subject.slice(0, dot);
  if (dot < 0 || first === '*') return '*';
  return first === '_INBOX' ? subject : `${first}.>`;
}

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

async function automaticStreams(
  subjects: SubjectBatches,
  existing: ReadonlyMap<string, StreamConfig>,
): Promise<SandboxStream[]> {
  // What it covered before comes first and stays, so that no pattern moves to another stream.
  const earlier = [...existing.values()].filter(({ description }) => description === automaticDescription);
  const patterns = new Set(earlier.flatMap((config) => config.subjects as string[]));
  for await (const batch of subjects) {
    for (const subject of batch) patterns.add(patternFor(subject));
  }
  const groups: string[][] = [];
  let bytes = Infinity;
  for (const pattern of patterns) {
    const size = Buffer.byteLength(JSON.stringify(pattern)) + 1;
    if (bytes + size > mostPatternBytes) {
      groups.push([]);
      bytes = 0;
    }
    groups.at(-1)?.push(pattern);
    bytes += size;
  }
  return groups.map((group, index) => ({
    name: index === 0 ? automaticName : `${automaticName}_${index + 1}`,
    config: { subjects: group, description: automaticDescription },
  }));
}

function completed({ name, config }: SandboxStream): StreamConfig {
  return {
    // An hour, so that a demonstration of duplicates does not depend on timing.
    duplicate_window: Math.min(hourInNanoseconds, Number(config.max_age) || Infinity),
    ...config,
    // Sealing sets these, and an update may not take them back.
    ...(config.sealed === true && { deny_delete: true, deny_purge: true }),
    name,
  };
}

function change(connection: Connection, verb: 'CREATE' | 'UPDATE', config: StreamConfig): Promise<unknown> {
  return connection.api(`STREAM.${verb}.${String(config.name)}`, config, changeTimeoutMs);
}

async function create(connection: Connection, config: StreamConfig): Promise<void> {
  // A stream cannot be born sealed.
  await change(connection, 'CREATE', { ...config, sealed: undefined });
  if (config.sealed) await change(connection, 'UPDATE', config);
}

async function update(connection: Connection, config: StreamConfig): Promise<void> {
  try {
    await change(connection, 'UPDATE', config);
  } catch (error) {
    const needsNewStream = /update can ?not|can ?not be (updated|disabled|changed)/;
    if (!(error instanceof ApiRefusal && needsNewStream.test(error.message))) throw error;
    await connection.api(`STREAM.DELETE.${String(config.name)}`);
    await create(connection, config);
  }
}

function refusalOf(name: string, error: unknown): unknown {
  if (!(error instanceof ApiRefusal)) return error;
  return new FailureError({
    code: 'bad-sandbox-stream',
    message: `The sandbox cannot make the stream ${name}: ${error.message.slice(error.message.indexOf(': ') + 2)}`,
    next:
      error.errCode === subjectsOverlap
        ? 'A subject can belong to one stream only. Narrow the subjects in bench.sandbox.streams.'
        : `Correct ${name} in bench.sandbox.streams.`,
  });
}

async function bringInLine(
  connection: Connection,
  existing: ReadonlyMap<string, StreamConfig>,
  wanted: readonly SandboxStream[],
): Promise<void> {
  const configs = new Map(wanted.map((stream) => [stream.name, completed(stream)]));
  for (const [name, config] of existing) {
    const subjects = configs.get(name)?.subjects as string[] | undefined;
    const keeps = new Set(subjects ?? [name]);
    if (!configs.has(name)) await connection.api(`STREAM.DELETE.${name}`);
    else if ((config.subjects as string[] | undefined)?.some((subject) => !keeps.has(subject))) {
      // It lets go of its subjects first, in case another stream is to take them.
      await change(connection, 'UPDATE', { ...config, subjects: [`_SINKBENCH.${name}`] });
    }
  }
  for (const [name, config] of configs) {
    await (existing.has(name) ? update : create)(connection, config).catch((error: unknown) => {
      throw refusalOf(name, error);
    });
  }
}

async function withStreams(
  sandbox: Target,
  choose: (existing: ReadonlyMap<string, StreamConfig>) => Promise<readonly SandboxStream[]>,
): Promise<void> {
  const connection = await connect(sandbox);
  try {
    const { streams } = await listStreams(connection);
    const existing = new Map(streams.map(({ name, config }) => [name, config]));
    await bringInLine(connection, existing, await choose(existing));
  } finally {
    await connection.close();
  }
}

/**
 * Makes the sandbox hold the declared streams and no others, or with none declared one that covers `subjects`, which
 * are read only then. A stream that stays keeps its messages, unless the server cannot make the change in place.
 * Never give it any target but the sandbox's.
 */
export function provisionStreams(
  sandbox: Target,
  declared: readonly SandboxStream[],
  subjects: SubjectBatches,
): Promise<void> {
  return withStreams(sandbox, async (existing) =>
    declared.length > 0 ? declared : automaticStreams(subjects, existing),
  );
}

/** Deletes every stream, since a purge would leave the ids that a stream remembers. */
export function clearSandbox(sandbox: Target): Promise<void> {
  return withStreams(sandbox, async () => []);
}
