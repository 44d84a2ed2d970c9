import { setTimeout as pause } from 'node:timers/promises';
import type { StreamExpectation } from '../../../../shared/job/bench';
import { failureOf, FailureError } from '../../../../shared/run/failure';
import type { StreamMiss, CheckResult } from '../../../../shared/run/verdict';
import { Connection } from '../../nats/connection';
import { consumerState, findStream } from '../../streams/list';
import type { Arrival, ReadingRules } from './arrival';
import { ExpectedMessages, type Disagreement } from './compare-arrivals';
import { messageMisses } from './message-misses';
import { type StreamMark, StreamGain } from './stream-gain';

const pollEveryMs = 25;
/** Once all has come, the stream must stay unchanged for this long, so that an extra message is seen. */
const quietMs = 200;

export interface StreamTask {
  readonly wanted: StreamExpectation;
  readonly mark: StreamMark;
  /** Undefined when none are expected, or when the golden file is yet to be written. */
  readonly expected?: ExpectedMessages;
  readonly rules: ReadingRules;
  readonly signal?: AbortSignal;
}

const missOf = (
  { name }: StreamExpectation,
  details: Pick<StreamMiss, 'kind'> & Partial<StreamMiss>,
): StreamMiss => ({ key: `streams.${name}`, stream: name, expected: null, actual: null, ...details });

async function lookAtConsumers(
  connection: Connection,
  { wanted, mark }: StreamTask,
): Promise<{ misses: StreamMiss[]; state: string }> {
  const states = await Promise.all(
    wanted.consumers.map(({ name }) => consumerState(connection, wanted.name, name)),
  );
  const misses = wanted.consumers.flatMap((consumer, at) => {
    const state = states[at];
    if (!state)
      return missOf(wanted, {
        kind: 'consumer',
        path: `consumers.${consumer.name}`,
        reason: 'the stream has no such consumer',
      });
    const actual = {
      pending: state.pending + state.unacked,
      deliveries: state.deliveries - (mark.deliveries[at] ?? 0),
    };
    return (['pending', 'deliveries'] as const)
      .filter((key) => consumer[key] !== undefined && consumer[key] !== actual[key])
      .map((key) =>
        missOf(wanted, {
          kind: 'consumer',
          path: `consumers.${consumer.name}.${key}`,
          expected: String(consumer[key]),
          actual: String(actual[key]),
        }),
      );
  });
  return { misses, state: JSON.stringify(states) };
}

/** Watches a stream until it shows what is wanted and has gone quiet, or until the time is up. */
async function watch(
  connection: Connection,
  task: StreamTask,
  gain: StreamGain,
): Promise<{ misses: StreamMiss[]; found: Disagreement[] }> {
  const { wanted, mark, expected, signal } = task;
  const reads = wanted.count !== undefined || wanted.file !== undefined || wanted.listed !== undefined;
  const wantedCount = wanted.count ?? expected?.lines.length ?? (reads ? Infinity : undefined);
  const deadline = performance.now() + wanted.withinMs;
  let last = { state: '', since: 0 };
  let compared = { count: -1, found: [] as Disagreement[] };
  for (; ; await pause(pollEveryMs)) {
    signal?.throwIfAborted();
    const lookedAt = performance.now();
    const isLate = lookedAt >= deadline;
    // The service under test may be the one that makes the stream.
    const stream = await findStream(connection, wanted.name).catch((error: unknown) => {
      if (isLate || failureOf(error).code !== 'unknown-stream') throw error;
    });
    if (!stream) continue;
    if (
      stream.lastSeq < mark.lastSeq ||
      (mark.created && Date.parse(stream.created) - Date.parse(mark.created) > 1000)
    )
      return {
        misses: [missOf(wanted, { kind: 'lost', reason: 'it was deleted and made again during the run' })],
        found: [],
      };
    if (reads) await gain.readOn(connection, stream, signal);
    signal?.throwIfAborted();
    if (gain.lost > 0)
      return { misses: [missOf(wanted, { kind: 'lost', reason: gain.lossText })], found: [] };

    const { misses, state } = await lookAtConsumers(connection, task);
    if (state + stream.lastSeq !== last.state) last = { state: state + stream.lastSeq, since: lookedAt };
    // That nothing came can be said only at the end.
    const hasEnough = wantedCount === undefined || gain.count >= Math.max(1, wantedCount);
    if (!isLate && (!hasEnough || misses.length > 0 || lookedAt - last.since < quietMs)) continue;
    if (expected && compared.count !== gain.count)
      compared = { count: gain.count, found: await expected.compare(gain.arrivals) };
    if (!isLate && compared.found.some(({ kind }) => kind === 'missing' || kind === 'changed')) continue;
    if (wanted.count !== undefined && wanted.count !== gain.count)
      misses.unshift(
        missOf(wanted, {
          kind: 'count',
          path: 'count',
          expected: String(wanted.count),
          actual: String(gain.count),
        }),
      );
    return { misses, found: compared.found };
  }
}

/** `arrivals` is absent unless every message that the stream gained was read. */
export async function judgeStream(
  connecting: Promise<Connection>,
  task: StreamTask,
): Promise<{ result: CheckResult; arrivals?: readonly Arrival[] }> {
  const { wanted, mark, expected, rules, signal } = task;
  const keepsMessages = wanted.file !== undefined || wanted.listed !== undefined;
  const ofConsumers = wanted.consumers.flatMap(({ pending, deliveries }) => [pending, deliveries]);
  const base = {
    name: `expect stream ${wanted.name}`,
    expectations: [expected, wanted.count, ...ofConsumers].filter((each) => each !== undefined).length,
  };
  const gain = new StreamGain(mark, keepsMessages, rules);
  try {
    if (mark.failure) throw new FailureError(mark.failure);
    const { misses, found } = await watch(await connecting, task, gain);
    const ofMessages = expected && messageMisses(wanted.name, expected, gain.arrivals, found);
    const result = {
      ...base,
      ...ofMessages,
      misses: [...misses, ...(ofMessages?.misses ?? [])],
      missCount: misses.length + (ofMessages?.missCount ?? 0),
    };
    return { result, arrivals: keepsMessages && misses[0]?.kind !== 'lost' ? gain.arrivals : undefined };
  } catch (error) {
    if (signal?.aborted)
      return {
        result: {
          ...base,
          isUnfinished: true,
          failure: { code: 'interrupted', message: `The check of ${wanted.name} was stopped.` },
        },
      };
    const reason = `it cannot be checked. ${failureOf(error).message.replace(/\.$/, '')}`;
    return { result: { ...base, misses: [missOf(wanted, { kind: 'unreadable', reason })], missCount: 1 } };
  }
}
