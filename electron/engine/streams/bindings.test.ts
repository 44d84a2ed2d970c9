import { expect, test } from 'vitest';
import { clientForTest, feedOf, orders, publish, serverForTest } from '../../../e2e/support/engine';
import { addStream, messagesIn, unhurried } from '../../../e2e/support/streams';
import { checkBindings } from './bindings';

test('it warns of what a run would meet, and stores nothing', async () => {
  const { tcpUrl } = await serverForTest({ config: 'max_payload: 4096' });
  const streams = await addStream(tcpUrl, { duplicate_window: 30e9, max_msg_size: 100 });
  const settings = {
    FULL: { max_msgs: 1, discard: 'new' },
    RING: { max_bytes: 10 },
    MUTE: { no_ack: true },
    IDLE: { retention: 'interest' },
    SEALED: {},
  };
  const rows = [
    { id: 'same' },
    { id: 'same' },
    { id: null },
    { data: Buffer.alloc(90) },
    { data: Buffer.alloc(4090) },
    ...Object.keys(settings).map((subject) => ({ subject, id: 'same' })),
  ];
  for (const [name, config] of Object.entries(settings))
    await streams.add({ name, subjects: [name], ...config });
  await streams.update('SEALED', { sealed: true });
  await publish(
    feedOf(
      tcpUrl,
      orders(1, () => ({ subject: 'FULL' })),
    ),
  );

  const { summary, subjects } = await checkBindings([
    feedOf(
      tcpUrl,
      orders(rows.length, (row) => rows[row - 1]),
    ),
  ]);
  expect(subjects[0]).toMatchObject({
    subject: 'orders.new',
    rows: 5,
    stream: 'ORDERS',
    pattern: 'orders.>',
    duplicateWindowMs: 30_000,
  });
  expect(summary.warnings.map(({ code, stream }) => [code, stream])).toEqual([
    ['max-payload', undefined],
    ['max-msg-size', 'ORDERS'],
    ['repeated-ids', 'ORDERS'],
    ['stream-full', 'FULL'],
    ['stream-drops-old', 'RING'],
    ['no-ack', 'MUTE'],
    ['no-interest', 'IDLE'],
    ['stream-sealed', 'SEALED'],
    ['no-ids', undefined],
  ]);
  expect(summary.warnings[2].message).toBe('1 row repeats an earlier id (row 2, "same").');
  expect(await messagesIn(streams)).toBe(0);
});

test('it warns of a subject transform where the server has one', async () => {
  const { tcpUrl } = await serverForTest();
  const config = {
    name: 'ORDERS',
    subjects: ['orders.>'],
    subject_transform: { src: 'orders.>', dest: 'new.>' },
  };
  // Before 2.10 the server drops that key.
  const reply = await (
    await clientForTest(tcpUrl)
  ).request('$JS.API.STREAM.CREATE.ORDERS', JSON.stringify(config), unhurried);
  const isKept = 'subject_transform' in reply.json().config;
  const { summary } = await checkBindings([feedOf(tcpUrl, orders(1))]);
  expect(summary.warnings.map(({ code }) => code)).toEqual(isKept ? ['subject-transform'] : []);
});

test('each feed is checked against its own server, and without JetStream nothing is bound', async () => {
  const [on, off] = [await serverForTest(), await serverForTest({ jetstream: false })];
  await addStream(on.tcpUrl);
  const { summary, subjects } = await checkBindings([
    feedOf(on.wsUrl, orders(1), 'a'),
    feedOf(off.tcpUrl, orders(1), 'b'),
  ]);
  expect(subjects).toMatchObject([
    { sink: 'b', status: 'unbound' },
    { sink: 'a', status: 'bound' },
  ]);
  expect(summary.failure.code).toBe('jetstream-disabled');
});

test('it copes with 2,000 streams and 100,000 distinct subjects', async () => {
  const { tcpUrl } = await serverForTest();
  const streams = await addStream(tcpUrl);
  for (let n = 1; n < 2000; n++)
    await streams.add({ name: `T${n}`, subjects: [`tenant.t${n}.>`], storage: 'memory' });
  const rows = orders(100_000, (row) => ({ subject: `tenant.t${row % 2000}.order${row}` }));
  const { summary, subjects, surveys } = await checkBindings([feedOf(tcpUrl, rows)]);
  expect(summary).toMatchObject({ bound: 99_950, unbound: 50 });
  expect(
    subjects.slice(50).every(({ subject, stream }) => stream === subject.split('.')[1].toUpperCase()),
  ).toBe(true);
  expect(surveys.get('sink').remedyFor('tenants.t1999.x', false).nearest[0].stream).toBe('T1999');
});
