import { payloadFormats } from '../../message/payload-codec';
import { outcomes } from '../../run/ack';
import { defaultBench, mostRows } from '../bench';
import { fixtureOption, sourcesOption } from './fixture';
import { option } from '../../options/option';
import { streamExpectationOption, streamOption } from './streams';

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
    'kill_leader_at',
    'integer',
    "On a sandbox of three nodes: kills the stream's leader after this many rows.",
    { min: 1 },
  ),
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

const expectOption = option('expect', 'object', 'What a run must show in order to pass.', {
  options: [
    ...outcomes.map((outcome) =>
      option(outcome, 'integer', `How many rows must end as ${outcome}.`, { min: 0 }),
    ),
    option('stream', 'string', 'The stream that must take every acked row.'),
    option('streams', 'object', 'What streams must gain during the run, by name.', {
      each: streamExpectationOption,
    }),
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
      option(
        'control_headers',
        'list',
        'The Nats-* headers that rows carry on purpose, such as ["Nats-TTL"]. They get no warning.',
      ),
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
      option(
        'payload',
        'object',
        'Encodes each JSON payload before it is sent, and decodes what is read back.',
        {
          options: [
            option(
              'format',
              'enum',
              'With json, the payload is checked against a JSON Schema and sent as it is.',
              { required: true, values: payloadFormats },
            ),
            option(
              'schema',
              'string',
              'A .proto, .avsc or JSON Schema file, relative to the job. MessagePack has none.',
            ),
            option('message', 'string', 'The Protobuf message, such as "shop.Order".'),
          ],
        },
      ),
      option('sandbox', 'object', 'How the sandbox is set up for this job.', {
        options: [
          option(
            'config',
            'string',
            'A nats-server.conf, of which the accounts, permissions, imports, mappings and size limits are rehearsed.',
          ),
          option('user', 'string', "The config's user to publish as. The default is the sink's username."),
          option('nodes', 'integer', '1 for a single server, or 3 for a cluster.', {
            default: '1',
            min: 1,
            max: 3,
          }),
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
