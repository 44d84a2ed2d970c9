// What can be found out about where a subject's messages go. A stream that this account's JetStream API does not list
// may still exist, behind a mapping, an import or a leaf node. So the API can show a stream, but never rule one out.
import { failureOf, type Failure } from '../../../shared/run/failure';
import { mappedSubject } from '../../../shared/streams/route';
import type { Connection } from '../nats/connection';
import type { Stored } from '../nats/reply';
import type { Route } from '../nats/trace';

export interface Whereabouts {
  /** Absent when the server cannot trace, or this user may not. */
  readonly route?: Route;
  /** The stream that the API lists for the subject, after any mapping that the trace shows. */
  readonly listed?: { readonly stream: string; readonly noAck: boolean };
  /** Why the API did not answer. */
  readonly apiFailure?: Failure;
}

export type AckingStream = Pick<Stored, 'stream' | 'domain'>;

const timeoutMs = 1500;

export async function findWhereabouts(connection: Connection, subject: string): Promise<Whereabouts> {
  const route = await connection.trace(subject, timeoutMs).catch(() => undefined);
  try {
    const filter = { subject: mappedSubject(subject, route?.steps) };
    const names = await connection.api<{ streams?: string[] | null }>('STREAM.NAMES', filter, timeoutMs);
    const stream = names.streams?.[0];
    if (stream === undefined) return { route };
    const info = await connection
      .api<{ config?: { no_ack?: boolean } }>(`STREAM.INFO.${stream}`, undefined, timeoutMs)
      .catch(() => undefined);
    return { route, listed: { stream, noAck: info?.config?.no_ack === true } };
  } catch (error) {
    return { route, apiFailure: failureOf(error) };
  }
}

/** Whether the streams that have acked are all in this account's own JetStream. Undefined when this user may not ask. */
export async function areAllInSight(
  connection: Connection,
  streams: readonly AckingStream[],
): Promise<boolean | undefined> {
  if (streams.some(({ domain }) => domain !== connection.serverDomain)) return false;
  try {
    await Promise.all(
      streams.map(({ stream }) => connection.api(`STREAM.INFO.${stream}`, undefined, timeoutMs)),
    );
    return true;
  } catch (error) {
    return failureOf(error).code === 'api-denied' ? undefined : false;
  }
}

/** Whether the route passes the test on many more traces, since a weighted mapping picks anew for each message. */
export async function routeAlways(
  connection: Connection,
  subject: string,
  test: (route: Route) => boolean,
): Promise<boolean> {
  const routes = await connection.traceRepeatedly(subject, timeoutMs).catch(() => undefined);
  return routes?.every(test) === true;
}
