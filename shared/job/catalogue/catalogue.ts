import type { TransformPlugin } from '../../pipeline/transform';
import { transformPlugins } from '../../pipeline/transforms/all';
import { benchSection } from './bench';
import { fakeSource } from './fake-source';
import { localFile } from './local-file';
import { natsSink } from './nats-sink';
import {
  type Option,
  option,
  optionIn,
  parallelism,
  inputOptions,
  outputOptions,
  pluginName,
} from '../../options/option';

const engineOnly = 'For the SeaTunnel engine. It changes no message.';

const envSection = option('env', 'section', 'Settings of the whole job.', {
  options: [
    option('job.mode', 'enum', 'Sinkbench sends the same rows in either mode, and then ends.', {
      values: ['BATCH', 'STREAMING'],
      default: 'BATCH',
    }),
    option('job.name', 'string', "The job's name."),
    parallelism,
    option('shade.identifier', 'enum', "base64 decodes the plugins' username, password and token.", {
      values: ['base64'],
    }),
    option('shade.options', 'list', 'Further plugin options to decode.'),
    ...[
      'checkpoint.interval',
      'checkpoint.timeout',
      'min-pause',
      'job.retry.times',
      'job.retry.interval.seconds',
      'read_limit.rows_per_second',
      'read_limit.bytes_per_second',
    ].map((name) => option(name, 'integer', engineOnly)),
    ...['jars', 'savemode.execute.location'].map((name) => option(name, 'string', engineOnly)),
    ...['custom_parameters', 'tag_filter'].map((name) => option(name, 'object', engineOnly)),
  ],
});

const sourceSection = option('source', 'section', 'Where rows come from. Each block in it is one plugin.', {
  required: true,
  options: [fakeSource, localFile],
});

function transformOption({ name, meaning, options }: TransformPlugin): Option {
  const tablePath = option('table_path', 'string', 'The table, such as shop.orders.', { required: true });
  return option(name, 'plugin', meaning, {
    options: [
      ...options,
      ...inputOptions,
      ...outputOptions,
      option(
        'table_match_regex',
        'string',
        "Other tables pass unchanged. It must match a table's whole path.",
        { default: '.*' },
      ),
      option('table_transform', 'list', 'Options for single tables, which replace those above.', {
        options: [tablePath, ...options],
      }),
      parallelism,
      pluginName,
    ],
  });
}

/** Every section, plugin and option that Sinkbench knows. */
export const jobCatalogue = option('job', 'object', 'A SeaTunnel job.', {
  options: [
    envSection,
    sourceSection,
    option(
      'transform',
      'section',
      'Steps between the sources and the sinks. Each block in it is one plugin.',
      { options: transformPlugins.map(transformOption) },
    ),
    option('sink', 'section', 'Where rows go. Each block in it is one plugin.', {
      required: true,
      options: [natsSink],
    }),
    benchSection,
  ],
});

/** The option at a path of keys such as `sink, NatsJetStream, format`. Positions in lists are no part of it. */
export function optionAt(path: readonly string[]): Option | undefined {
  return path.reduce<Option | undefined>((parent, key) => parent && optionIn(parent, key), jobCatalogue);
}
