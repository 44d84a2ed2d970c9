import { expect, test } from 'vitest';
import { clientForTest } from '../../../e2e/support/engine';
import { generatedJob, jobText, loadText, routedJob } from '../../../e2e/support/jobs';
import { sandboxForTest } from '../../../e2e/support/played';
import { editsFor } from '../../../shared/edit/edits-for';
import { declarationOf } from '../../../shared/edit/stream-declaration';
import { applyEdits } from '../../../shared/text/range';
import { connect } from '../nats/connection';
import { listConsumers, listStreams } from './list';
import { clearSandbox } from './sandbox-streams';

const streams = (text: string) => `on_error = continue, sandbox { streams { ${text} } }`;
const landings = ({ acks }) =>
  acks.map((ack) => ack.error?.code ?? `${ack.outcome} ${ack.stream} ${ack.seq}`);

async function configsOn(sandbox) {
  const client = await clientForTest(new URL(sandbox.loginUrl).host, { token: sandbox.target.token });
  const listed = await (await client.jetstreamManager()).streams.list().next();
  return Object.fromEntries(listed.map(({ config }) => [config.name, config]));
}

test('declared streams are made as declared, and nothing else is bound', async () => {
  const sandbox = await sandboxForTest();
  const declared = streams(`A { subjects = ["a.>"], storage = memory }, B { subjects = ["b"], max_age = 5m }
    C { subjects = ["c"], duplicate_window = 2m }, SEALED { subjects = ["s"], sealed = true }`);
  const text = routedJob([['a.1'], ['b'], ['x'], ['s']], declared);
  const played = await sandbox.playText(text);
  expect(landings(played)).toEqual(['stored A 1', 'stored B 1', 'no-stream', 'stream-sealed']);
  expect(played.automaticStream).toBe(false);
  expect(await configsOn(sandbox)).toMatchObject({
    A: { storage: 'memory', duplicate_window: 3600e9 },
    B: { duplicate_window: 300e9 },
    C: { duplicate_window: 120e9 },
  });
  expect(landings(await sandbox.playText(text))).toEqual([
    'stored A 2',
    'stored B 2',
    'no-stream',
    'stream-sealed',
  ]);
});

test('the automatic stream covers every subject and the dlq', async () => {
  const sandbox = await sandboxForTest();
  const subjects = ['a', 'a.b', 'a.b.c', 'b.*', 'é.>', '_INBOX.mine', 'not legal'];
  const played = await sandbox.playText(
    routedJob(
      subjects.map((subject) => [subject]),
      'dlq = "dead.letters"',
    ),
  );
  expect(played.automaticStream).toBe(true);
  expect(played.progress.totals).toMatchObject({ stored: 6, failed: 1 });
  expect(played.acks[6].deadLetter).toEqual({ subject: 'dead.letters', stream: 'SANDBOX', seq: 7 });
});

const computedSubjects = (count: number, subject: string) =>
  `${generatedJob(count).replace('subject = "orders.new"', 'format = native').replace('n = int', 'data = bytes')}
  bench { window = 256, columns { subject = "${subject}" } }`;

test.each(['orders.{{row}}', 'order-{{row}}', 'tenant-{{row}}.created', 't{{row}}.created.{{row}}'])(
  'the automatic stream covers a thousand and more subjects like %s, and takes nothing else',
  async (subject) => {
    const { acks } = await (await sandboxForTest()).playText(computedSubjects(1100, subject));
    expect(acks.map(({ seq }) => seq)).toEqual(acks.map((_ack, index) => index + 1));
    expect(acks).toHaveLength(1100);
  },
);

test('subjects that no stream could list are refused at once, with the limit', async () => {
  await expect(
    (await sandboxForTest()).playText(computedSubjects(10_001, 'a{{row}}.b{{row}}')),
  ).rejects.toThrow('10,000');
});

test('messages and ids outlast publishes and edits, until the sandbox is cleared', async () => {
  const sandbox = await sandboxForTest();
  await sandbox.playText(routedJob([['a.1', 'm-1']]));
  const edited = routedJob([
    ['b.1', 'm-1'],
    ['c', 'm-2'],
  ]);
  expect(landings(await sandbox.playText(edited))).toEqual(['duplicate SANDBOX 1', 'stored SANDBOX 2']);
  await clearSandbox(sandbox.target);
  expect(landings(await sandbox.playText(edited))).toEqual(['stored SANDBOX 1', 'stored SANDBOX 2']);
});

test('two streams that trade subjects keep their messages, and a dropped stream goes', async () => {
  const sandbox = await sandboxForTest();
  await sandbox.playText(
    routedJob([['x'], ['x'], ['y']], streams('A { subjects = [x] }, B { subjects = [y] }, C {}')),
  );
  const traded = await sandbox.playText(
    routedJob([['x'], ['y']], streams('A { subjects = [y] }, B { subjects = [x] }')),
  );
  expect(landings(traded)).toEqual(['stored B 2', 'stored A 3']);
  expect(Object.keys(await configsOn(sandbox))).toEqual(['A', 'B']);
});

test('a change that the server cannot make in place gives a new stream', async () => {
  const sandbox = await sandboxForTest();
  for (const setting of ['', 'storage = memory', 'retention = workqueue']) {
    const played = await sandbox.playText(routedJob([['x']], streams(`A { subjects = [x], ${setting} }`)));
    expect(landings(played)).toEqual(['stored A 1']);
  }
});

test('a declaration that the server refuses is named, and costs no messages', async () => {
  const sandbox = await sandboxForTest();
  const good = routedJob([['x']], streams('A { subjects = [x] }'));
  await sandbox.playText(good);
  await expect(
    sandbox.playText(
      routedJob([['x']], streams('A { subjects = [z], max_age = 1s, duplicate_window = 1h }')),
    ),
  ).rejects.toMatchObject({
    failure: { code: 'bad-sandbox-stream', message: expect.stringMatching(/stream A: duplicates window/) },
  });
  expect(landings(await sandbox.playText(good))).toEqual(['stored A 2']);
});

test('a copy of a stream brings its settings and its consumers to another sandbox', async () => {
  const declared = `A { subjects = [a], max_age = 2h, allow_rollup_hdrs = true, consumers { w { ack_wait = 1s, backoff = [1s, 5s], max_deliver = 4, filter_subject = a } } }`;
  const copyOf = async (text: string) => {
    const sandbox = await sandboxForTest();
    await sandbox.playText(text);
    const connection = await connect(sandbox.target);
    const [stream] = (await listStreams(connection)).streams;
    const consumers = await listConsumers(connection, stream).finally(() => connection.close());
    return { ...stream, consumers };
  };
  const plain = jobText({ sink: 'subject = a' });
  const first = await copyOf(`${plain}bench { sandbox { streams { ${declared} } } }`);
  const edits = editsFor(loadText(plain), plain, {
    type: 'set-bench',
    path: ['sandbox', 'streams'],
    value: declarationOf([first]),
  });
  const second = await copyOf(applyEdits(plain, edits));
  expect(first.consumers[0].config).toMatchObject({ backoff: [1e9, 5e9], max_deliver: 4 });
  expect([second.config, second.consumers[0].config]).toEqual([first.config, first.consumers[0].config]);
});
