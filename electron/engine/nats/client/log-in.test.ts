import { createServer as createHttpServer, request } from 'node:http';
import { createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { makeCertificates, makeOperator, makeUserKey } from '../../../../e2e/support/credentials';
import { feedOf, orders, patiently, publish, runOf, serverForTest } from '../../../../e2e/support/engine';
import { listen } from '../../../../e2e/support/outages';
import { addStream, messagesIn } from '../../../../e2e/support/streams';
import { connect } from '../connection';

/** Stores a row and names the transport, or gives the code of whatever prevented it. */
async function tryTarget(target) {
  try {
    const connection = await connect(target);
    await connection
      .api('STREAM.CREATE.ORDERS', { name: 'ORDERS', subjects: ['orders.>'] })
      .finally(() => connection.close());
  } catch (error) {
    expect(error.failure.next).toBeTruthy();
    return error.failure.code;
  }
  const { totals, server } = await publish(
    feedOf(
      target,
      orders(1, () => ({ id: null })),
    ),
  );
  return totals.stored === 1 && server.transport;
}

const failureAt = (target) =>
  connect(target).then(
    (connection) => connection.close(),
    (error) => error.failure,
  );

/** It takes connections and never speaks. `sockets` are those still open. */
async function silentPort() {
  const sockets = new Set();
  const silent = createServer((socket) => {
    sockets.add(socket);
    socket
      .on('error', () => socket.destroy())
      .on('close', () => sockets.delete(socket))
      .resume();
  });
  onTestFinished(() => void silent.close());
  const port = await listen(silent);
  return { sockets, tcpUrl: `nats://127.0.0.1:${port}`, wsUrl: `ws://127.0.0.1:${port}` };
}

describe.each([
  { urlKind: 'tcpUrl', plain: 'TCP', secure: 'TLS', secured: (url) => url.replace('nats:', 'tls:') },
  {
    urlKind: 'wsUrl',
    plain: 'WebSocket',
    secure: 'secure WebSocket',
    secured: (url) => url.replace('ws:', 'wss:'),
  },
])('over $plain', ({ urlKind, plain, secure, secured }) => {
  test('an nkey logs in, and a stranger or a malformed one does not', async () => {
    const user = makeUserKey();
    const url = (
      await serverForTest({ config: `authorization { timeout: 30, users = [{ nkey: ${user.publicKey} }] }` })
    )[urlKind];
    expect(await tryTarget({ url, nkeySeed: `${user.seed}\n` })).toBe(plain);
    expect(await tryTarget({ url, nkeySeed: makeUserKey().seed })).toBe('auth-failed');
    expect(await tryTarget({ url, nkeySeed: 'SUnonsense' })).toBe('bad-login-key');
  });

  test("a .creds file logs in, and another operator's or a malformed one does not", async () => {
    const { config, creds } = makeOperator();
    const url = (await serverForTest({ config }))[urlKind];
    expect(await tryTarget({ url, creds })).toBe(plain);
    expect(await tryTarget({ url, creds: creds.replaceAll('\n', '\r\n') })).toBe(plain);
    expect(await tryTarget({ url, creds: makeOperator().creds })).toBe('auth-failed');
    expect(await tryTarget({ url, creds: 'nonsense' })).toBe('bad-login-key');
  });

  test.each([
    [{ exp: 1e9 }, 'expired at 2001-09-09T01:46:40Z'],
    [{ nbf: 5e9 }, 'is not valid before 2128-06-11T08:53:20Z'],
  ])('a JWT with the date %j is named as the cause', async (dates, words) => {
    const { config, credsWith } = makeOperator();
    const url = (await serverForTest({ config }))[urlKind];
    expect(await failureAt({ url, creds: credsWith(dates) })).toMatchObject({
      code: 'auth-failed',
      message: expect.stringContaining(words),
    });
  });

  test.each(['no TLS', 'TLS', 'TLS first'])(
    'a full server with %s is named as full, every time',
    async (kind) => {
      const { ca, settings } = makeCertificates();
      const tlsFirst = kind === 'TLS first';
      const tls =
        kind === 'no TLS'
          ? { config: '' }
          : { ...settings(false, `handshake_first: ${tlsFirst}`), release: 'current' };
      const server = await serverForTest({ ...tls, config: `${tls.config}\nmax_connections: 1` });
      const target = { url: server[urlKind], tlsFirst, tls: kind === 'no TLS' ? {} : { ca } };
      const only = await connect(target);
      onTestFinished(() => only.close());
      for (let attempt = 0; attempt < 10; attempt++) {
        expect(await failureAt(target)).toMatchObject({
          message: expect.stringContaining('maximum connections exceeded'),
          next: expect.stringContaining('max_connections'),
        });
      }
    },
  );

  test('a certificate is trusted only with its CA', async () => {
    const { ca, settings } = makeCertificates();
    const url = secured((await serverForTest(settings()))[urlKind]);
    expect(await tryTarget({ url, tls: { ca } })).toBe(secure);
    expect(await tryTarget({ url })).toBe('untrusted-certificate');
    expect(await tryTarget({ url, tls: { ca: makeCertificates().ca } })).toBe('untrusted-certificate');
  });

  test('a certificate is trusted only for the names it lists', async () => {
    const { ca, settings } = makeCertificates('DNS:localhost');
    const url = secured((await serverForTest(settings()))[urlKind]);
    expect(await tryTarget({ url, tls: { ca } })).toBe('untrusted-certificate');
    expect(await tryTarget({ url: url.replace('127.0.0.1', 'localhost'), tls: { ca } })).toBe(secure);
  });

  test('a server that demands a client certificate takes only one from its CA', async () => {
    const { ca, cert, key, settings } = makeCertificates();
    const other = makeCertificates();
    const url = secured((await serverForTest(settings(true)))[urlKind]);
    expect(await tryTarget({ url, tls: { ca, cert, key } })).toBe(secure);
    expect(await tryTarget({ url, tls: { ca } })).toBe('client-certificate');
    expect(await tryTarget({ url, tls: { ca, cert: other.cert, key: other.key } })).toBe(
      'client-certificate',
    );
    expect(await tryTarget({ url, tls: { ca, cert, key: other.key } })).toBe('bad-login-key');
  });

  test('a URL that demands TLS is refused by a plain server before the credentials are tried', async () => {
    const server = await serverForTest({ config: 'authorization { token: right }' });
    expect(await tryTarget({ url: secured(server[urlKind]), token: 'wrong' })).toBe('tls-not-offered');
  });

  test('whatever asks for TLS holds for a plain URL too, and is named', async () => {
    const [server, down] = await Promise.all([serverForTest(), serverForTest()]);
    await down.kill();
    const { ca, cert, key } = makeCertificates();
    const url = server[urlKind];
    const list = `${secured(down[urlKind])},${url}`;
    for (const [target, setting] of [
      [{ url, tls: { ca } }, 'by ca'],
      [{ url, tls: { cert, key } }, 'by cert, key'],
      [{ url, tlsFirst: true }, 'tls_first'],
      [{ url: list }, `by ${list.slice(0, 6)}`],
    ]) {
      expect(await failureAt(target)).toMatchObject({ message: expect.stringContaining(setting) });
    }
  });

  test('a port where nothing listens is named as such', async () => {
    const server = await serverForTest();
    await server.kill();
    expect(await tryTarget({ url: server[urlKind] })).toBe('connection-refused');
  });

  test('a denied inbox fails the run before any row, and an allowed prefix cures it', async () => {
    const users = '{ user: ann, password: p, permissions: { subscribe: "mine.>" } }';
    const server = await serverForTest({ config: `authorization { users = [${users}] }` });
    const target = { url: server[urlKind], username: 'ann', password: 'p' };
    const streams = await addStream(server.tcpUrl, {}, { user: 'ann', pass: 'p', inboxPrefix: 'mine' });
    expect(await publish(feedOf(target, orders(1)))).toMatchObject({
      ending: 'unreachable',
      failure: { code: 'inbox-denied' },
    });
    expect(await messagesIn(streams)).toBe(0);
    expect(await publish(feedOf({ ...target, inboxPrefix: 'mine' }, orders(1)))).toMatchObject({
      totals: { stored: 1 },
    });
  });

  test('Stop while a port stays silent closes the socket', async () => {
    const { sockets, [urlKind]: url } = await silentPort();
    const run = runOf(feedOf(url, orders(2)));
    await expect.poll(() => sockets.size, patiently).toBeGreaterThan(0);
    run.stop();
    expect(await run.ended).toMatchObject({ ending: 'stopped', totals: { unsent: 2 } });
    await expect.poll(() => sockets.size, patiently).toBe(0);
  });
});

test('a port that stays silent is given up on, and no socket is left open', async () => {
  const { sockets, tcpUrl, wsUrl } = await silentPort();
  const codes = await Promise.all([tcpUrl, wsUrl].map((url) => tryTarget({ url })));
  expect(codes).toEqual(['connect-timeout', 'connect-timeout']);
  await expect.poll(() => sockets.size, patiently).toBe(0);
});

test('a scheme that does not fit the port is named', async () => {
  const [open, secure] = await Promise.all([serverForTest(), serverForTest(makeCertificates().settings())]);
  const urls = [
    `ws://127.0.0.1:${open.tcpPort}`,
    `nats://127.0.0.1:${open.wsPort}`,
    `ws://127.0.0.1:${secure.wsPort}`,
    `wss://127.0.0.1:${secure.tcpPort}`,
    `tls://127.0.0.1:${secure.wsPort}`,
  ];
  expect(await Promise.all(urls.map((url) => tryTarget({ url })))).toEqual(urls.map(() => 'wrong-scheme'));
});

test.each([
  [false, 'timeout: 0.3'],
  [true, 'timeout: 0.3'],
  [false, ''],
])(
  'a server with handshake_first (verify: %s, %s) names tls_first to a client without it',
  async (verify, timeout) => {
    const { ca, cert, key, settings } = makeCertificates();
    const url = (
      await serverForTest({ ...settings(verify, `handshake_first: true\n${timeout}`), release: 'current' })
    ).tcpUrl;
    expect(await tryTarget({ url, tls: { ca, cert, key } })).toBe('tls-first');
  },
);

test('with tls_first, certificates are checked both ways, and a server that greets first is named', async () => {
  const { ca, cert, key, settings } = makeCertificates();
  const url = (await serverForTest({ ...settings(true, 'handshake_first: true'), release: 'current' }))
    .tcpUrl;
  const greeting = (await serverForTest(settings())).tcpUrl;
  expect(await tryTarget({ url, tlsFirst: true, tls: { ca, cert, key } })).toBe('TLS');
  expect(await tryTarget({ url, tlsFirst: true, tls: { ca } })).toBe('client-certificate');
  expect(await tryTarget({ url, tlsFirst: true, tls: { cert, key } })).toBe('untrusted-certificate');
  expect(await tryTarget({ url: greeting, tlsFirst: true, tls: { ca } })).toBe('tls-first');
});

test('a server that greets only after waiting for a handshake takes both kinds of client', async () => {
  const { ca, settings } = makeCertificates();
  const url = (await serverForTest({ ...settings(false, 'handshake_first: "900ms"'), release: 'current' }))
    .tcpUrl;
  expect(
    await Promise.all([true, false].map((tlsFirst) => failureAt({ url, tlsFirst, tls: { ca } }))),
  ).toEqual([undefined, undefined]);
});

test('a proxy that drops the Upgrade header is not taken for a TLS port', async () => {
  const { wsPort } = await serverForTest();
  const proxy = createHttpServer((_, response) => {
    request({ host: '127.0.0.1', port: wsPort }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode)),
    ).end();
  });
  onTestFinished(() => void proxy.close());
  expect(await failureAt({ url: `ws://127.0.0.1:${await listen(proxy)}` })).toMatchObject({
    code: 'connect-failed',
    message: expect.stringContaining('HTTP 400'),
    next: expect.stringContaining('Upgrade'),
  });
});

test("API requests go to the target's JetStream domain", async () => {
  const url = (await serverForTest({ jetstream: 'domain: hub' })).tcpUrl;
  expect(await tryTarget({ url, domain: 'hub' })).toBe('TCP');
  expect(await tryTarget({ url, domain: 'leaf' })).toBe('unknown-domain');
  expect(await tryTarget({ url, domain: 'a b' })).toBe('bad-connection-setting');
});
