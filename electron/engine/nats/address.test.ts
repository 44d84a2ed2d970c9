import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAddresses } from './address';

test.each([
  ['host', { url: 'nats://host:4222', login: {} }],
  [' TLS://host:1/ ', { scheme: 'tls', url: 'tls://host:1' }],
  ['wss://host/nats?key=k', { url: 'wss://host:443/nats', query: '?key=k' }],
  ['nats://[::1]:5', { host: '::1', port: 5 }],
  ['nats://t0ken@host', { login: { token: 't0ken' } }],
  [
    'nats://ann:123/p@ss%2C@host',
    { url: 'nats://host:4222', login: { username: 'ann', password: '123/p@ss,' } },
  ],
  ['ann:100%@host:1', { port: 1, login: { password: '100%' } }],
])('%s is read', (text, address) => {
  expect(parseAddresses(text)).toMatchObject([address]);
});

test.each([
  '',
  ' , ',
  'http://host',
  'nats://',
  'host:0',
  'host:70000',
  'a b',
  'nats://ann:s3cret',
  'nats://s3cret:12,x@host',
])('"%s" is refused without being quoted', (text) => {
  expect(() => parseAddresses(text)).toThrow(/^(?!.*s3cret).*erver URL/);
});

test('any text gives addresses without credentials, or a bad-url failure', () => {
  const piece = fc.oneof(
    fc.constantFrom('nats://', 'ws://', '@', ':', ',', '[', ']', '%', '/', 'h', '80'),
    fc.string(),
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    let addresses;
    try {
      addresses = parseAddresses(pieces.join(''));
    } catch (error) {
      return error.failure.code === 'bad-url';
    }
    return addresses.every(({ url }) => new URL(url).username === '');
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
