import { once } from 'node:events';
import { connect as connectSocket, isIP, type Socket } from 'node:net';
import type { TLSSocket } from 'node:tls';
import type { ConnectionOptions } from 'nats';
import { NatsConnectionImpl, setTransportFactory } from 'nats/lib/nats-base-client/internal_mod.js';
import { jwtAuthenticator, nkeyAuthenticator } from 'nats/lib/nats-base-client/authenticator.js';
import { NodeTransport } from 'nats/lib/src/node_transport.js';
import { clientOptions, type Client, type Dial } from './client';
import { tlsDemands, tlsOptions } from './tls';
import { joinNextWrites, type Transcript } from './transcript';

interface SocketOptions extends ConnectionOptions {
  readonly openSocket: () => Socket;
  readonly secureWith: () => object;
  readonly transcript: Transcript;
}

/** The client's own transport leaves its socket open when a handshake stalls, so this one is lent ours. */
class LentSocketTransport extends NodeTransport {
  declare options: SocketOptions;

  override async dial(): Promise<Socket> {
    const socket = this.options.openSocket();
    await once(socket, 'connect');
    return socket;
  }

  // The client's own would open a second socket.
  override async tlsFirst(): Promise<TLSSocket> {
    this.socket = await this.dial();
    return this.startTLS();
  }

  // A server may demand TLS that the target did not ask for, and the client then expects TLS options all the same.
  override startTLS(): Promise<TLSSocket> {
    this.options.tls ??= {};
    return super.startTLS();
  }

  // Its result joins the TLS options, also when it is the server that asks for TLS.
  override loadClientCerts(): Promise<object> {
    return Promise.resolve(this.options.secureWith());
  }

  override peekInfo(): ReturnType<NodeTransport['peekInfo']> {
    this.socket.on('data', this.options.transcript.add);
    return super.peekInfo();
  }

  // Called after the greeting and any upgrade to TLS, just before the login is written.
  override setupHandlers(): void {
    super.setupHandlers();
    joinNextWrites(this.socket.on('data', this.options.transcript.add));
  }
}

export const dial: Dial = async (address, target, hangUp, transcript) => {
  const { host, port } = address;
  let onChunk: ((chunk: Buffer) => void) | undefined;
  const options: SocketOptions = {
    ...clientOptions(address, target, { jwtAuthenticator, nkeyAuthenticator }),
    tls: tlsDemands(target).length > 0 ? { handshakeFirst: target.tlsFirst } : null,
    secureWith: () => ({ ...tlsOptions(target), host, servername: isIP(host) ? undefined : host }),
    transcript,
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
  socket.off('data', transcript.add);
  return {
    client,
    write: (frames) => socket.write(Buffer.from(frames)),
    divert(read) {
      onChunk = read;
      socket.removeAllListeners('data').on('data', read);
    },
  };
};
