import { describe, expect, test } from 'vitest';
import { clientForTest, feedOf, orders, publish, serverForTest } from '../../../e2e/support/engine';
import { subscriberOn } from '../../../e2e/support/layouts';
import { addStream, messagesIn } from '../../../e2e/support/streams';

/** Longer than a test may take, so a failure that waited for it would fail the test. */
const neverTimingOut = { ackTimeoutMs: 600_000, onError: 'continue' } as const;

const problem = (code, outcome = 'failed', subject = 'orders.new') => ({
  outcome,
  error: { code, message: expect.stringContaining(`"${subject}"`), next: expect.any(String) },
});

const stored = { outcome: 'stored' };

describe.each(['tcpUrl', 'wsUrl'])('over %s', (urlKind) => {
  test('an unbound subject stops the run at once', async () => {
    const server = await serverForTest();
    await addStream(server.tcpUrl);
    const rows = orders(3, (row) => (row === 2 ? { subject: 'order.new' } : {}));
    expect(
      await publish(feedOf(server[urlKind], rows), { ...neverTimingOut, onError: 'stop', retries: 99 }),
    ).toMatchObject({
      ending: 'bad-row',
      acks: [stored, problem('no-stream', 'failed', 'order.new'), { outcome: 'unsent' }],
    });
  });

  test('a denied publish fails at once, also without the API, and other subjects go on', async () => {
    const users =
      '{ user: admin, password: p }, { user: ann, password: p, permissions: { publish: ["orders.new", "loose"] } }';
    const server = await serverForTest({ config: `authorization { users = [${users}] }` });
    await addStream(server.tcpUrl, {}, { user: 'admin', pass: 'p' });
    const subjects = ['orders.old', 'orders.new', 'orders.old', 'orders."é\\\u00ad', 'loose'];
    const rows = orders(5, (row) => ({ subject: subjects[row - 1] }));
    const { acks } = await publish(feedOf({ url: server[urlKind], username: 'ann', password: 'p' }, rows), {
      ...neverTimingOut,
      window: 8,
    });
    const denied = (row) => problem('publish-denied', 'failed', subjects[row - 1]);
    expect(acks).toMatchObject([
      denied(1),
      stored,
      denied(3),
      denied(4),
      problem('no-stream', 'failed', 'loose'),
    ]);
  });

  test('headers count towards max_payload, to the byte', async () => {
    const server = await serverForTest({ config: 'max_payload: 1000' });
    await addStream(server.tcpUrl);
    const headerBytes = 'NATS/1.0\r\nNats-Msg-Id:m-1\r\n\r\n'.length;
    const rows = orders(2, (row) => ({ data: new Uint8Array(1002 - row - headerBytes) }));
    expect((await publish(feedOf(server[urlKind], rows), neverTimingOut)).acks).toMatchObject([
      problem('max-payload'),
      stored,
    ]);
  });
});

test.each([
  ['well before the ack timeout', neverTimingOut],
  ['at a short ack timeout', { ackTimeoutMs: 200 }],
])('a silent subscriber does not hide that the subject is unbound, %s', async (_, options) => {
  const { tcpUrl } = await serverForTest({ release: 'current' });
  await subscriberOn(tcpUrl, 'orders.>');
  expect((await publish(feedOf(tcpUrl, orders(1)), options)).acks).toMatchObject([problem('no-stream')]);
});

test.each([
  ['ack-timeout', undefined],
  ['not-an-ack', 'ok'],
])('a server that cannot trace leaves %s in doubt, and gets no trace', async (code, reply) => {
  const { tcpUrl } = await serverForTest({ release: 'older' });
  const subscription = await subscriberOn(tcpUrl, 'orders.>', reply);
  const { acks } = await publish(feedOf(tcpUrl, orders(1)), { ackTimeoutMs: 700 });
  expect(acks).toMatchObject([problem(code, 'unknown')]);
  expect(acks[0].error.message).toContain('a mapping, an import or a leaf node may lead to one');
  await subscription.drain();
  expect(subscription.getReceived()).toBe(1);
});

test('a slow ack for a mapped subject, which the API calls unbound, is waited for', async () => {
  const { tcpUrl } = await serverForTest({ config: 'mappings { "orders.new": "slow" }' });
  const client = await clientForTest(tcpUrl);
  client.subscribe('slow', {
    callback: (_, message) => void setTimeout(() => message.respond('{"stream":"FAR","seq":1}'), 1600),
  });
  await client.flush();
  expect((await publish(feedOf(tcpUrl, orders(1)), neverTimingOut)).acks).toMatchObject([stored]);
});

test.each(['', 'ok', 'null', '{}', '{"stream":"S","seq":0}', '{"stream":"","seq":1}'])(
  'the reply %j is no ack',
  async (reply) => {
    const { tcpUrl } = await serverForTest({ release: 'current' });
    await subscriberOn(tcpUrl, 'orders.>', reply);
    expect((await publish(feedOf(tcpUrl, orders(1)), neverTimingOut)).acks).toMatchObject([
      problem('not-an-ack'),
    ]);
  },
);

test("a subscriber's reply does not displace the stream's ack", async () => {
  const { tcpUrl } = await serverForTest();
  await addStream(tcpUrl);
  await subscriberOn(tcpUrl, 'orders.>', 'ok');
  expect((await publish(feedOf(tcpUrl, orders(500)), { window: 500 })).totals.stored).toBe(500);
});

test.each([
  ['server', { jetstream: false }],
  ['account', { config: 'accounts { A { users = [{ user: ann, password: p }] } }\nno_auth_user: ann' }],
])('JetStream that is off for the %s is told from an unbound subject', async (scope, settings) => {
  const { tcpUrl } = await serverForTest(settings);
  const { acks } = await publish(feedOf(tcpUrl, orders(1)), neverTimingOut);
  expect(acks).toMatchObject([problem('jetstream-disabled')]);
  expect(acks[0].error.message).toContain(scope);
});

test('a no_ack stream leaves the row unknown, and it is not sent again', async () => {
  const { tcpUrl } = await serverForTest();
  const streams = await addStream(tcpUrl, { no_ack: true });
  const { acks } = await publish(
    feedOf(
      tcpUrl,
      orders(1, () => ({ id: null })),
    ),
    { ...neverTimingOut, retries: 3 },
  );
  expect(acks).toMatchObject([problem('no-ack', 'unknown')]);
  expect(await messagesIn(streams)).toBe(1);
});

test.each([
  ['max-msg-size', { max_msg_size: 100 }, { data: new Uint8Array(101) }],
  ['stream-full', { max_msgs: 1, discard: 'new' }, {}],
  ['stream-full', { max_bytes: 200, discard: 'new' }, { data: new Uint8Array(150) }],
  ['stream-full', { max_msgs_per_subject: 1, discard: 'new', discard_new_per_subject: true }, {}],
  ['headers-too-large', {}, { headers: [['k', 'v'.repeat(70_000)]] }],
  ['rollup-denied', {}, { headers: [['Nats-Rollup', 'all']] }],
  ['wrong-stream', {}, { headers: [['Nats-Expected-Stream', 'OTHER']] }],
  ['wrong-last-sequence', {}, { headers: [['Nats-Expected-Last-Sequence', '7']] }],
  ['wrong-last-subject-sequence', {}, { headers: [['Nats-Expected-Last-Subject-Sequence', '7']] }],
  ['wrong-last-msg-id', {}, { headers: [['Nats-Expected-Last-Msg-Id', 'other']] }],
])('%s is named for a stream with %j', async (code, config, change) => {
  const { tcpUrl } = await serverForTest();
  await addStream(tcpUrl, config);
  const { acks } = await publish(
    feedOf(
      tcpUrl,
      orders(2, (row) => (row === 2 ? change : {})),
    ),
    neverTimingOut,
  );
  expect(acks).toMatchObject([stored, problem(code)]);
});

test('a sealed stream is named', async () => {
  const { tcpUrl } = await serverForTest();
  await (await addStream(tcpUrl)).update('ORDERS', { sealed: true });
  expect((await publish(feedOf(tcpUrl, orders(1)), neverTimingOut)).acks).toMatchObject([
    problem('stream-sealed'),
  ]);
});

test('an account without storage left is told from a full stream', async () => {
  const account = 'jetstream { max_file: 1000 }, users = [{ user: ann, password: p }]';
  const { tcpUrl } = await serverForTest({ config: `accounts { A { ${account} } }\nno_auth_user: ann` });
  await addStream(tcpUrl);
  const { acks } = await publish(
    feedOf(
      tcpUrl,
      orders(10, () => ({ data: new Uint8Array(300) })),
    ),
    neverTimingOut,
  );
  expect(acks.at(-1)).toMatchObject(problem('storage-full'));
});
