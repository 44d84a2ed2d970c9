import { LosslessNumber } from 'lossless-json';
import {
  block,
  word,
  type PlainEntry,
  type PlainObject,
  type PlainValue,
  isPlainObject,
} from '../hocon/write/plain';
import { durationSettings, consumerOption, streamOption } from '../job/catalogue/streams';
import { type Option, optionIn } from '../options/option';
import { spanText, type Stream, type Consumer } from '../streams/stream';

/** A stream reserves its `max_bytes`, which a production limit would not find on this machine. */
const mostReservedBytes = 64 * 2 ** 20;

export function plainData(value: unknown): PlainValue {
  if (typeof value === 'number' || value instanceof LosslessNumber)
    return { kind: 'number', text: String(value) };
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (Array.isArray(value)) return { kind: 'list', items: value.map(plainData) };
  if (typeof value !== 'object' || value === null) return null;
  return { kind: 'object', entries: Object.entries(value).map(([key, item]) => [key, plainData(item)]) };
}

/** A stream with the consumers that a copy brings along. */
export interface StreamToCopy extends Stream {
  readonly consumers?: readonly Consumer[];
}

/** What the server fills in by itself, what the declaration says elsewhere, and what needs production's own nodes. */
const leftOut = new Set(['name', 'durable_name', 'placement', 'mirror_direct', 'opt_start_seq']);
const serverDefaults = new Map<string, unknown>(
  Object.entries({
    compression: 'none',
    replay_policy: 'instant',
    max_waiting: 512,
    ack_wait: 30e9,
    priority_policy: 'none',
  }),
);

function settingOf(key: string, value: unknown): PlainValue {
  if (typeof value === 'number' && durationSettings.has(key)) return word(spanText(value));
  if (Array.isArray(value)) return { kind: 'list', items: value.map((item) => settingOf(key, item)) };
  if (typeof value !== 'object' || value === null) return plainData(value);
  const own = Object.entries(value).filter(([name]) => !name.startsWith('_nats.'));
  return { kind: 'object', entries: own.map(([name, item]) => [name, settingOf(name, item)]) };
}

function entriesOfConfig(config: Readonly<Record<string, unknown>>, known: Option): PlainEntry[] {
  return Object.entries(config).flatMap(([name, value]): PlainEntry[] => {
    const { type, default: usual } = optionIn(known, name) ?? {};
    const isUsual = value === serverDefaults.get(name) || (type !== 'duration' && String(value) === usual);
    const isUnset = !value || (typeof value === 'number' && value < 0 && usual !== '1000');
    if (
      leftOut.has(name) ||
      isUsual ||
      isUnset ||
      (name === 'max_bytes' && Number(value) > mostReservedBytes)
    )
      return [];
    const setting = type === 'enum' ? word(String(value)) : settingOf(name, value);
    return isPlainObject(setting) && setting.entries.length === 0 ? [] : [[name, setting]];
  });
}

/** A consumer that starts at one of production's sequences would start nowhere on the sandbox. */
function consumerEntry({ name, config }: Consumer): PlainEntry {
  const start = config.deliver_policy === 'by_start_sequence' && { deliver_policy: 'all' };
  return [name, block(...entriesOfConfig({ ...config, ...start, num_replicas: 0 }, consumerOption))];
}

/** A server's streams and durable consumers as `bench.sandbox.streams` declares them, with as many replicas as there are nodes for. */
export function declarationOf(streams: readonly StreamToCopy[], nodes = 1): PlainObject {
  return block(
    ...streams.map(({ name, config, consumers = [] }): PlainEntry => {
      const durable = consumers.filter((consumer) => consumer.config.durable_name).map(consumerEntry);
      const settings = entriesOfConfig(
        { ...config, num_replicas: Math.min(config.num_replicas, nodes) },
        streamOption,
      );
      return [
        name,
        block(...settings, ...(durable.length > 0 ? [['consumers', block(...durable)] as const] : [])),
      ];
    }),
  );
}
