import { once } from 'node:events';
import { connect as connectSocket, isIP, type Socket } from 'node:net';
import type { ConnectionOptions } from 'nats';
import { NatsConnectionImpl, setTransportFactory } from 'nats/lib/nats-base-client/internal_mod.js';
import { credsAuthenticator, nkeyAuthenticator } from 'nats/lib/nats-base-client/authenticator.js';
import { NodeTransport } from 'nats/lib/src/node_transport.js';
import { clientOptions, type Client, type Dial } from './client';

interface SocketOptions extends ConnectionOptions {
  readonly openSocket: () => Socket;
  readonly secureWith: object;
}

/** The client's own transport leaves its socket open when a handshake stalls, so this one is lent ours. */
class LentSocketTransport extends NodeTransport {
  declare options: SocketOptions;

  override async dial(): Promise<Socket> {
    const socket = this.options.openSocket();
    await once(socket, 'connect');
    return socket;
  }

  // Its result joins the TLS options, also when it is the server that asks for TLS.
  override loadClientCerts(): Promise<object> {
    return Promise.resolve(this.options.secureWith);
  }
}

export const dial: Dial = async (address, target, hangUp) => {
  const { host, port } = address;
  const demandsTls = address.scheme === 'tls' || Object.values(target.tls ?? {}).some(Boolean);
  let onChunk: ((chunk: Buffer) => void) | undefined;
  const options: SocketOptions = {
    ...clientOptions(address, target, { credsAuthenticator, nkeyAuthenticator }),
    tls: demandsTls ? {} : null,
    secureWith: { ...target.tls, host, servername: isIP(host) ? undefined : host },
    openSocket: () => {
      hangUp.throwIfAborted();
      // One buffer for every read, and no stream in between.
      const buffer = Buffer.allocUnsafeSlow(64 * 1024);
      const callback = (length: number): boolean => {
        if (onChunk) onChunk(buffer.subarray(0, length));
        else socket.emit('data', Buffer.from(buffer.subarray(0, length)));
        return true;
      };
      const socket: Socket = connectSocket({ host, port, noDelay: true, onread: { buffer, callback } });
      hangUp.addEventListener('abort', () => socket.destroy());
      return socket;
    },
  };
  setTransportFactory({ factory: () => new LentSocketTransport() });
  const client = (await NatsConnectionImpl.connect(options)) as Client;
  // After an upgrade to TLS it is no longer the one that was lent.
  const { socket } = client.protocol.transport as NodeTransport;
  return {
    client,
    write: (frames) => socket.write(Buffer.from(frames)),
    divert(read) {
      onChunk = read;
      socket.removeAllListeners('data').on('data', read);
    },
  };
};
