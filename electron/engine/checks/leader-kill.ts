import { setTimeout as pause } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import type { Ack } from '../../../shared/run/ack';
import { FailureError } from '../../../shared/run/failure';
import type { CheckResult } from '../../../shared/run/verdict';
import type { Stream } from '../../../shared/streams/stream';
import { duration, counted, figure } from '../../../shared/text/figures';
import { addTo } from '../../../shared/text/lists';
import { Ledger } from '../ledger/ledger';
import { Connection } from '../nats/connection';
import { listStreams } from '../streams/list';
import { readBetween } from '../streams/read-direct';
import { withReaders } from './arrivals/arrivals-check';
import type { Check, RunSetup, EndedRun } from './check';

const settleTimeoutMs = 20_000;

/** The streams of every account, once each has a leader. With `areWhole`, its replicas must also have caught up. */
async function settledStreams(
  readers: readonly Promise<Connection>[],
  areWhole: boolean,
  signal?: AbortSignal,
): Promise<Map<string, { stream: Stream; connection: Connection }>> {
  const deadline = performance.now() + settleTimeoutMs;
  for (; ; await pause(100, undefined, { signal })) {
    try {
      const lists = await Promise.all(
        readers.map(async (reader) => ({ connection: await reader, ...(await listStreams(await reader)) })),
      );
      const found = lists.flatMap(({ streams, connection }) =>
        streams.map((stream) => ({ stream, connection })),
      );
      const isSettled = ({ leader, replicas = [] }: Stream): boolean =>
        Boolean(leader) && (!areWhole || replicas.every(({ current }) => current));
      if (found.every(({ stream }) => isSettled(stream)) || performance.now() > deadline)
        return new Map(found.map((each) => [each.stream.name, each]));
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
  }
}

/** Reads one stream back, and compares it with the acks that name it. */
async function tally(
  ledger: Ledger,
  connection: Connection,
  stream: Stream,
  before: number,
  signal?: AbortSignal,
): Promise<{ storedTwice: number; lost: number }> {
  const [claims, resent] = [new Map<number, number[]>(), new Set<number>()];
  for (const { ack, digest } of ledger.entries()) {
    if (ack.stream !== stream.name || ack.seq === undefined) continue;
    // The ack of a duplicate names the first message with its id, which may be another row's.
    if (ack.outcome === 'stored' || ack.attempts) addTo(claims, ack.seq, digest);
    if (ack.attempts) resent.add(digest);
  }
  let storedTwice = 0;
  for await (const batch of readBetween(connection, stream, before + 1, stream.lastSeq, signal)) {
    for (const { seq, data } of batch) {
      const [digest, claimed = []] = [crc32(data), claims.get(seq)];
      if (claimed.includes(digest)) claimed.splice(claimed.indexOf(digest), 1);
      else if (resent.has(digest)) storedTwice++;
    }
  }
  signal?.throwIfAborted();
  return {
    storedTwice,
    lost: [...claims].reduce((sum, [seq, left]) => sum + (seq > before ? left.length : 0), 0),
  };
}

/** Kills a leader of the sandbox's cluster during a run, and reads the streams back to see what that did. */
export class LeaderKill implements Check<void> {
  readonly name = 'leaderKill';
  private streams = new Map<string, Stream>();
  private killAt = Infinity;
  private settled = 0;
  private killed: { node: string; afterRows: number } | undefined;
  private lastAckAt = 0;
  private gapMs = 0;
  private hasRecovered = false;

  constructor(private readonly killNode: (name: string) => void) {}

  async before({ job, feeds, signal }: RunSetup): Promise<void> {
    this.killAt = job.bench.killLeaderAt ?? Infinity;
    const found = await withReaders(feeds, signal, (readers) =>
      settledStreams(readers, this.killAt < Infinity, signal),
    );
    this.streams = new Map(Array.from(found, ([name, { stream }]) => [name, stream]));
  }

  kill(node: string): void {
    this.killNode(node);
    this.killed ??= { node, afterRows: this.settled };
    this.lastAckAt = performance.now();
  }

  onSettled({ stream }: Ack): void {
    this.settled++;
    if (stream === undefined) return;
    const leader = this.streams.get(stream)?.leader;
    if (!this.killed) return this.settled >= this.killAt && leader ? this.kill(leader) : undefined;
    const now = performance.now();
    this.gapMs = Math.max(this.gapMs, now - this.lastAckAt);
    this.lastAckAt = now;
    this.hasRecovered = true;
  }

  async after({ feeds, signal, ledger, progress }: EndedRun): Promise<CheckResult[]> {
    const { name, killed } = this;
    if (!killed)
      return this.killAt === Infinity
        ? []
        : [
            {
              name,
              failure: {
                code: 'drill-not-run',
                message: `No leader was killed, because no row from row ${this.killAt} on was acked.`,
                next: 'Lower kill_leader_at.',
              },
            },
          ];
    const acked = new Set<string>();
    let sentAgain = 0;
    for (const { stream, attempts } of ledger.acks()) {
      if (stream !== undefined) acked.add(stream);
      if (attempts) sentAgain++;
    }
    const tallies = await withReaders(feeds, signal, async (readers) => {
      const now = await settledStreams(readers, false, signal);
      return Promise.all(
        [...acked].map((each) => {
          const { stream, connection } = now.get(each) ?? {};
          if (!stream || !connection)
            throw new FailureError({
              code: 'stream-unavailable',
              message: `${each} has not answered since ${killed.node} was killed, so its rows cannot be counted.`,
              next: 'Give it num_replicas = 3.',
            });
          return tally(ledger, connection, stream, this.streams.get(each)?.lastSeq ?? 0, signal);
        }),
      );
    });
    const [storedTwice = 0, lost = 0] = (['storedTwice', 'lost'] as const).map((key) =>
      tallies.reduce((sum, each) => sum + each[key], 0),
    );
    // Acks that were on their way at the kill say nothing of a recovery.
    const gapMs = this.hasRecovered && progress.ending === 'finished' ? Math.round(this.gapMs) : null;
    const gap =
      gapMs === null
        ? 'The run ended before acks came again.'
        : `The longest wait for an ack after that was ${duration(gapMs)}.`;
    const sentences = [
      `Leader-kill drill: ${killed.node} was killed after ${counted(killed.afterRows, 'row')}. ${gap}`,
      `${counted(sentAgain, 'row')} sent again, ${figure(storedTwice)} stored twice, ${figure(lost)} acked and no longer in the stream.`,
    ];
    return [{ name, sentences, summary: { ...killed, gapMs, sentAgain, storedTwice, lost } }];
  }
}
