import { feedsOf } from '../../electron/engine/sources/feeds';
import { loadJob } from '../../shared/job/read/load';
import { isError } from '../../shared/text/diagnostic';

export const clock = new Date(2031, 4, 9, 8, 30, 15, 250);

/** A job with one FakeSource and one NatsJetStream sink, from the text of their blocks. */
export function jobText({
  fields = 'n = int',
  rows = ['[1]'],
  source = '',
  sink = 'subject = "a.b"',
  rest = '',
} = {}) {
  const listed = rows.map((values) => `      { kind = INSERT, fields = ${values} }\n`).join('');
  return `${rest}
source {
  FakeSource {
    schema { fields { ${fields} } }
    rows = [\n${listed}    ]
    ${source}
  }
}
sink {
  NatsJetStream {
    url = "nats://127.0.0.1:4222"
    ${sink}
  }
}
env {}
`;
}

export function loadText(text, { variables = {}, environment = {}, overrides = {}, syntax = 'hocon' } = {}) {
  const surroundings = {
    syntax,
    variables: new Map(Object.entries(variables)),
    environment,
    readInclude: () => undefined,
  };
  return loadJob(text, surroundings, overrides);
}

export const errorsOf = (diagnostics) => diagnostics.filter(isError).map(({ message }) => message);

/** Everything that a job's feeds give, one sink after the other. */
export async function outgoingOf(loaded, options = {}) {
  const errors = errorsOf(loaded.diagnostics);
  if (errors.length > 0) throw new Error(errors.join('\n'));
  const outgoing = [];
  for (const feed of feedsOf(loaded.job, { runId: 'run-1', clock, ...options })) {
    for await (const batch of feed.batches()) outgoing.push(...batch);
  }
  return outgoing;
}

/** Each row's payload as text, or its failure's code. */
export async function payloadsOf(text, options) {
  const outgoing = await outgoingOf(loadText(text, options));
  return outgoing.map(({ message, failure }) => failure?.code ?? Buffer.from(message.data).toString());
}

/** A native job with one row for each `[subject, id]`. A row's payload is its number. */
export function routedJob(routes: [subject: string, id?: string][], bench = '', sink = '') {
  return jobText({
    fields: 'subject = string, id = string, data = bytes',
    rows: routes.map(([subject, id = null], index) => JSON.stringify([subject, id, btoa(`${index + 1}`)])),
    sink: `format = native\n${sink}`,
    rest: `bench {\n${bench}\n}`,
  });
}

/** A JSON job of `count` generated rows on `orders.new`. */
export const generatedJob = (count: number) => `
env {}
source { FakeSource { row.num = ${count}, schema { fields { n = int } } } }
sink { NatsJetStream { url = "nats://127.0.0.1:4222", subject = "orders.new" } }
`;

/** For a `bench` block. */
export const ordersStream = 'sandbox { streams { ORDERS { subjects = ["orders.>"] } } }';
