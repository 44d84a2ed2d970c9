import { setTimeout as pause } from 'node:timers/promises';
import { FailureError, failureOf } from '../../../../shared/run/failure';
import type { Target } from '../../../../shared/run/target';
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
export function watchedConnection(open: JobInEngine): Connection {
  if (open.watchedConnection?.isOpen && !open.watching.signal.aborted) return open.watchedConnection;
  throw new FailureError({ code: 'connection-lost', message: 'The target is not connected.' });
}

async function keepPinging(
  open: JobInEngine,
  target: Target,
  signal: AbortSignal,
  report: (health: Health) => void,
): Promise<never> {
  const connection = await connect(target, signal);
  if (!signal.aborted) open.watchedConnection = connection;
  try {
    for (;;) {
      report({ state: 'connected', server: connection.facts, rttMs: await connection.rtt() });
      const lost = await Promise.race([connection.closed, pause(pingEveryMs, undefined, { signal })]);
      if (lost) throw new FailureError(lost);
    }
  } finally {
    await connection.close();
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
      await keepPinging(open, watched, signal, report).catch((error: unknown) =>
        report({ state: 'failed', failure: failureOf(error) }),
      );
      await pause(pingEveryMs);
    } while (answered && !signal.aborted);
  };
  if (target) void watch(target);
}
