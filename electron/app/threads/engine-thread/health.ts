import { setTimeout as pause } from 'node:timers/promises';
import { FailureError, failureOf } from '../../../../shared/run/failure';
import { type Target, readersOf } from '../../../../shared/run/target';
import type { Health, TestResult } from '../../../../shared/view/target';
import { connect, type Connection } from '../../../engine/nats/connection';
import { aimJob, type Destination } from '../../../engine/run/play';
import { loadInput, type JobInput } from '../job-input';
import type { JobInEngine } from './job-in-engine';
import { reports } from './reports';

/** A job's own sinks may name several servers. It is that of `sink`, or else of the first. */
export interface Server {
  readonly destination: Destination;
  readonly input: JobInput;
  readonly sink?: string;
}

const pingEveryMs = 2000;

/** The open connection to the chosen target, which looking at its streams shares. */
export function watchedConnection(open: JobInEngine, stream = ''): Connection {
  const holder = open.streamHolders.get(stream);
  if (holder?.isOpen) return holder;
  if (open.watchedConnection?.isOpen && !open.watching.signal.aborted) return open.watchedConnection;
  throw new FailureError({ code: 'connection-lost', message: 'The target is not connected.' });
}

async function keepPinging(
  open: JobInEngine,
  target: Target,
  signal: AbortSignal,
  report: (health: Health) => void,
): Promise<never> {
  const [own = target, ...others] = readersOf(target);
  const connection = await connect(own, signal);
  const otherAccounts: Connection[] = [];
  try {
    for (const other of others) otherAccounts.push(await connect(other, signal));
    if (!signal.aborted) Object.assign(open, { watchedConnection: connection, otherAccounts });
    for (;;) {
      report({ state: 'connected', server: connection.facts, rttMs: await connection.rtt() });
      const lost = await Promise.race([connection.closed, pause(pingEveryMs, undefined, { signal })]);
      if (lost) throw new FailureError(lost);
    }
  } finally {
    await Promise.all([connection, ...otherAccounts].map((each) => each.close()));
  }
}

/** Logs in and asks JetStream for the account's state, which changes nothing. */
export async function testTarget(target: Target): Promise<TestResult> {
  const connection = await connect(target);
  try {
    const rttMs = await connection.rtt();
    const jetStreamFailure = await connection.api('INFO').then(() => undefined, failureOf);
    return { server: connection.facts, rttMs, jetStreamFailure };
  } finally {
    await connection.close();
  }
}

export function targetAt({ destination, input, sink }: Server): Target | undefined {
  if ('target' in destination) return destination.target;
  const { job } = loadInput(input);
  const only = job?.sinks.find(({ name }) => name === sink) ?? job?.sinks[0];
  return job && only && aimJob({ ...job, sinks: [only] }, destination).sinks[0]?.target;
}

export function stopWatchingHealth(open: JobInEngine): void {
  open.watching.abort();
}

/** Holds a connection of its own to the target and reports on it. With none it lets go. */
export function watchHealth(open: JobInEngine, wanted?: Server): void {
  const target = wanted && targetAt(wanted);
  open.watching.abort();
  open.watching = new AbortController();
  // The sandbox may have been started anew.
  open.providedStreams = undefined;
  const { signal } = open.watching;
  let answered = false;
  const report = (health: Health): void => {
    answered ||= health.state === 'connected';
    if (!signal.aborted) reports.emit('health', open.id, health);
  };
  report({ state: target ? 'connecting' : 'idle' });
  const watch = async (watched: Target): Promise<void> => {
    // A server that has answered once is waited for. One that never did is not pestered.
    do {
      const startedAt = performance.now();
      const failure = await keepPinging(open, watched, signal, report).catch(failureOf);
      // Another of the target's servers is tried at once, so that the loss of one node is not shown as the loss of all.
      if (
        watched.url.includes(',') &&
        failure.code === 'connection-lost' &&
        performance.now() - startedAt > 200
      )
        continue;
      report({ state: 'failed', failure });
      await pause(pingEveryMs);
    } while (answered && !signal.aborted);
  };
  if (target) void watch(target);
}
