import { didYouMean, nearestName } from '../../../shared/text/spelling';
import { quoteShort } from '../../../shared/message/subject';
import { FailureError } from '../../../shared/run/failure';
import { isStreamName, type Consumer, type Stream, type StreamConfig } from '../../../shared/streams/stream';
import { isMissingStream, ApiRefusal } from '../nats/api-failure';
import type { Connection } from '../nats/connection';

interface StreamInfo {
  readonly config: StreamConfig;
  readonly created: string;
  readonly state: Readonly<
    Record<'messages' | 'bytes' | 'first_seq' | 'last_seq' | 'consumer_count', number>
  >;
  readonly cluster?: {
    readonly name?: string;
    readonly leader?: string;
    readonly replicas?: Stream['replicas'];
  };
}

interface ConsumerInfo {
  readonly name: string;
  readonly config: Consumer['config'] & {
    readonly filter_subject?: string;
    readonly filter_subjects?: readonly string[];
  };
  readonly delivered: { readonly consumer_seq: number };
  readonly num_pending: number;
  readonly num_ack_pending: number;
  readonly num_redelivered: number;
}

interface Page<Item> {
  readonly total: number;
  readonly limit: number;
  readonly streams?: readonly Item[] | null;
  readonly consumers?: readonly Item[] | null;
  /** Those of a cluster that have no leader to answer for them. */
  readonly missing?: readonly string[];
}

async function allPages<Item>(
  connection: Connection,
  path: string,
  domain?: string,
): Promise<{ items: Item[]; silent: string[] }> {
  const found = { items: [] as Item[], silent: [] as string[] };
  for (let offset = 0; ;) {
    const page = await connection.api<Page<Item>>(path, { offset }, undefined, domain);
    found.items.push(...(page.streams ?? page.consumers ?? []));
    found.silent.push(...(page.missing ?? []));
    offset += page.limit;
    if (!(page.limit > 0 && offset < page.total)) return found;
  }
}

function streamOf({ config, created, state, cluster }: StreamInfo): Stream {
  return {
    name: config.name,
    config,
    created,
    messages: state.messages,
    bytes: state.bytes,
    firstSeq: state.first_seq,
    lastSeq: state.last_seq,
    consumerCount: state.consumer_count,
    leader: cluster?.name ? cluster.leader : undefined,
    replicas: cluster?.replicas,
  };
}

/** By name. `silent` names the streams of a cluster that did not answer. */
export async function listStreams(connection: Connection): Promise<{ streams: Stream[]; silent: string[] }> {
  const { items, silent } = await allPages<StreamInfo>(connection, 'STREAM.LIST');
  // A stream that is made between two pages makes another appear on both.
  const byName = new Map(items.map((info) => [info.config.name, streamOf(info)]));
  return { streams: [...byName.values()], silent };
}

export async function streamInfo(connection: Connection, name: string, domain?: string): Promise<Stream> {
  return streamOf(await connection.api(`STREAM.INFO.${name}`, undefined, undefined, domain));
}

/** How many messages a stream holds on one subject. */
export async function countOnSubject(
  connection: Connection,
  name: string,
  subject: string,
  domain?: string,
): Promise<number> {
  const { state } = await connection.api<{ state: { subjects?: Record<string, number> } }>(
    `STREAM.INFO.${name}`,
    { subjects_filter: subject },
    undefined,
    domain,
  );
  return new Map(Object.entries(state.subjects ?? {})).get(subject) ?? 0;
}

/** Call it before a name from outside goes into any other request's subject. */
export async function findStream(connection: Connection, name: string): Promise<Stream> {
  try {
    if (isStreamName(name)) return await streamInfo(connection, name);
  } catch (error) {
    if (!isMissingStream(error)) throw error;
  }
  const names = await allPages<string>(connection, 'STREAM.NAMES').catch(() => ({ items: [] }));
  throw unknownStream(name, names.items);
}

export function unknownStream(name: string, others: readonly string[] = []): FailureError {
  return new FailureError({
    code: 'unknown-stream',
    message: `The server has no stream ${quoteShort(name)}.${didYouMean(nearestName(name, others))}`,
    next: 'List the streams to see their names.',
  });
}

export async function listConsumers(
  connection: Connection,
  stream: Stream,
  domain?: string,
): Promise<Consumer[]> {
  if (stream.consumerCount === 0) return [];
  const { items } = await allPages<ConsumerInfo>(connection, `CONSUMER.LIST.${stream.name}`, domain);
  return items.map(consumerOf);
}

function consumerOf({
  name,
  config,
  delivered,
  num_pending,
  num_ack_pending,
  num_redelivered,
}: ConsumerInfo): Consumer {
  const filters = config.filter_subjects ?? (config.filter_subject ? [config.filter_subject] : []);
  return {
    name,
    config,
    filters,
    pending: num_pending,
    unacked: num_ack_pending,
    redelivered: num_redelivered,
    deliveries: delivered.consumer_seq,
  };
}

const noSuchConsumer = 10014;

/** Undefined when the stream has no such consumer. */
export async function consumerState(
  connection: Connection,
  stream: string,
  name: string,
): Promise<Consumer | undefined> {
  try {
    return consumerOf(await connection.api(`CONSUMER.INFO.${stream}.${name}`));
  } catch (error) {
    if (error instanceof ApiRefusal && error.errCode === noSuchConsumer) return undefined;
    throw error;
  }
}
