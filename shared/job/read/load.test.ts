import { describe, expect, it } from 'vitest';
import { errorsOf, jobText, loadText, outgoingOf, payloadsOf } from '../../../e2e/support/jobs';
import { defaultBench } from '../bench';
import { benchOverride } from './read-bench';

const errorsIn = (text, options) => errorsOf(loadText(text, options).diagnostics);
const sinkOf = (text, options) => loadText(text, options).job.sinks[0];

const fake = (output, value, type = 'int') =>
  `FakeSource { ${output}, schema { fields { n = ${type} } }, rows = [{ kind = INSERT, fields = [${value}] }] }`;
const nats = (input) => `NatsJetStream { url = "nats://127.0.0.1:4222", subject = s, ${input} }`;
const wired = (sources, sinks, rest = '') =>
  `source {\n${sources.join('\n')}\n}\nsink {\n${sinks.join('\n')}\n}\n${rest}`;

describe('listed rows are sent once for each split', () => {
  it.each([
    ['env { parallelism = 2 }', '', 2],
    ['env { parallelism = 2 }', 'parallelism = 1', 1],
    ['', 'split.num = 3', 3],
    ['', 'split { num = 2 }, parallelism = 2', 4],
    ['', 'split.num = 9, row.num = 2', 2],
    ['', 'row.num = 100', 1],
    ['', 'row { num = 0 }', 0],
  ])('%s %s gives %i copies', async (rest, source, copies) => {
    const payloads = await payloadsOf(jobText({ rest, source, rows: ['[1]', '[2]'] }));
    expect(payloads).toEqual(Array(copies).fill(['{"n":1}', '{"n":2}']).flat());
  });
});

it('sends the rows before and after a bad one, and names its row and field', async () => {
  const outgoing = await outgoingOf(
    loadText(jobText({ fields: 'o { n = int }', rows: ['[[1]]', '[[x]]', '[[3]]'] })),
  );
  expect(outgoing.map(({ failure }) => failure?.message)).toEqual([
    undefined,
    expect.stringMatching(/^Row 2: .*"o\.n"/),
    undefined,
  ]);
});

it('repeats a few rows in order, as often as it is told', async () => {
  const payloads = await payloadsOf(jobText({ rows: ['[1]', '[2]', '[3]'] }), { overrides: { repeat: 200 } });
  expect(payloads).toEqual(Array(200).fill(['{"n":1}', '{"n":2}', '{"n":3}']).flat());
});

it('names line ends of CR alone as the reason that a comment swallowed the job', () => {
  expect(errorsIn(`# A job\n${jobText()}`.replaceAll('\n', '\r'))[0]).toContain('CR alone');
});

describe('wiring', () => {
  it('gives each sink the sources that it names, in that order', async () => {
    const text = wired(
      [fake('plugin_output = a, result_table_name = old', 1), fake('result_table_name = b', 2)],
      [nats('plugin_input = [b, a]'), nats('source_table_name = b')],
    );
    expect(loadText(text).job.sinks.map(({ name }) => name)).toEqual(['NatsJetStream#1', 'NatsJetStream#2']);
    expect(await payloadsOf(text)).toEqual(['{"n":2}', '{"n":1}', '{"n":2}']);
  });

  it('joins one source and one sink whatever they are called, in any case', async () => {
    expect(
      await payloadsOf(
        wired([fake('plugin_output = a', 1)], [nats('plugin_input = b')])
          .replace('FakeSource', 'fakesource')
          .replace('NatsJet', 'NATSJET'),
      ),
    ).toEqual(['{"n":1}']);
  });

  it.each([
    [
      [fake('plugin_output = a', 1), fake('row.num = 1', 2)],
      [nats('plugin_input = a')],
      'needs a plugin_output',
    ],
    [[fake('plugin_output = a', 1)], [nats('plugin_input = a'), nats('')], 'needs a plugin_input'],
    [[fake('plugin_output = a', 1), fake('plugin_output = a', 2)], [nats('plugin_input = a')], 'Two plugins'],
    [
      [fake('plugin_output = a', 1), fake('plugin_output = b', 2)],
      [nats('plugin_input = a')],
      'Nothing reads "b"',
    ],
    [[fake('plugin_output = a', 1)], [nats('plugin_input = a'), nats('plugin_input = z')], 'named "z"'],
    [
      [fake('plugin_output = a', 1), fake('plugin_output = b', 2, 'bigint')],
      [nats('plugin_input = [a, b]')],
      'equal schemas',
    ],
    [['Jdbc { query = "select 1" }'], [nats('')], 'cannot run the source Jdbc'],
    [[fake('row.num = 1', 1)], ['Console {}'], 'cannot run the sink Console'],
    [[], [nats('')], 'no source'],
  ])('refuses %j into %j: %s', (sources, sinks, message) => {
    expect(errorsIn(wired(sources, sinks))).toEqual([expect.stringContaining(message)]);
  });

  it('names a transform that it cannot run', () => {
    expect(errorsIn(jobText({ rest: 'transform { DynamicCompile {} }' }))).toEqual([
      expect.stringContaining('transform DynamicCompile'),
    ]);
  });

  it('skips another sink, and what feeds it alone, with warnings', async () => {
    const text = wired(
      [fake('plugin_output = a', 1), 'Kafka { plugin_output = k }'],
      [nats('plugin_input = a'), 'Console { plugin_input = k }'],
    );
    expect(
      loadText(`env {}\n${text}`).diagnostics.map(({ severity, code }) => `${severity} ${code}`),
    ).toEqual(['warning unsupported-source', 'warning unsupported-sink']);
    expect(await payloadsOf(text)).toEqual(['{"n":1}']);
  });
});

describe('variables and placeholders', () => {
  it('fills quoted variables at any depth, from -i alone', async () => {
    const text = jobText({ fields: 's = string', rows: ['["${a}-${b: x:y }-${c}"]'] });
    expect(await payloadsOf(text, { variables: { a: '1' }, environment: { c: '3' } })).toEqual([
      '{"s":"1-x:y-${c}"}',
    ]);
  });

  it.each([
    ['table = "shop.eu.orders"', '${database_name}.${schema_name}.${table_name}', 'shop.eu.orders'],
    [
      'table = "shop.orders"',
      '${table_full_name}.${schema_full_name}.${schema_name:none}',
      'shop.orders.shop.none',
    ],
    ['table = "eu.orders", schema_first = true', '${schema_name}.${database_name}', 'eu.${database_name}'],
    [
      'primaryKey { name = k, columnNames = [n] }',
      '${primary_key}.${field_names}.${table_name}',
      'n.n,m.default',
    ],
    [
      'constraintKeys = [{ constraintType = UNIQUE_KEY, constraintColumns = [{ columnName = m }] }]',
      '${unique_key}',
      'm',
    ],
  ])('with %s the subject %s is %s', (schema, subject, expected) => {
    const text = jobText({
      fields: 'n = int, m = int',
      source: `schema { ${schema} }`,
      sink: `subject = "${subject}"`,
    });
    expect(sinkOf(text).output.subject).toBe(expected);
  });
});

describe('keys', () => {
  const withKey = (key) => jobText({ fields: 's = string', rows: [`[{ ${key} = 1 }]`] });

  it.each(['""', '"a:b"'])('refuses the key %s, yet gives the config', (key) => {
    const { config, diagnostics } = loadText(withKey(key));
    expect(diagnostics.map(({ code }) => code)).toEqual(['bad-key']);
    expect(config).toBeDefined();
  });

  it('splits a quoted key at ->', async () => {
    expect(await payloadsOf(withKey('"a->b" = 0, "a->c"'))).toEqual([
      String.raw`{"s":"{\"a\":{\"b\":0,\"c\":1}}"}`,
    ]);
  });

  it('refuses a schema with both fields and columns', () => {
    expect(errorsIn(jobText({ source: 'schema { columns = [] }' }))).toEqual([
      expect.stringContaining('never both'),
    ]);
  });
});

describe('credentials', () => {
  const login = (rest, sink = 'username = "dXNlcg==", password = "${p:cMOkc3M}"') =>
    jobText({ rest, sink: `subject = s, ${sink}` });

  it('are decoded after variables are filled in', () => {
    expect(sinkOf(login('env { shade.identifier = base64 }')).target).toMatchObject({
      username: 'user',
      password: 'päss',
    });
  });

  it('include the options that shade.options names', () => {
    expect(
      sinkOf(login('env { shade.identifier = base64, shade.options = [subject] }', 'subject = "YS5i"')).output
        .subject,
    ).toBe('a.b');
  });

  it.each(['env { shade.identifier = rot13 }', 'env { shade { identifier = base64 } }'])(
    'stay as written under %s',
    (env) => {
      expect(sinkOf(login(env)).target.username).toBe('dXNlcg==');
      expect(loadText(login(env)).diagnostics.map(({ code }) => code)).toEqual(['shade-ignored']);
    },
  );

  it('must be text', () => {
    expect(errorsIn(login('', 'username = u, password = 123456'))).toEqual([
      expect.stringContaining('quotes'),
    ]);
  });

  it('keep their outer spaces, except for the username', () => {
    expect(sinkOf(login('', 'username = " u ", password = " p "')).target).toMatchObject({
      username: 'u',
      password: ' p ',
    });
  });
});

describe('the bench block', () => {
  const bench = (text) => jobText({ rest: `bench { ${text} }` });

  it('is the connector’s behaviour when it is absent or empty', () => {
    expect(loadText(jobText()).job.bench).toEqual(defaultBench);
    expect(loadText(bench('')).job.bench).toEqual(defaultBench);
  });

  it('is read whole, and a flag wins over it', () => {
    const text =
      bench(`window = 8, rate = 2.5, on_error = continue, ack_timeout = 1m30s, drop_acks = 0.1, dlq = dead, order_by = n
      sandbox { streams { S { subjects = ["a.>"], duplicate_window = 2m, max_msgs = 3, discard = new } } }
      expect { stored = 0, stream = S, rows = [{ row = 1, outcome = failed, error = no-stream }] }`);
    expect(loadText(text, { overrides: benchOverride('window', '64') }).job.bench).toMatchObject({
      window: 64,
      rate: 2.5,
      onError: 'continue',
      ackTimeoutMs: 90_000,
      dropAcks: 0.1,
      dlq: 'dead',
      orderBy: 'n',
      streams: [
        { name: 'S', config: { subjects: ['a.>'], duplicate_window: 120e9, max_msgs: 3, discard: 'new' } },
      ],
      expect: {
        totals: { stored: 0 },
        stream: 'S',
        rows: [{ row: 1, outcome: 'failed', error: 'no-stream' }],
      },
    });
  });

  it.each([
    ['window', '0', '1 to 8,192'],
    ['window', '8193', '1 to 8,192'],
    ['window', '1.5', 'whole number'],
    ['rate', '-1', '0 or more'],
    ['on_error', 'skip', 'stop or continue'],
    ['ack_timeout', '5 parsecs', 'duration'],
    ['ack_timeout', '0s', 'duration'],
    ['drop_acks', '2', '0 to 1'],
    ['dlq', '$JS.API.X', 'system subject'],
  ])('refuses %s = %s, in the file and as a flag', (key, value, message) => {
    expect(errorsIn(bench(`${key} = "${value}"`))).toEqual([expect.stringContaining(message)]);
    expect(() => benchOverride(key, value)).toThrow(message);
  });

  it.each([
    ['expect { stroed = 1 }', 'Did you mean "stored"'],
    ['expect { rows = [{ outcome = stored }] }', 'number of its row'],
    ['expect { rows = [{ row = 1, sink = other }] }', 'no sink "other"'],
    ['order_by = customer', 'not a field'],
    ['sandbox { streams { "a.b" {} } }', "stream's name"],
    ['sandbox { streams { S { subjects = ["a..b"] } } }', 'empty token'],
    ['columns { c = "{{.m}}" }', 'not in the schema'],
    ['columns { c = "{{exec .n}}" }', 'unknown word exec'],
  ])('refuses %s', (text, message) => {
    expect(errorsIn(bench(text))).toEqual([expect.stringContaining(message)]);
  });

  it('refuses more than 10 million rows', () => {
    expect(errorsIn(jobText({ rows: ['[1]', '[2]'] }), { overrides: { repeat: 5_000_000 } })).toEqual([]);
    expect(errorsIn(jobText({ rows: ['[1]', '[2]'] }), { overrides: { repeat: 5_000_001 } })).toEqual([
      expect.stringContaining('10 million'),
    ]);
  });
});

it('reports a job of many faulty plugins without comparing each with all the others', () => {
  const many = (plugin) => Array.from({ length: 10_000 }, (_, index) => plugin(index));
  const sources = many((index) => `Jdbc { plugin_output = rows_${index} }`);
  const sinks = many((index) => `NatsJetStream { plugin_input = rowz_${index} }`);
  expect(errorsIn(wired(sources, sinks))).toHaveLength(100);
});
