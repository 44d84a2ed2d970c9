import { setTimeout as pause } from 'node:timers/promises';
import { Service } from '../electron/sandbox/service';
import { withReaders } from '../electron/engine/checks/arrivals/arrivals-check';
import type { Check } from '../electron/engine/checks/check';
import { Connection } from '../electron/engine/nats/connection';
import { jsonObjectOf } from '../electron/engine/nats/reply';
import { FailureError } from '../shared/run/failure';

const connectTimeoutMs = 30_000;
/** A service that only subscribes would miss the first rows, so it gets this long to subscribe once it has connected. */
const subscribeTimeoutMs = 1000;

function outputOf({ lastLines }: Service): string {
  return lastLines.length > 0
    ? `Its last output:\n${lastLines.map((line) => `  ${line}`).join('\n')}`
    : 'It printed nothing.';
}

/** The subscription counts of the account's connections that are not Sinkbench's own. The service connects over TCP. */
async function serviceConnections(connection: Connection): Promise<number[]> {
  const { data } = await connection.request('$SYS.REQ.ACCOUNT.PING.CONNZ', Buffer.from('{}'));
  const { connections = [] } = (jsonObjectOf(data)?.data ?? {}) as {
    connections?: { type?: string; subscriptions: number }[];
  };
  return connections.filter(({ type }) => type === 'nats').map(({ subscriptions }) => subscriptions);
}

async function untilConnected(service: Service, connection: Connection, signal?: AbortSignal): Promise<void> {
  const fail = async (code: string, what: string): Promise<never> => {
    await service.stop();
    throw new FailureError({
      code,
      message: `The service ${what}. ${outputOf(service)}`,
      next: 'It must connect to the URL in NATS_URL, which holds the login.',
    });
  };
  const startedAt = performance.now();
  for (let connectedAt: number | undefined; !signal?.aborted; await pause(20)) {
    const subscriptions = await serviceConnections(connection);
    if (subscriptions.length > 0) connectedAt ??= performance.now();
    if (subscriptions.some(Boolean) || performance.now() - (connectedAt ?? Infinity) > subscribeTimeoutMs)
      return;
    if (service.ending && connectedAt === undefined)
      await fail('service-exited', `${service.ending.text} before it was seen to connect`);
    if (connectedAt === undefined && performance.now() - startedAt > connectTimeoutMs)
      await fail('service-not-connected', `did not connect within ${connectTimeoutMs / 1000} s`);
  }
}

/** Starts the service before the first row, and ends it after the other checks. Call `stop` however the run ends. */
export function serviceCheck(command: string, url: string): Check & { stop(): Promise<unknown> } {
  let service: Service | undefined;
  return {
    name: 'service',
    before: ({ feeds, signal }) =>
      withReaders(feeds, undefined, async ([reader]) => {
        const connection = await reader;
        service = new Service(command, url);
        if (connection) await untilConnected(service, connection, signal);
      }),
    after: () => [],
    async last(results) {
      const ended = service;
      service = undefined;
      if (!ended) return [];
      const { ending } = ended;
      const { wasKilled } = await ended.stop();
      const summary = { output: ended.lastLines };
      if (ending?.isError) {
        const failure = {
          code: 'service-exited',
          message: `The service ${ending.text} during the run. ${outputOf(ended)}`,
        };
        return [{ name: 'service', failure, summary: { ...summary, error: failure } }];
      }
      const hasMisses = results.some(({ missCount }) => missCount);
      const state = ending
        ? `The service ${ending.text} before the checks ended.`
        : 'The service was still running, but had not done what is expected. It may hang.';
      const sentences = [
        ...(hasMisses ? [state, ...outputOf(ended).split('\n')] : []),
        ...(wasKilled ? ['The service did not end when asked, and was killed.'] : []),
      ];
      return [{ name: 'service', sentences, summary }];
    },
    stop: async () => service?.stop(),
  };
}
