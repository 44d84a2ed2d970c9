// What Sinkbench needs of the two NATS clients. docs/nats-client.md lists each use of their internals.
import type { ConnectionOptions, NatsConnection } from 'nats';
import type { Target } from '../../../../shared/run/target';
import type { Address } from '../address';
import { authenticatorsOf, type Authenticators } from './authenticator';
import type { Transcript } from './transcript';

/** A logged-in connection of either client. Both keep their protocol handler in the same public field. */
export interface Client extends NatsConnection {
  readonly protocol: {
    readonly transport: { isEncrypted(): boolean };
    readonly parser: { readonly state: number; parse(chunk: Uint8Array): void };
  };
}

/** A client and its socket. Publishes and acks pass the client's queues by, which cost more than all the rest. */
export interface Transport {
  readonly client: Client;
  /** Takes whole protocol messages. The bytes may be changed afterwards. */
  write(frames: Buffer): void;
  /** From now on incoming bytes go here, in place of the client's parser. They are valid only during the call. */
  divert(read: (chunk: Buffer) => void): void;
}

/** Logs in at one address. Aborting `hangUp` destroys the socket, at any time and whatever it still holds. */
export type Dial = (
  address: Address,
  target: Target,
  hangUp: AbortSignal,
  transcript: Transcript,
) => Promise<Transport>;

export const connectTimeoutMs = 5000;

export function clientOptions(address: Address, target: Target, library: Authenticators): ConnectionOptions {
  // As in SeaTunnel's client and the nats command, credentials in the URL win over those beside it, except a JWT.
  const hasUrlLogin = Object.keys(address.login).length > 0;
  const login = hasUrlLogin ? address.login : target;
  const authenticator =
    hasUrlLogin && !target.creds && !target.userJwt ? [] : authenticatorsOf(target, library);
  return {
    name: 'Sinkbench',
    user: login.username,
    pass: login.password,
    token: login.token,
    authenticator,
    // The publisher reconnects by itself: the clients would drop buffered publishes without a word.
    reconnect: false,
    ignoreClusterUpdates: true,
    noAsyncTraces: true,
    timeout: connectTimeoutMs,
    pingInterval: 10_000,
    maxPingOut: 3,
  };
}
