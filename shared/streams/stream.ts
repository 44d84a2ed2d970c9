import type { Message } from '../message/message';
import { counted, figure } from '../text/figures';

interface Origin {
  readonly name: string;
  readonly filter_subject?: string;
}

/** In the server's own spelling, with durations in nanoseconds. A limit of 0 or less is none. */
export interface StreamConfig {
  readonly name: string;
  readonly description?: string;
  readonly subjects?: readonly string[];
  readonly retention: string;
  readonly storage: string;
  readonly discard: string;
  readonly discard_new_per_subject?: boolean;
  readonly num_replicas: number;
  readonly duplicate_window?: number;
  readonly max_age: number;
  readonly max_msgs: number;
  readonly max_msgs_per_subject: number;
  readonly max_bytes: number;
  readonly max_msg_size?: number;
  readonly sealed?: boolean;
  readonly no_ack?: boolean;
  readonly subject_transform?: { readonly src?: string; readonly dest: string };
  readonly mirror?: Origin;
  readonly sources?: readonly Origin[];
  readonly [key: string]: unknown;
}

export interface Stream {
  readonly name: string;
  readonly config: StreamConfig;
  /** Tells a stream from an earlier one of its name. */
  readonly created: string;
  readonly messages: number;
  readonly bytes: number;
  readonly firstSeq: number;
  readonly lastSeq: number;
  readonly consumerCount: number;
  /** Absent outside a cluster. */
  readonly leader?: string;
  /** The nodes besides the leader that hold a copy. `lag` counts the operations that one has yet to apply. */
  readonly replicas?: readonly {
    readonly name: string;
    readonly current?: boolean;
    readonly offline?: boolean;
    readonly lag?: number;
  }[];
}

export interface Consumer {
  readonly name: string;
  readonly filters: readonly string[];
  /** Not yet delivered. */
  readonly pending: number;
  /** Delivered and not yet acked. */
  readonly unacked: number;
  readonly redelivered: number;
  /** All that it has made, repeats included. */
  readonly deliveries: number;
  /** In the server's own spelling. */
  readonly config: Readonly<Record<string, unknown>>;
}

/** A message that was fetched from a consumer by hand. */
export interface FetchedMessage {
  readonly seq: number;
  /** 1 for its first delivery. */
  readonly delivery: number;
  readonly subject: string;
  /** The start of its payload, if that is text. */
  readonly text?: string;
  /** Where its answer goes. */
  readonly ackSubject: string;
}

export const consumerAnswers = ['ack', 'nak', 'term'] as const;

export interface StoredMessage extends Message {
  readonly seq: number;
  /** RFC 3339, as the server wrote it. */
  readonly time: string;
}

/** Marks the stream that the sandbox makes for a job that declares none. */
export const automaticDescription = 'auto-created: binding not tested';

export const isStreamName = (name: string): boolean => /^[^\s.*>/\\]{1,255}$/.test(name);

const nanosecondsIn = { d: 864e11, h: 36e11, m: 6e10, s: 1e9, ms: 1e6 };

/** As a job would write it, in the largest unit that keeps it whole. */
export function spanText(nanoseconds: number): string {
  const [unit, size] = Object.entries(nanosecondsIn).find(([, each]) => nanoseconds % each === 0) ?? [
    'ms',
    1e6,
  ];
  return nanoseconds === 0 ? '0' : `${nanoseconds / size}${unit}`;
}

function limitsText(config: StreamConfig): string {
  const { max_msgs, max_msgs_per_subject, max_bytes, max_age, max_msg_size = 0 } = config;
  const limits = [
    max_msgs > 0 && counted(max_msgs, 'message'),
    max_msgs_per_subject > 0 && `${figure(max_msgs_per_subject)} a subject`,
    max_bytes > 0 && counted(max_bytes, 'byte'),
    max_msg_size > 0 && `${counted(max_msg_size, 'byte')} a message`,
    max_age > 0 && `age ${spanText(max_age)}`,
  ].filter(Boolean);
  return limits.length > 0 ? `${limits.join(', ')}; discards ${config.discard}` : 'none';
}

const originText = ({ name, filter_subject: filter }: Origin): string =>
  filter ? `${name} (${filter})` : name;

/** What there is to say about a stream, as labelled lines. */
export function streamFacts(stream: Stream): [label: string, text: string][] {
  const { config, messages, bytes, firstSeq, lastSeq, leader } = stream;
  const range = messages > 0 ? `, #${firstSeq} to #${lastSeq}` : '';
  const transform = config.subject_transform;
  const facts = {
    Description: config.description,
    Subjects: config.subjects?.join(', ') || 'none',
    Holds: `${counted(messages, 'message')}, ${counted(bytes, 'byte')}${range}`,
    Retention: config.retention,
    Limits: limitsText(config),
    Storage: `${config.storage}, ${counted(config.num_replicas, 'replica')}${leader ? `, leader ${leader}` : ''}`,
    'Duplicate window': config.duplicate_window ? spanText(config.duplicate_window) : 'none',
    Mirrors: config.mirror && originText(config.mirror),
    Sources: config.sources?.map(originText).join(', '),
    Transform: transform && `${transform.src || '>'} to ${transform.dest}`,
    Flags: ['sealed', 'no_ack', 'deny_delete', 'deny_purge'].filter((flag) => config[flag]).join(', '),
  };
  return Object.entries(facts).flatMap(([label, text]) => (text ? [[label, text]] : []));
}
