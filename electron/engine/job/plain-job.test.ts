import { expect, it } from 'vitest';
import { clock, jobText, loadText, outgoingOf } from '../../../e2e/support/jobs';
import { checkRows } from '../../../shared/job/check/check-rows';
import { exportPlainJob } from './plain-job';

const exported = (text) => exportPlainJob(loadText(text).job, { runId: 'run-1', clock });

it('writes values in so that the plain job sends the same messages, without a warning or a secret', async () => {
  const text = `source { FakeSource { row.num = 20, schema { fields {
      s = string, b = boolean, l = bigint, f = float, d = double, c = "decimal(30,9)", data = bytes, day = date, t = timestamp
      none = "null", a = array<int>, m = "map<int,{x = time}>", r { "in ner" = string } } }, plugin_output = all } }
    sink {
      NatsJetStream { plugin_input = all, url = "nats://u:hunter2@127.0.0.1", subject = j }
      NatsJetStream { plugin_input = all, url = "nats://127.0.0.1", token = hunter2, format = native }
    }
    bench { repeat = 2, columns { subject = "o.{{partition 4 .s}}", id = "{{run}}-{{row}}" } }`;
  const plain = await exported(text);
  expect(plain).not.toMatch(/hunter2|bench/);
  const loaded = loadText(plain, { environment: { NATS_URL_1: 'nats://127.0.0.1', NATS_TOKEN_2: 't' } });
  expect([...loaded.diagnostics, ...checkRows(loaded)]).toEqual([]);
  const sent = async (job) =>
    (await outgoingOf(job)).map(({ message }) => ({ ...message, data: [...message.data] }));
  expect(await sent(loaded)).toEqual(await sent(loadText(text)));
});

it('names the row that cannot be written in', async () => {
  await expect(exported(jobText({ rows: ['[1]', '[x]'] }))).rejects.toThrow(/Row 2: .*"n"/);
});
