import { outcomes } from '../../run/ack';
import { defaultBench, mostRows } from '../bench';
import { fixtureOption, sourcesOption } from './fixture';
import { option } from '../../options/option';

/** The keys that are also flags of the command line. */
export const scalarBenchOptions = [
  option('window', 'integer', 'Publishes in flight at once.', {
    default: `${defaultBench.window}`,
    min: 1,
    max: 8192,
  }),
  option('rate', 'number', 'Rows a second; 0 is unpaced.', { default: `${defaultBench.rate}`, min: 0 }),
  option('repeat', 'integer', 'How many times the rows are sent.', {
    default: `${defaultBench.repeat}`,
    min: 1,
    max: mostRows,
  }),
  option('on_error', 'enum', 'Whether the run stops at the first failed row or goes on.', {
    values: ['stop', 'continue'],
    default: defaultBench.onError,
  }),
  option('ack_timeout', 'duration', 'How long to wait for an ack, such as 500ms or 30s.', {
    default: `${defaultBench.ackTimeoutMs / 1000}s`,
    min: 1,
    max: 24 * 3_600_000,
  }),
  option('retries', 'integer', 'Further attempts for a row caught in an outage.', {
    default: `${defaultBench.retries}`,
    min: 0,
  }),
  option('seed', 'integer', 'Makes generated rows and the lost-ack drill reproducible.', {
    default: `${defaultBench.seed}`,
  }),
  option('drop_acks', 'number', 'The fraction of acks to discard, to rehearse lost acks.', {
    default: `${defaultBench.dropAcks}`,
    min: 0,
    max: 1,
  }),
  option(
    'dlq',
    'string',
    'The subject for rows that cannot be mapped or are refused, with the reason in headers.',
  ),
  option(
    'order_by',
    'field',
    "Keeps one row in flight for each value of this field, so that a key's rows are stored in row order.",
  ),
];

const limit = (name: string, meaning: string): ReturnType<typeof option> =>
  option(name, 'integer', meaning, { default: '-1', min: -1 });

export const streamOption = option(
  'stream',
  'object',
  "A stream of the sandbox, in the server's own words.",
  {
    options: [
      option('subjects', 'list', 'The subjects that it takes, such as ["orders.>"].'),
      option('duplicate_window', 'duration', 'How long it remembers an id.', { default: '1h', min: 0 }),
      option('storage', 'enum', 'Where it keeps messages.', { values: ['file', 'memory'], default: 'file' }),
      option('retention', 'enum', 'When it lets go of a message.', {
        values: ['limits', 'interest', 'workqueue'],
        default: 'limits',
      }),
      option('discard', 'enum', 'Whether a full stream drops old messages or refuses new ones.', {
        values: ['old', 'new'],
        default: 'old',
      }),
      option('discard_new_per_subject', 'boolean', 'Refuses new messages on a subject that is full.', {
        default: 'false',
      }),
      option('max_age', 'duration', 'How long it keeps a message; 0 is for ever.', { default: '0', min: 0 }),
      limit('max_msgs', 'The most messages that it holds.'),
      limit('max_msgs_per_subject', 'The most messages that it holds on one subject.'),
      limit('max_bytes', 'The most bytes that it holds.'),
      limit('max_msg_size', 'The largest message that it takes, in bytes, headers included.'),
      limit('max_consumers', 'The most consumers that it may have.'),
      option('no_ack', 'boolean', 'Stores messages without acknowledging them.', { default: 'false' }),
      option('sealed', 'boolean', 'Refuses every new message.', { default: 'false' }),
      option('deny_delete', 'boolean', 'Forbids deleting a message.', { default: 'false' }),
      option('deny_purge', 'boolean', 'Forbids purging.', { default: 'false' }),
      option('allow_rollup_hdrs', 'boolean', 'Allows the Nats-Rollup header.', { default: 'false' }),
      option('allow_direct', 'boolean', 'Allows direct reads.', { default: 'false' }),
      option('allow_msg_ttl', 'boolean', 'Allows the Nats-TTL header, from nats-server 2.11.', {
        default: 'false',
      }),
      option('description', 'string', 'Describes the stream.'),
      option(
        'subject_transform',
        'object',
        'Rewrites stored subjects, as { src, dest }, from nats-server 2.10.',
      ),
      option('republish', 'object', 'Publishes stored messages again, as { src, dest }.'),
      option('mirror', 'object', 'The stream that this one mirrors, as { name }.'),
      option('sources', 'list', 'The streams that this one copies from, each as { name }.'),
    ],
  },
);

const expectOption = option('expect', 'object', 'What a run must show in order to pass.', {
  options: [
    ...outcomes.map((outcome) =>
      option(outcome, 'integer', `How many rows must end as ${outcome}.`, { min: 0 }),
    ),
    option('stream', 'string', 'The stream that must take every acked row.'),
    option('rows', 'list', 'What single rows must show.', {
      options: [
        option('row', 'integer', "The row's number, from 1.", { required: true, min: 1 }),
        option('sink', 'string', 'With several sinks: which one, such as "NatsJetStream#2".'),
        option('outcome', 'enum', 'How the row must end.', { values: outcomes }),
        option('stream', 'string', 'The stream that must take it.'),
        option('subject', 'string', 'The subject that it must have.'),
        option('error', 'string', 'The error code that it must fail with, such as no-stream.'),
      ],
    }),
  ],
});

export const benchSection = option(
  'bench',
  'section',
  "Sinkbench's own settings. SeaTunnel ignores this block.",
  {
    options: [
      ...scalarBenchOptions,
      fixtureOption,
      sourcesOption,
      option(
        'columns',
        'object',
        'Computed fields, added to each row or replacing a field. A block of templates makes a map.',
        {
          each: option(
            'column',
            'string',
            'A template: {{.field}}, {{partition 4 .field}}, {{hash .a .b}}, {{json .}}, {{row}}, {{run}}, {{uuid}}, {{now}}.',
          ),
        },
      ),
      option('sandbox', 'object', 'How the sandbox is set up for this job.', {
        options: [
          option(
            'streams',
            'object',
            'Its streams, by name. With none, one is made that covers the subjects.',
            { each: streamOption },
          ),
        ],
      }),
      expectOption,
    ],
  },
);
