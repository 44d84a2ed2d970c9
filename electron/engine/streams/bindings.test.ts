import { expect, test } from 'vitest';
import { checkSubjects } from '../../../e2e/support/bindings';
import { clientForTest, feedOf, orders, publish, serverForTest } from '../../../e2e/support/engine';
import { addStream, messagesIn, unhurried } from '../../../e2e/support/streams';
import { checkBindings } from './bindings';

const releases = ['current', 'older'] as const;

test.each(releases)(
  'on the %s server it warns of what a run would meet, and stores nothing',
  async (release) => {
    const { tcpUrl } = await serverForTest({ release, config: 'max_payload: 4096' });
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
      ...(release === 'older' ? [['not-traced', undefined]] : []),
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
    expect(summary.warnings.find(({ code }) => code === 'repeated-ids').message).toBe(
      '1 row repeats an earlier id (row 2, "same").',
    );
    expect(await messagesIn(streams)).toBe(0);
  },
);

test.each(releases)(
  'on the %s server it names the subject that no consumer of an interest stream wants',
  async (release) => {
    const { tcpUrl } = await serverForTest({ release });
    await addStream(tcpUrl, { retention: 'interest' });
    // A trace's own headers are over this stream's size limit, so its trace says nothing of consumers.
    await addStream(tcpUrl, { name: 'TINY', subjects: ['tiny'], retention: 'interest', max_msg_size: 50 });
    const subject_transform = { src: 'old.>', dest: 'new.>' };
    await addStream(tcpUrl, { name: 'MOVED', subjects: ['old.>'], retention: 'interest', subject_transform });
    const { consumers } = await (await clientForTest(tcpUrl)).jetstreamManager({ ...unhurried });
    await consumers.add('ORDERS', {
      durable_name: 'eu',
      filter_subject: 'orders.eu',
      ack_policy: 'explicit',
    });

    expect((await checkSubjects(tcpUrl, ['orders.eu'])).warning('no-interest')).toBeUndefined();
    const { summary } = await checkSubjects(tcpUrl, ['orders.eu', 'orders.us', 'tiny', 'old.a']);
    expect(summary.warnings.filter(({ code }) => code === 'no-interest')).toMatchObject([
      { stream: 'ORDERS', message: expect.stringContaining('no consumer for "orders.us", so') },
      { stream: 'TINY' },
      { stream: 'MOVED' },
    ]);
  },
);

test.each(releases)(
  'on the %s server it warns of a subject that is already at its limit',
  async (release) => {
    const { tcpUrl } = await serverForTest({ release });
    await addStream(tcpUrl, { max_msgs_per_subject: 2, discard: 'new', discard_new_per_subject: true });
    await publish(feedOf(tcpUrl, orders(2)));

    expect((await checkSubjects(tcpUrl, ['orders.a', 'orders.a'])).warning('stream-full')).toBeUndefined();
    expect((await checkSubjects(tcpUrl, ['orders.a', 'orders.new'])).warning('stream-full').message).toBe(
      'ORDERS is full on "orders.new": max_msgs_per_subject is 2, it holds 2 and the job adds 1.',
    );
  },
);

test('it warns of a counter stream', async () => {
  const { tcpUrl } = await serverForTest({ release: 'current' });
  await addStream(tcpUrl, { allow_msg_counter: true });
  const { subjects, codes } = await checkSubjects(tcpUrl, ['orders.a']);
  expect([subjects[0].status, codes]).toEqual(['bound', ['counter-stream']]);
});

test('each feed is checked against its own server, and without JetStream nothing is bound', async () => {
  const [on, off] = [await serverForTest(), await serverForTest({ release: 'current', jetstream: false })];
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

test('it copes with 2,000 streams and 100,000 distinct subjects, of which it traces a sample', async () => {
  const { tcpUrl } = await serverForTest({ release: 'current' });
  const streams = await addStream(tcpUrl);
  for (let n = 1; n < 2000; n++)
    await streams.add({ name: `T${n}`, subjects: [`tenant.t${n}.>`], storage: 'memory' });
  const rows = orders(100_000, (row) => ({ subject: `tenant.t${row % 2000}.order${row}` }));
  const { summary, subjects, surveys } = await checkBindings([feedOf(tcpUrl, rows)]);
  expect(summary).toMatchObject({ bound: 99_950, unbound: 50, warnings: [{ code: 'sampled' }] });
  const traced = subjects.filter(({ route }) => route).length;
  expect(traced).toBeGreaterThan(20_000);
  expect(summary.warnings[0].message).toContain(
    `${traced.toLocaleString('en')} of 100,000 subjects were traced.`,
  );
  expect(
    subjects.slice(50).every(({ subject, stream }) => stream === subject.split('.')[1].toUpperCase()),
  ).toBe(true);
  expect(surveys.get('sink').remedyFor('tenants.t1999.x', { status: 'unbound' }).nearest[0].stream).toBe(
    'T1999',
  );
});
