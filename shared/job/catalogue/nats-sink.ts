import { partTypes } from '../../pipeline/output';
import { inputOptions, option, parallelism, pluginName } from '../../options/option';

export const mappingOption = option(
  'native_format_fields',
  'object',
  'Which field feeds each part of a native message. When given, it replaces the whole default mapping.',
  {
    default: '{ id = id, subject = subject, headers = headers, data = data }',
    options: [
      option(
        'subject',
        'field',
        "The string field with each row's subject. A blank one takes the subject option.",
        { fieldType: partTypes.subject },
      ),
      option('id', 'field', 'The string field sent as Nats-Msg-Id, by which a stream drops duplicates.', {
        fieldType: partTypes.id,
      }),
      option('headers', 'field', 'The map<string,string> field whose entries become headers.', {
        fieldType: partTypes.headers,
      }),
      option('data', 'field', 'The bytes field that is the payload.', {
        fieldType: partTypes.data,
        required: true,
      }),
    ],
  },
);

export const natsSink = option(
  'NatsJetStream',
  'plugin',
  'Publishes each row to NATS JetStream and waits for its ack.',
  {
    options: [
      option('url', 'string', 'The server, such as "nats://127.0.0.1:4222", or several with commas.', {
        required: true,
      }),
      option(
        'subject',
        'string',
        'The subject of every JSON message, and the fallback for a native row without one.',
      ),
      option(
        'format',
        'enum',
        'json sends the whole row as JSON. native takes subject, id, headers and data from fields.',
        {
          values: ['json', 'native'],
          takesOrdinal: true,
          default: 'json',
        },
      ),
      mappingOption,
      option(
        'include_row_kind_header',
        'boolean',
        "Adds the row's kind to a native message as the header x-seatunnel-row-kind.",
        { default: 'true' },
      ),
      option('username', 'string', 'The user to log in as. Needs password.'),
      option('password', 'string', "The user's password. Needs username."),
      option('token', 'string', 'A token to log in with, in place of username and password.'),
      ...inputOptions,
      parallelism,
      option(
        'multi_table_sink_replica',
        'integer',
        'Writers for each table in SeaTunnel. It changes no message.',
        { default: '1' },
      ),
      pluginName,
    ],
  },
);
