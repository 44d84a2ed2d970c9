import { FailureError } from '../../../shared/run/failure';
import { OnwardRoutes } from '../../../shared/streams/onward';
import type { Stream, Consumer } from '../../../shared/streams/stream';
import { Connection, connect } from '../nats/connection';
import { Landings } from './landings';
import { listConsumers, listStreams } from './list';

/** Listing consumers takes a request for each stream. Those of further streams are shown as out of sight. */
const mostConsumerLists = 500;

async function routesOf(connection: Connection, streams: readonly Stream[]): Promise<OnwardRoutes> {
  const consumers = new Map<string, readonly Consumer[]>();
  try {
    for (const stream of streams.filter(({ consumerCount }) => consumerCount > 0).slice(0, mostConsumerLists))
      consumers.set(stream.name, await listConsumers(connection, stream));
  } catch (error) {
    // The server logs every request that it denies, so the first refusal ends the asking.
    if (!(error instanceof FailureError)) throw error;
  }
  return new OnwardRoutes(streams, consumers);
}

/** One for each account in sight: the target's own, or on a sandbox with accounts all of them. */
export async function onwardRoutesOf({ connection, visible }: Landings): Promise<OnwardRoutes[]> {
  if (!visible.target.readers) return [await routesOf(connection, [...visible.streams.values()])];
  const routes: OnwardRoutes[] = [];
  for (const reader of visible.target.readers) {
    const admin = await connect(reader);
    const { streams } = await listStreams(admin).catch(() => ({ streams: [] }));
    routes.push(await routesOf(admin, streams).finally(() => admin.close()));
  }
  return routes;
}
