import { expect, test } from 'vitest';
import { checkSubjects } from '../../../e2e/support/bindings';
import { ordersServer, serverForTest } from '../../../e2e/support/engine';
import {
  accountB,
  hubAndLeaf,
  serviceImport,
  streamExport,
  subscriberOn,
  twoAccounts,
} from '../../../e2e/support/layouts';
import { replicatedOrders, storedRows } from '../../../e2e/support/outages';
import { addStream, messagesIn } from '../../../e2e/support/streams';
import { LocalServer } from '../../sandbox/local-server';
import { findNatsRelease } from '../../sandbox/server-program';
import { releases } from '../../../e2e/support/nats-server';
import { checkSubject } from './bindings';

const current = (config = '') => ordersServer({ release: 'current', config });

const numbered = (prefix: string, count: number) => Array.from({ length: count }, (_, n) => `${prefix}.${n}`);

/** ORDERS is in account B, and the check runs in account A. */
async function ordersInAccountB(config: string) {
  const { tcpUrl } = await serverForTest({ release: 'current', config });
  return { url: tcpUrl, streams: await addStream(tcpUrl, {}, accountB) };
}

/** The target of a user with these publish permissions. */
async function userWho(publish: string) {
  const users = `{ user: admin, password: a }, { user: app, password: b, permissions { publish { ${publish} } } }`;
  const { url } = await current(`authorization { users: [${users}] }\nno_auth_user: admin`);
  return url.replace('//', '//app:b@');
}

test('a mapping is followed into a stream and away from one', async () => {
  const { url, streams } = await current('mappings { "in.*": "orders.$1", "orders.lost": "void.lost" }');
  const { of, codes } = await checkSubjects(url, ['in.eu', 'orders.lost']);
  expect(of('in.eu')).toMatchObject({
    status: 'bound',
    stream: 'ORDERS',
    pattern: 'orders.>',
    storedAs: 'orders.eu',
    route: [
      { step: 'mapping', to: 'orders.eu' },
      { step: 'stream', stream: 'ORDERS' },
    ],
    remedy: undefined,
  });
  expect(of('orders.lost')).toMatchObject({
    status: 'unbound',
    route: [{ step: 'mapping', to: 'void.lost' }],
    remedy: { newStream: { pattern: 'void.>' } },
  });
  expect([codes, await messagesIn(streams)]).toEqual([[], 0]);
});

test('a weighted mapping is bound only if a stream takes each destination', async () => {
  const halves = (one: string, other: string) =>
    `[{ dest: ${one}, weight: 50% }, { dest: ${other}, weight: 50% }]`;
  const { url } = await current(
    `mappings { both: ${halves('orders.a', 'orders.b')}, half: ${halves('orders.a', 'void')} }`,
  );
  const { of, codes } = await checkSubjects(url, ['both', 'half']);
  expect(of('both').status).toBe('bound');
  expect(of('half')).toMatchObject({
    status: 'unknown',
    route: [{ step: 'mapping', to: 'void' }],
    remedy: undefined,
  });
  expect(codes).toEqual(['weighted-mapping']);
});

test('a weighted mapping that loses messages leaves none of its many subjects bound', async () => {
  const { url } = await current(
    'mappings { "in.*": [{ dest: "orders.$1", weight: 50% }, { dest: "void.$1", weight: 50% }] }',
  );
  const { summary } = await checkSubjects(url, numbered('in', 120));
  expect(summary).toMatchObject({ bound: 0, unbound: 0, unknown: 120 });
});

test("a stream's transform gives the stored subject", async () => {
  const { tcpUrl } = await serverForTest({ release: 'current' });
  await addStream(tcpUrl, { subject_transform: { src: 'orders.>', dest: 'new.>' } });
  const { of, codes } = await checkSubjects(tcpUrl, ['orders.a']);
  expect([of('orders.a').storedAs, codes]).toEqual(['new.a', ['subject-transform']]);
});

test('a plain subscriber is on the route, gets nothing, and binds nothing', async () => {
  const { url } = await current();
  const subscriber = await subscriberOn(url, 'audit.>', '{}');
  const { of } = await checkSubjects(url, ['audit.a']);
  expect(of('audit.a')).toMatchObject({
    status: 'unbound',
    route: [{ step: 'subscriber', subject: 'audit.>' }],
  });
  await subscriber.drain();
  expect(subscriber.getReceived()).toBe(0);
});

test('a service import without allow_trace is unknown, and no new stream is advised', async () => {
  const { url, streams } = await ordersInAccountB(serviceImport);
  expect((await checkSubjects(url, ['orders.a'])).of('orders.a')).toMatchObject({
    status: 'unknown',
    reason: expect.stringContaining('account B'),
    route: [{ step: 'import', kind: 'service', account: 'B', to: 'orders.a' }],
    remedy: undefined,
  });
  expect(await messagesIn(streams)).toBe(0);
});

test("a service import with allow_trace shows the other account's stream, and not a local one of its name", async () => {
  const { url, streams } = await ordersInAccountB(
    twoAccounts(
      'imports: [{ service: { account: B, subject: "orders.>" } }]',
      'exports: [{ service: "orders.>", allow_trace: true }]',
    ),
  );
  await addStream(url, { subjects: ['local.>'], no_ack: true });
  const { of, codes } = await checkSubjects(url, ['orders.a']);
  expect(of('orders.a')).toMatchObject({
    status: 'bound',
    stream: 'ORDERS',
    pattern: undefined,
    storedAs: 'orders.a',
    route: [{ step: 'import', account: 'B' }, { step: 'stream' }],
  });
  expect([codes, await messagesIn(streams)]).toEqual([['settings-unseen'], 0]);
});

test('a stream export is unknown, or with allow_trace bound to a stream that cannot ack', async () => {
  const hidden = await ordersInAccountB(streamExport);
  expect((await checkSubjects(hidden.url, ['orders.a'])).of('orders.a')).toMatchObject({
    status: 'unknown',
    route: [{ step: 'import', kind: 'stream', account: 'B' }],
    remedy: undefined,
  });
  const shown = await ordersInAccountB(
    twoAccounts(
      'exports: [{ stream: "orders.>" }]',
      'imports: [{ stream: { account: A, subject: "orders.>" }, allow_trace: true }]',
    ),
  );
  const { of, codes } = await checkSubjects(shown.url, ['orders.a']);
  expect([of('orders.a').status, codes]).toEqual(['bound', ['no-ack', 'settings-unseen']]);
  expect([await messagesIn(hidden.streams), await messagesIn(shown.streams)]).toEqual([0, 0]);
});

test("a leaf node's stream is found, with its own settings and not those of the hub's of that name", async () => {
  const { hub, leaf, linked } = await hubAndLeaf();
  await addStream(hub.tcpUrl, { subjects: ['local.>'] });
  const streams = await addStream(leaf.tcpUrl, { duplicate_window: 7e9, no_ack: true });
  await linked();
  const { of, codes } = await checkSubjects(hub.tcpUrl, ['orders.a', 'local.a', 'other']);
  expect(of('orders.a')).toMatchObject({
    status: 'bound',
    domain: 'leaf',
    duplicateWindowMs: 7000,
    route: [
      { step: 'server', name: 'leaf', link: 'leaf' },
      { step: 'stream', stream: 'ORDERS', domain: 'leaf' },
    ],
  });
  expect([of('local.a').pattern, of('other').status]).toEqual(['local.>', 'unbound']);
  expect([codes, await messagesIn(streams)]).toEqual([['no-ack'], 0]);
});

test('a replicated stream is found from a follower, and stores no trace', async () => {
  const { leader, followers } = await replicatedOrders({ release: 'current' });
  const { of } = await checkSubjects(followers[0].tcpUrl, ['orders.a']);
  expect(of('orders.a')).toMatchObject({
    status: 'bound',
    route: [{ step: 'server', link: 'route' }, { step: 'stream' }],
  });
  expect(await storedRows(leader.tcpUrl)).toEqual([]);
});

test('a subject that this user may not publish to is denied', async () => {
  const { of, summary } = await checkSubjects(await userWho('deny: "orders.secret"'), [
    'orders.secret',
    'orders.a',
  ]);
  expect(of('orders.secret')).toMatchObject({ status: 'denied', remedy: undefined });
  expect(summary).toMatchObject({ denied: 1, bound: 1, warnings: [] });
});

test('a user with an allow-list is told what a trace needs, and following that works', async () => {
  const subjects = ['orders.a', 'orders.b'];
  const without = await checkSubjects(await userWho('allow: ["orders.a", "$JS.API.>"]'), subjects);
  expect(without.summary).toMatchObject({ unknown: 2, warnings: [{ code: 'trace-denied' }] });
  expect(without.warning('trace-denied').next).toContain('publish to _INBOX.>');
  const { of } = await checkSubjects(await userWho('allow: ["orders.a", "$JS.API.>", "_INBOX.>"]'), subjects);
  expect(subjects.map((subject) => of(subject).status)).toEqual(['bound', 'denied']);
});

test('a user without the JetStream API still sees the stream on the route', async () => {
  const { summary } = await checkSubjects(await userWho('deny: "$JS.API.>"'), ['orders.a']);
  expect(summary).toMatchObject({ bound: 1, failure: undefined, warnings: [{ code: 'settings-unseen' }] });
});

test('an older server gets no trace, and a subject that it does not list is unknown', async () => {
  const { url, streams } = await ordersServer({
    release: 'older',
    config: 'mappings { "in.*": "orders.$1" }',
  });
  const subscriber = await subscriberOn(url, '*.a');
  const { of, codes } = await checkSubjects(url, ['orders.a', 'in.a']);
  expect(of('orders.a')).toMatchObject({ status: 'bound', stream: 'ORDERS', storedAs: undefined });
  expect(of('in.a').status).toBe('unknown');
  expect(Object.keys(of('in.a').remedy)).toEqual(['nearest']);
  await subscriber.drain();
  expect([codes, subscriber.getReceived(), await messagesIn(streams)]).toEqual([['not-traced'], 0, 0]);
});

test('an older leaf node gets no trace, and what lies behind it is unknown', async () => {
  const { hub, leaf, linked } = await hubAndLeaf({ leaf: { release: 'older' } });
  const streams = await addStream(leaf.tcpUrl);
  const subscriber = await subscriberOn(leaf.tcpUrl, 'orders.>');
  await linked();
  expect((await checkSubjects(hub.tcpUrl, ['orders.a'])).of('orders.a')).toMatchObject({
    status: 'unknown',
    reason: 'It passes to the server leaf, which is too old to trace it.',
    remedy: undefined,
  });
  await linked();
  expect([subscriber.getReceived(), await messagesIn(streams)]).toEqual([0, 0]);
});

test('a typed subject is unknown while the server is down, and is not traced on an older one in its place', async ({
  onTestFinished,
}) => {
  const { server, url } = await current();
  const { survey } = await checkSubjects(url, ['orders.a']);
  await server.kill();
  expect(await checkSubject(survey, 'orders.b')).toMatchObject({
    status: 'unknown',
    reason: expect.stringContaining(url.slice(7)),
  });

  const older = new LocalServer(await findNatsRelease(releases.older), {});
  onTestFinished(() => older.stop());
  older.tcpPort = server.tcpPort;
  await older.start();
  const streams = await addStream(url);
  expect(await checkSubject(survey, 'orders.b')).not.toHaveProperty('route');
  expect(await messagesIn(streams)).toBe(0);
});

test('past the sample, a subject is unknown if the traces did not bear the listed patterns out', async () => {
  const { url } = await current('mappings { "orders.moved.*": "void.$1" }');
  const { of, codes } = await checkSubjects(url, [
    ...numbered('orders', 20_000),
    ...numbered('orders.moved', 100),
    'other',
  ]);
  expect(
    ['orders.19999', 'orders.moved.0', 'orders.moved.1', 'other'].map((subject) => of(subject).status),
  ).toEqual(['bound', 'unbound', 'unknown', 'unbound']);
  expect(codes).toEqual(['sampled']);
});
