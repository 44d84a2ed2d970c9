import type { Block } from '../../options/block';
import type { ConfigValue, ConfigEntry } from '../../hocon/value';
import { statesExpectation, strayExpectationAdvice } from '../../options/stray-expectations';
import { textOf } from '../../schema/read-value';
import { patternFailure } from '../../message/subject';
import { option, optionIn } from '../../options/option';
import { scalarOf } from '../../options/option-value';
import { isStreamName } from '../../streams/stream';
import { nearestName, didYouMean } from '../../text/spelling';
import type { SandboxConsumer, SandboxStream } from '../bench';
import { durationSettings } from '../catalogue/streams';

// The streams and consumers of `bench.sandbox`. Every setting goes to the server, which is the judge of it.

const anyDuration = option('duration', 'duration', '', { min: 0 });

/** `key` is the name that the value stands under, which says whether it is a duration. */
function plain(value: ConfigValue, key: string): unknown {
  if (value.kind === 'object')
    return Object.fromEntries(Array.from(value.entries, ([name, entry]) => [name, plain(entry.value, name)]));
  if (value.kind === 'list') return value.items.map((item) => plain(item, key));
  if (value.kind === 'null') return null;
  const milliseconds = durationSettings.has(key) ? scalarOf(anyDuration, value) : undefined;
  if (typeof milliseconds === 'number') return Math.round(milliseconds * 1e6);
  return value.kind === 'number' ? Number(value.value) : value.value;
}

function readSubjects(stream: Block): string[] {
  return stream.items('subjects').map((item) => {
    const failure = patternFailure(textOf(item));
    if (failure) stream.findings.error(item, failure.code, failure.message);
    return textOf(item);
  });
}

export function checkServerName(name: string, { findings, at, option: { name: what } }: Block): void {
  if (!isStreamName(name))
    findings.error(
      at,
      'bad-stream-name',
      `A ${what}'s name cannot hold white space, a dot, *, > or a slash. Rename it.`,
    );
}

function readSetting(block: Block, key: string, { key: at, value }: ConfigEntry): unknown {
  const type = optionIn(block.option, key)?.type;
  if (value.kind === 'null') return undefined;
  if (key === 'subjects') return readSubjects(block);
  if (type === 'duration') return Math.round((block.number(key) ?? 0) * 1e6);
  if (type && type !== 'object' && type !== 'list') return block.scalar(key);
  if (!type && statesExpectation(key, value))
    block.findings.error(
      at,
      'unknown-option',
      `"${key}" is not an option of ${block.option.name}.${strayExpectationAdvice}`,
    );
  const meant = type ? undefined : nearestName(key, block.option.options?.map(({ name }) => name) ?? []);
  if (meant === undefined) return plain(value, key);
  const message = `"${key}" is not an option of ${block.option.name}, and is ignored.${didYouMean(meant)}`;
  block.findings.warning(at, 'unknown-option', message, block.findings.fixes.respell(at, key, meant));
  return undefined;
}

function readDeclared([name, block]: [string, Block]): SandboxConsumer {
  checkServerName(name, block);
  const settings = [...block.object.entries]
    .filter(([key]) => key !== 'consumers' && key !== 'account')
    .map(([key, entry]) => [key, readSetting(block, key, entry)]);
  return { name, config: Object.fromEntries(settings.filter(([, value]) => value !== undefined)) };
}

export function readStreams(sandbox: Block | undefined): SandboxStream[] {
  sandbox?.reportUnknown();
  return (sandbox?.block('streams')?.namedBlocks() ?? []).map(([name, stream]) => ({
    ...readDeclared([name, stream]),
    account: stream.text('account'),
    consumers: stream.block('consumers')?.namedBlocks().map(readDeclared),
  }));
}
