import type { Findings } from '../hocon/findings';
import type { ConfigEntry, ConfigValue } from '../hocon/value';
import { didYouMean, nearestName } from '../text/spelling';
import { parseTemplate, type Template } from '../message/template';
import type { Range } from '../text/range';
import { readSubjectTemplate } from './subject-template';

/** What the bridge does with the records of one Kinesis stream. */
export interface Route {
  readonly stream: string;
  readonly encoding: 'json' | 'bytes';
  readonly start: 'new' | 'oldest';
  readonly subject: Template;
  readonly dlq?: Template;
}

export interface BridgeConfig {
  readonly context?: Range & { readonly name: string };
  readonly bucket: string;
  readonly batchSize: number;
  readonly routes: readonly Route[];
}

type Entries = ReadonlyMap<string, ConfigEntry>;

const defaultSubject = parseTemplate('{{.StreamName}}.{{.ShardID}}.{{.PartitionKey}}');
const defaultDlq = parseTemplate('{{.StreamName}}.{{.ShardID}}.dlq');

class ConfigReader {
  constructor(
    private readonly source: string,
    private readonly findings: Findings,
  ) {}

  read(root: ConfigValue): BridgeConfig {
    const top = this.section(root, 'A bridge config', ['nats', 'kinesis', 'batch_size']);
    const nats = this.section(top.get('nats')?.value, 'nats', ['context', 'bucket']);
    const streams = this.section(top.get('kinesis')?.value, 'kinesis');
    if (streams.size === 0) {
      const at = top.get('kinesis')?.key ?? { start: root.start, end: root.start };
      this.findings.error(at, 'missing-option', 'The config names no stream under "kinesis".');
    }
    const bucket = this.text(nats, 'bucket');
    if (bucket && !/^[\w-]+$/.test(bucket.text))
      this.findings.error(bucket, 'bad-value', 'A bucket is named with letters, digits, - and _ only.');
    const context = this.text(nats, 'context');
    return {
      context: context && { start: context.start, end: context.end, name: context.text },
      bucket: bucket?.text ?? 'kinesis-bridge',
      batchSize: this.batchSize(top.get('batch_size')?.value) || 100,
      routes: Array.from(streams, ([stream, entry]) => this.route(stream, entry)),
    };
  }

  private route(stream: string, { key, value }: ConfigEntry): Route {
    if (!/^[\w.-]{1,128}$/.test(stream))
      this.findings.error(
        key,
        'bad-value',
        'A Kinesis stream is named with up to 128 letters, digits, ., - and _.',
      );
    const options = this.section(value, stream, ['encoding', 'start_position', 'nats']);
    const nats = this.section(options.get('nats')?.value, 'nats', ['subject', 'dlq']);
    const encoding = this.choice(options, 'encoding', ['bytes', 'json']);
    const start = this.start(options);
    const [subject, dlq] = (['subject', 'dlq'] as const).map((use) => {
      const written = this.text(nats, use);
      return written && readSubjectTemplate(written, { use, encoding, source: this.source }, this.findings);
    });
    return {
      stream,
      encoding,
      start,
      subject: subject ?? defaultSubject,
      dlq: dlq ?? (subject ? undefined : defaultDlq),
    };
  }

  private start(options: Entries): Route['start'] {
    const written = options.get('start_position')?.value;
    if (written?.kind !== 'string' || written.value !== 'earliest')
      return this.choice(options, 'start_position', ['new', 'oldest']);
    this.findings.warning(
      written,
      'not-in-bridge',
      'The bridge refuses "earliest", although its README names it. Write oldest, which Sinkbench takes it for.',
      { title: 'Change to oldest', edits: [{ start: written.start, end: written.end, text: 'oldest' }] },
    );
    return 'oldest';
  }

  private section(value: ConfigValue | undefined, name: string, known?: readonly string[]): Entries {
    if (value?.kind !== 'object') {
      if (value && value.kind !== 'null')
        this.findings.error(
          value,
          'wrong-type',
          `${name} takes keys, each on an indented line as key: value.`,
        );
      return new Map();
    }
    for (const [key, entry] of value.entries) {
      if (!known || known.includes(key)) continue;
      const meant = nearestName(key, known);
      const message = `The bridge has no option "${key}" here, so it is ignored.${didYouMean(meant)}`;
      const fix =
        meant === undefined
          ? undefined
          : { title: `Change to ${meant}`, edits: [{ ...entry.key, text: meant }] };
      this.findings.warning(entry.key, 'unknown-option', message, fix);
    }
    return value.entries;
  }

  /** Undefined when it is absent or empty, which the bridge does not tell apart. */
  private text(entries: Entries, key: string): (Range & { text: string }) | undefined {
    const value = entries.get(key)?.value;
    if (!value || value.kind === 'null') return undefined;
    if (value.kind === 'object' || value.kind === 'list') {
      this.findings.error(
        value,
        'wrong-type',
        `${key} takes text. Put a template that starts with {{ in quotes.`,
      );
      return undefined;
    }
    const text = value.kind === 'number' ? value.spelling : String(value.value);
    return text === '' ? undefined : { start: value.start, end: value.end, text };
  }

  /** The first is the default. */
  private choice<const Word extends string>(
    entries: Entries,
    key: string,
    words: readonly [Word, ...Word[]],
  ): Word {
    const written = this.text(entries, key);
    const word = words.find((known) => known === written?.text);
    if (written && !word)
      this.findings.error(
        written,
        'bad-value',
        `${key} is one of ${words.join(', ')}, not "${written.text}".`,
      );
    return word ?? words[0];
  }

  private batchSize(value: ConfigValue | undefined): number {
    if (value?.kind === 'number' && value.value >= 0) return Number(value.value);
    if (value && value.kind !== 'null')
      this.findings.error(value, 'bad-value', 'batch_size is a whole number of records, such as 100.');
    return 0;
  }
}

/** As much of the config as could be understood. `source` is its text. */
export function readBridgeConfig(root: ConfigValue, source: string, findings: Findings): BridgeConfig {
  return new ConfigReader(source, findings).read(root);
}
