// Each use of the clients' internals that docs/nats-client.md lists. An upgrade that changes one fails here.
import { NodeTransport } from 'nats/lib/src/node_transport.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { makeCertificates } from '../../../../e2e/support/credentials';
import { serverForTest } from '../../../../e2e/support/engine';
import { parseAddresses } from '../address';
import { logIn } from './log-in';

async function logInTo(target) {
  const hangUp = new AbortController();
  const transport = await logIn(parseAddresses(target.url)[0], target, hangUp.signal);
  onTestFinished(() => transport.client.close());
  return { ...transport, hangUp };
}

test.each(['tcpUrl', 'wsUrl'])(
  'over %s, the parser can be fed by hand and is in state 0 only between messages',
  async (url) => {
    const { client, write, divert } = await logInTo({ url: (await serverForTest())[url] });
    const { parser } = client.protocol;
    const subscription = client.subscribe('greeting', { max: 1 });
    await client.flush();
    const states = [];
    divert((chunk) => {
      for (const byte of chunk) {
        parser.parse(Buffer.from([byte]));
        states.push(parser.state);
      }
    });
    write(Buffer.from('PUB greeting 2\r\nhi\r\n'));
    const texts = [];
    for await (const message of subscription) texts.push(message.string());
    expect(texts).toEqual(['hi']);
    expect(states.indexOf(0)).toBe('MSG greeting 1 2\r\nhi\r\n'.length - 1);
  },
);

test.each(['tcpUrl', 'wsUrl'])(
  'over %s, the client runs on our socket and knows whether it is encrypted',
  async (url) => {
    const { ca, settings } = makeCertificates();
    const plain = await logInTo({ url: (await serverForTest())[url] });
    const secure = await logInTo({ url: (await serverForTest(settings()))[url], tls: { ca } });
    expect([plain, secure].map(({ client }) => client.protocol.transport.isEncrypted())).toEqual([
      false,
      true,
    ]);
    plain.hangUp.abort();
    await plain.client.closed();
  },
);

test('the TCP client calls each method that we override, and the ones that we replace still exist', async () => {
  const names = ['dial', 'tlsFirst', 'loadClientCerts', 'startTLS', 'peekInfo', 'setupHandlers'];
  const spies = names.map((name) => vi.spyOn(NodeTransport.prototype, name));
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
  const { ca, settings } = makeCertificates();
  const server = await serverForTest({ ...settings(false, 'handshake_first: true'), release: 'current' });
  // The login succeeds only if the CA reached the handshake, through loadClientCerts.
  await logInTo({ url: server.tcpUrl, tls: { ca }, tlsFirst: true });
  expect(names.filter((_, index) => spies[index].mock.calls.length > 0)).toEqual([
    'startTLS',
    'peekInfo',
    'setupHandlers',
  ]);
});
