import { expect, test } from 'vitest';
import { errorsOf, loadText, outgoingOf } from '../../e2e/support/jobs';
import { applyEdits } from '../text/range';
import { editsFor } from './edits-for';

const source = (more = '') =>
  `FakeSource { ${more} schema { fields { from = string, n = int } }, rows = [{ kind = INSERT, fields = ["hi", 7] }] }`;
const sink = (more = '') =>
  `NatsJetStream { ${more} url = "nats://127.0.0.1:1", format = native, subject = a }`;

test.each([
  ['no transform', `source { ${source()} }\nsink { ${sink()} }`],
  [
    'a named source',
    `source { ${source('plugin_output = messages,')} }\nsink { ${sink('plugin_input = messages,')} }`,
  ],
  [
    'an unnamed transform',
    `source { ${source()} }\ntransform { Copy { fields { m = n } } }\nsink { ${sink()} }`,
  ],
  [
    'a query that lists its columns',
    `source { ${source()} }\ntransform { Sql { query = "select \`from\`, n from t" } }\nsink { ${sink()} }`,
  ],
  [
    'a query that passes all on',
    `source { ${source()} }\ntransform { Sql { query = """select * from t where n > 1""" } }\nsink { ${sink()} }`,
  ],
])('plain columns become a payload, an id and headers in a job with %s', async (_, job) => {
  let text = `env {}\n${job}`;
  for (const [part, column] of [
    ['data', 'from'],
    ['id', 'n'],
    ['headers', 'n'],
    ['headers', 'from'],
    ['headers', 'n'],
  ])
    text = applyEdits(
      text,
      editsFor(loadText(text), text, { type: 'map-converted', sink: 'NatsJetStream', part, column }),
    );
  const loaded = loadText(text);
  expect([errorsOf(loaded.diagnostics), loaded.diagnostics.length], text).toEqual([[], 0]);
  const [{ message }] = await outgoingOf(loaded);
  expect([Buffer.from(message.data).toString(), message.id]).toEqual(['hi', '7']);
  expect(Object.fromEntries(message.headers)).toMatchObject({ n: '7', from: 'hi' });
});
