import { type Option, option } from '../../options/option';

// The settings of streams and consumers that the editor knows. Others go to the server all the same.

/** The settings, at any depth, that the server takes in nanoseconds. */
export const durationSettings = new Set(
  'duplicate_window max_age subject_delete_marker_ttl ack_wait backoff inactive_threshold idle_heartbeat max_expires priority_timeout'.split(
    ' ',
  ),
);

/** The first version of nats-server that knows each of its newer settings. */
export const settingSince: ReadonlyMap<string, string> = new Map(
  Object.entries({
    '2.10':
      'subject_transform compression first_seq metadata consumer_limits filter_subjects subject_transforms',
    '2.11':
      'allow_msg_ttl subject_delete_marker_ttl pause_until priority_groups priority_policy priority_timeout',
    '2.12': 'allow_atomic allow_msg_counter allow_msg_schedules persist_mode',
  }).flatMap(([version, names]) => names.split(' ').map((name) => [name, version] as const)),
);

const flag = (name: string, meaning: string): Option =>
  option(name, 'boolean', meaning, { default: 'false' });

const limit = (name: string, meaning: string): ReturnType<typeof option> =>
  option(name, 'integer', meaning, { default: '-1', min: -1 });

export const consumerOption = option(
  'consumer',
  'object',
  "A durable consumer of the sandbox, in the server's own words.",
  {
    options: [
      option('filter_subject', 'string', 'The subjects that it takes. The default is all.'),
      option('filter_subjects', 'list', 'Several filters, from nats-server 2.10.'),
      option('deliver_policy', 'string', 'Where it starts, such as all, last or new.', { default: 'all' }),
      option('ack_policy', 'string', 'Which messages must be acked: explicit, all or none.', {
        default: 'explicit',
      }),
      option('ack_wait', 'duration', 'How long it waits for an ack before it delivers again.', {
        default: '30s',
        min: 0,
      }),
      limit('max_deliver', 'How often it delivers one message at most.'),
      option('max_ack_pending', 'integer', 'How many messages may be unacked before it delivers no more.', {
        default: '1000',
        min: -1,
      }),
      option('backoff', 'list', 'The waits before each further delivery, such as [1s, 5s].'),
      option('description', 'string', 'Describes the consumer.'),
    ],
  },
);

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
      flag('discard_new_per_subject', 'Refuses new messages on a subject that is full.'),
      option('max_age', 'duration', 'How long it keeps a message; 0 is for ever.', { default: '0', min: 0 }),
      limit('max_msgs', 'The most messages that it holds.'),
      limit('max_msgs_per_subject', 'The most messages that it holds on one subject.'),
      limit('max_bytes', 'The most bytes that it holds.'),
      limit('max_msg_size', 'The largest message that it takes, in bytes, headers included.'),
      limit('max_consumers', 'The most consumers that it may have.'),
      flag('no_ack', 'Stores messages without acknowledging them.'),
      flag('sealed', 'Refuses every new message.'),
      flag('deny_delete', 'Forbids deleting a message.'),
      flag('deny_purge', 'Forbids purging.'),
      flag('allow_rollup_hdrs', 'Allows the Nats-Rollup header.'),
      option('allow_direct', 'boolean', 'Allows direct reads, which make the checks faster.', {
        default: 'true',
      }),
      flag('allow_atomic', 'Allows atomic batches, from nats-server 2.12.'),
      flag('allow_msg_counter', 'Makes each subject a counter, from nats-server 2.12.'),
      flag('allow_msg_schedules', 'Allows scheduled messages, from nats-server 2.12.'),
      option('num_replicas', 'integer', 'How many nodes hold a copy. More than one needs sandbox.nodes.', {
        default: '1',
        min: 1,
      }),
      option('account', 'string', "Its account in sandbox.config. The default is the publisher's."),
      option('consumers', 'object', 'Its consumers, by name.', { each: consumerOption }),
      flag('allow_msg_ttl', 'Allows the Nats-TTL header, from nats-server 2.11.'),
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

export const streamExpectationOption = option(
  'stream',
  'object',
  'What this stream must gain during the run.',
  {
    options: [
      option(
        'messages',
        'string',
        'A golden .jsonl file, or a list of messages. Each has any of subject, id and headers, and json, text or data.',
      ),
      option('count', 'integer', 'How many messages it must gain.', { min: 0 }),
      option('ignore', 'list', 'The paths that are not compared, such as ["json.at", "json.items.*.id"].'),
      option('order', 'enum', 'Whether the messages must be in the listed order.', {
        values: ['stream', 'any'],
        default: 'stream',
      }),
      option(
        'order_by',
        'string',
        'A path such as json.customer. Each of its values is held to its own order.',
      ),
      option('within', 'duration', 'How long to wait, after the last row, for what is missing.', {
        default: '5s',
        min: 0,
        max: 3_600_000,
      }),
      option('consumers', 'object', 'What its consumers must show, by name.', {
        each: option('consumer', 'object', 'What this consumer must show.', {
          options: [
            option('pending', 'integer', 'How many messages it has still to get or to ack.', { min: 0 }),
            option('deliveries', 'integer', 'How many deliveries it made during the run, repeats included.', {
              min: 0,
            }),
          ],
        }),
      }),
    ],
  },
);
