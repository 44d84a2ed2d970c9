import { connect, credsAuthenticator, nkeyAuthenticator } from 'nats.ws';
import WebSocket from 'ws';
import { clientOptions, type Client, type Dial, type Transport } from './client';

function transportOf(client: Client, socket: WebSocket): Transport {
  return {
    client,
    // Masking makes the copy.
    write: (frames) => socket.send(frames),
    divert(read) {
      socket.binaryType = 'nodebuffer';
      socket.removeAllListeners('message').on('message', read);
    },
  };
}

export const dial: Dial = (address, target, hangUp) =>
  new Promise((resolve, reject) => {
    let socket: WebSocket;
    const wsFactory = async (): Promise<{ socket: WebSocket; encrypted: boolean }> => {
      hangUp.throwIfAborted();
      socket = new WebSocket(address.url + address.query, { ...target.tls, perMessageDeflate: false });
      // The client would pass the error on without its code.
      socket.on('error', reject);
      hangUp.addEventListener('abort', () => socket.terminate());
      return { socket, encrypted: address.scheme === 'wss' };
    };
    const login = clientOptions(address, target, { credsAuthenticator, nkeyAuthenticator });
    const options = { ...login, servers: address.url, wsFactory };
    connect(options).then((client) => resolve(transportOf(client as unknown as Client, socket)), reject);
  });
