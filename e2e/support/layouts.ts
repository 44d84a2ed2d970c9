// Servers on which a stream can be out of a publisher's sight. They run the current release unless told otherwise.
import { expect } from 'vitest';
import { clientForTest, patiently, serverForTest } from './engine';
import type { TestServerSettings } from './nats-server';
import { proxyFor } from './outages';
import { reservePort } from './ports';

/** The login of account B. A connection without a login is in account A. */
export const accountB = { user: 'b', pass: 'secret-of-b' };

/** Configuration for two accounts with JetStream. `a` and `b` are further lines of each, such as exports and imports. */
export function twoAccounts(a: string, b: string) {
  return `accounts {
    A { jetstream: enabled, users: [{ user: a, password: secret-of-a }]\n${a} }
    B { jetstream: enabled, users: [{ user: b, password: secret-of-b }]\n${b} }
  }
  no_auth_user: a`;
}

/** Account A sends `orders.>` to account B as a service, so that the acks of B's streams come back. */
export const serviceImport = twoAccounts(
  'imports: [{ service: { account: B, subject: "orders.>" } }]',
  'exports: [{ service: "orders.>" }]',
);

/** Account B gets a copy of A's `orders.>`, and no ack comes back. */
export const streamExport = twoAccounts(
  'exports: [{ stream: "orders.>" }]',
  'imports: [{ stream: { account: A, subject: "orders.>" } }]',
);

interface LeafSettings {
  readonly hub?: TestServerSettings;
  readonly leaf?: TestServerSettings;
  /** The hub's account that the leaf joins, where the hub has several. */
  readonly login?: typeof accountB;
}

/**
 * A hub in the JetStream domain `hub` and a leaf node in the domain `leaf`. `link` is the proxy between them. Await
 * `linked()` after adding a stream or a subscriber, so that both servers know of it.
 */
export async function hubAndLeaf({ login, ...settings }: LeafSettings = {}) {
  const port = await reservePort();
  const start = (name: 'hub' | 'leaf', leafnodes: string) =>
    serverForTest({
      release: 'current',
      jetstream: `domain: ${name}`,
      ...settings[name],
      config: `server_name: ${name}\nleafnodes { ${leafnodes} }\n${settings[name]?.config ?? ''}`,
    });
  const link = await proxyFor(`nats://127.0.0.1:${port}`);
  // The leaf also dials the address that the hub advertises, and an older leaf refuses a hub that advertises none.
  const hub = await start('hub', `listen: "127.0.0.1:${port}", advertise: "${new URL(link.url).host}"`);
  const url = link.url.replace('//', login ? `//${login.user}:${login.pass}@` : '//');
  const leaf = await start('leaf', `remotes: [{ url: "${url}" }]`);
  const [onHub, onLeaf] = [await clientForTest(hub.tcpUrl, login), await clientForTest(leaf.tcpUrl)];
  let markers = 0;
  // Interest crosses the link in order, so once a new subscription is known on the other side, all earlier ones are.
  const linked = async () => {
    for (const [asking, answering] of [
      [onHub, onLeaf],
      [onLeaf, onHub],
    ]) {
      const marker = `linked.${markers++}`;
      answering.subscribe(marker, { callback: (_, message) => message.respond() });
      await expect.poll(() => asking.request(marker), patiently).toBeTruthy();
    }
  };
  await linked();
  return { hub, leaf, link, linked };
}

/** A plain subscriber that lasts for the current test. Given a `reply`, it answers every message with that. */
export async function subscriberOn(url: string, subject: string, reply?: string, login = {}) {
  const client = await clientForTest(url, login);
  const subscription = client.subscribe(subject, {
    callback: (_, message) => reply !== undefined && message.respond(reply),
  });
  await client.flush();
  return subscription;
}
