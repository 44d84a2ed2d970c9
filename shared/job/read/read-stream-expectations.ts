import type { Block } from '../../options/block';
import { isNumber } from 'lossless-json';
import { spellingOf } from '../../hocon/syntax/tree';
import { configToJson } from '../../hocon/to-json';
import type { ConfigValue } from '../../hocon/value';
import { textOf } from '../../schema/read-value';
import { failureOf } from '../../run/failure';
import { goldenLineFault } from '../../streams/golden';
import type { StreamExpectation, ConsumerExpectation } from '../bench';
import type { RowFiles } from '../fixture';
import { checkServerName } from './read-streams';

// `bench.expect.streams`. A mistake here is an error, because ignoring it would let a run pass unchecked.

/** Like `configToJson`, but a number keeps every digit that was written. */
function exactJson(value: ConfigValue): string {
  if (value.kind === 'list') return `[${value.items.map(exactJson).join(',')}]`;
  if (value.kind === 'object')
    return `{${Array.from(value.entries, ([key, entry]) => `${JSON.stringify(key)}:${exactJson(entry.value)}`).join(',')}}`;
  return value.kind === 'number' && isNumber(spellingOf(value)) ? spellingOf(value) : configToJson(value);
}

function readListed({ findings }: Block, items: readonly ConfigValue[]): string[] {
  return items.map((item) => {
    const line = exactJson(item);
    const fault = goldenLineFault(line);
    if (fault) findings.error(item, 'bad-option', `This message ${fault}`);
    return line;
  });
}

function readFile(stream: Block, value: ConfigValue, files: RowFiles | undefined): StreamExpectation['file'] {
  const name = textOf(value);
  if (!/\.(jsonl|ndjson)$/i.test(name))
    stream.findings.error(
      value,
      'bad-option',
      'messages must be a list of messages, or the name of a .jsonl file.',
    );
  try {
    return { name, path: files?.goldenPath(name) ?? name };
  } catch (error) {
    const { code, message } = failureOf(error);
    stream.findings.error(value, code, message);
    return undefined;
  }
}

function readPath({ findings }: Block, value: ConfigValue): string {
  const path = textOf(value).replace(/\[(\d+|\*)\]/g, '.$1');
  if (!/^(subject|id|text|data|(json|headers)(\..+)?)$/.test(path))
    findings.error(
      value,
      'bad-option',
      'A path is subject, id, or starts with json or headers, as in json.total.',
    );
  return path;
}

function refuseEmpty(block: Block, keys: readonly string[]): void {
  block.reportUnknown('error', '');
  if (!keys.some((key) => block.entry(key)))
    block.findings.error(
      block.at,
      'missing-option',
      `This would check nothing. Give it one of ${keys.join(', ')}.`,
    );
}

function readConsumer([name, consumer]: [string, Block]): ConsumerExpectation {
  checkServerName(name, consumer);
  refuseEmpty(consumer, ['pending', 'deliveries']);
  return { name, pending: consumer.number('pending'), deliveries: consumer.number('deliveries') };
}

function filled(block: Block | undefined, what: string): [string, Block][] {
  if (block?.object.entries.size === 0)
    block.findings.error(block.at, 'missing-option', `This would check nothing. Name a ${what} in it.`);
  return block?.namedBlocks() ?? [];
}

export function readStreamExpectations(
  streams: Block | undefined,
  files: RowFiles | undefined,
): StreamExpectation[] | undefined {
  return (
    streams &&
    filled(streams, 'stream').map(([name, stream]) => {
      checkServerName(name, stream);
      refuseEmpty(stream, ['messages', 'count', 'consumers']);
      const [messages, orderBy] = [stream.value('messages'), stream.value('order_by')];
      const order = stream.text('order') === 'any' ? 'any' : 'stream';
      if (orderBy && order === 'any')
        stream.findings.error(
          orderBy,
          'bad-option',
          'order_by checks an order, and order = any says that there is none. Remove one.',
        );
      if (orderBy && !messages)
        stream.findings.error(
          orderBy,
          'missing-option',
          'order_by needs messages, which give the order to expect.',
        );
      return {
        name,
        file: messages && messages.kind !== 'list' ? readFile(stream, messages, files) : undefined,
        listed: messages?.kind === 'list' ? readListed(stream, messages.items) : undefined,
        count: stream.number('count'),
        ignore: stream.items('ignore').map((item) => readPath(stream, item)),
        order,
        orderBy: orderBy && readPath(stream, orderBy),
        withinMs: stream.number('within') ?? 0,
        consumers: filled(stream.block('consumers'), 'consumer').map(readConsumer),
      };
    })
  );
}
