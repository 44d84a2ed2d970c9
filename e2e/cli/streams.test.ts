import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inFolderWith, sinkbench, startSinkbench } from '../support/command';
import { feedOf, orders, patiently, publish, serverForTest } from '../support/engine';
import { jobText, routedJob } from '../support/jobs';
import { twoAccounts } from '../support/layouts';
import { addStream, messagesIn } from '../support/streams';

const example = 'examples/wrong-binding.conf';

test('bindings marks the token at fault, and exits with 1', async () => {
  const { code, stdout } = await sinkbench(['bindings', example, '--sandbox']);
  expect(code).toBe(1);
  expect(stdout).toMatch(/orders\.created +1 +ORDERS +orders\.> +1h/);
  expect(stdout).toContain('  unbound  order.created\n           ^^^^^\n  nearest  orders.>  of ORDERS.');
  expect(stdout).toContain("nats stream add ORDER --subjects='order.>' --defaults\n");
});

test('bindings --json asks a real server, publishes nothing, and exits with 0 when all is bound', async () => {
  const { tcpUrl } = await serverForTest({ release: 'current' });
  const streams = await addStream(tcpUrl);
  const bindings = (job: string) => sinkbench(['bindings', job, '--url', tcpUrl, '--json']);
  expect((await bindings(example)).lines('binding')[0]).toMatchObject({
    subject: 'order.created',
    status: 'unbound',
    stream: null,
    nearest: [{ stream: 'ORDERS', pattern: 'orders.>', subjectTokens: [0] }],
  });
  const bound = await bindings('examples/native-mode.conf');
  expect(bound.code).toBe(0);
  expect(bound.lines('warning')).toMatchObject([{ code: 'repeated-ids' }]);
  expect(await messagesIn(streams)).toBe(0);
});

test('bindings shows routes, and exits with 1 for a denied subject and 3 for an unknown one', async () => {
  const app = '{ user: app, password: p, permissions { publish { deny: "local.secret" } } }';
  const config = twoAccounts(
    'imports: [{ service: { account: B, subject: "orders.>" } }], mappings { "in.*": "local.$1" }',
    'exports: [{ service: "orders.>" }]',
  ).replace('users: [', `users: [${app}, `);
  const { tcpUrl } = await serverForTest({ release: 'current', config });
  await addStream(tcpUrl, {
    name: 'LOCAL',
    subjects: ['local.>'],
    subject_transform: { src: 'local.>', dest: 'kept.>' },
  });
  const bindings = (subject: string, ...flags: string[]) => {
    const job = routedJob([[subject, 'id']], '', 'username = app\npassword = p');
    return sinkbench(['bindings', 'job.conf', '--url', tcpUrl, ...flags], inFolderWith({ 'job.conf': job }));
  };

  const mapped = await bindings('in.eu', '--json');
  expect(mapped.code).toBe(0);
  expect(mapped.lines('binding')).toMatchObject([
    {
      status: 'bound',
      storedAs: 'kept.eu',
      route: [
        { step: 'mapping', to: 'local.eu' },
        { step: 'stream', stream: 'LOCAL' },
      ],
    },
  ]);
  expect((await bindings('in.eu')).stdout).toContain(
    '→ mapped to local.eu → stream LOCAL, stored as kept.eu',
  );
  const denied = await bindings('local.secret', '--json');
  expect([denied.code, denied.lines('binding')[0].status]).toEqual([1, 'denied']);
  expect(denied.lines('summary')).toMatchObject([{ denied: 1, passed: false }]);
  const imported = await bindings('orders.a');
  expect(imported.code).toBe(3);
  expect(imported.stdout).toContain('because  It passes into account B');
  expect(imported.stdout).not.toContain('nats stream add');
});

test('a user of an older server without $JS.API cannot check or verify, and still publishes', async () => {
  const users =
    '{ user: admin, password: a }, { user: app, password: b, permissions { publish { deny: "$JS.API.>" } } }';
  const { tcpUrl } = await serverForTest({ release: 'older', config: `authorization { users: [${users}] }` });
  await addStream(tcpUrl, {}, { user: 'admin', pass: 'a' });
  const folder = inFolderWith({ 'job.conf': routedJob([['orders.a']], '', 'username = app\npassword = b') });
  const as = (...words: string[]) => sinkbench([...words, 'job.conf', '--url', tcpUrl, '--json'], folder);
  const checked = await as('bindings');
  expect([checked.code, checked.lines('binding')[0].status]).toEqual([3, 'unknown']);
  expect((await as('run')).code).toBe(0);
  const verified = await as('run', '--verify', '--report', 'r.xml');
  expect(verified.code).toBe(1);
  expect(verified.lines('summary')).toMatchObject([
    { stored: 1, passed: false, verify: { error: { code: 'api-denied' } } },
  ]);
  expect(readFileSync(join(folder.cwd, 'r.xml'), 'utf8')).toMatch(/name="verify".*\n.*<error .*api-denied/);
});

test('run --verify reads back rows and dead letters', async () => {
  const { code, stdout } = await sinkbench(['run', 'examples/dead-letters.conf', '--sandbox', '--verify']);
  expect(stdout).toContain('Read back: 5 matched.');
  expect(code).toBe(0);
});

test('read lists the streams, prints messages, and follows until it is interrupted', async () => {
  const { tcpUrl } = await serverForTest();
  await addStream(tcpUrl);
  await publish(feedOf(tcpUrl, orders(3)));
  const read = (...words: string[]) => sinkbench(['read', ...words, '--url', tcpUrl]);
  expect((await read()).stdout).toMatch(/ORDERS\n +subjects +orders\.>\n +holds +3 messages/);
  expect((await read('ORDERS', '--from', '2', '--limit', '1', '--json')).lines('message')).toMatchObject([
    { stream: 'ORDERS', seq: 2, subject: 'orders.new', id: 'm-2', headers: {}, data: btoa('2') },
  ]);
  const following = startSinkbench(['read', 'ORDERS', '--follow', '--from', '3', '--url', tcpUrl]);
  await expect.poll(() => following.output.stdout, patiently).toContain('m-3');
  await publish(feedOf(tcpUrl, orders(4)));
  await expect.poll(() => following.output.stdout, patiently).toContain('m-4');
  following.child.kill('SIGINT');
  expect((await following.ended).code).toBe(130);
});

test('read and bindings tell a slip from a server out of reach', async () => {
  const server = await serverForTest();
  const codeOf = async (...words: string[]) => (await sinkbench(words)).code;
  expect(await codeOf('read', 'NONE', '--url', server.tcpUrl)).toBe(2);
  expect(await codeOf('read', 'ORDERS', '--sandbox')).toBe(2);
  await server.kill();
  expect(await codeOf('read', 'ORDERS', '--url', server.tcpUrl)).toBe(3);
  expect(await codeOf('bindings', example, '--url', server.tcpUrl)).toBe(3);
});

test('read --fixture gives rows that --rows sends again as the same messages', async () => {
  const { tcpUrl } = await serverForTest();
  await addStream(tcpUrl);
  const kind = ['x-seatunnel-row-kind', 'DELETE'];
  const sent = [
    { id: '007', headers: [kind], data: Uint8Array.of(0, 255, 1) },
    { id: null, headers: [['shop', ' web'], kind], data: new Uint8Array() },
    { id: 'null', headers: [kind], data: Buffer.from('cafe', 'base64') },
  ];
  await publish(
    feedOf(
      tcpUrl,
      orders(3, (row) => sent[row - 1]),
    ),
  );
  const read = (flag: string) => sinkbench(['read', 'ORDERS', flag, '--url', tcpUrl]);
  const fields = 'subject = string, id = string, headers = "map<string,string>", data = bytes';
  const folder = inFolderWith({
    'job.conf': jobText({ fields, rows: [], sink: 'format = native' }),
    'rows.jsonl': (await read('--fixture')).stdout,
  });
  const planned = await sinkbench(
    ['plan', 'job.conf', '--rows', 'rows.jsonl', '--bytes', 'base64', '--json'],
    folder,
  );
  const stored = (await read('--json')).lines('message');
  expect(stored).toHaveLength(3);
  expect(planned.lines('message')).toMatchObject(
    stored.map(({ subject, id, headers, data }) => ({ subject, id, headers, data })),
  );
});
