import { connect, jwtAuthenticator, nkeyAuthenticator } from 'nats.ws';
import WebSocket from 'ws';
import { clientOptions, type Client, type Dial, type Transport } from './client';
import { tlsDemands, tlsOptions } from './tls';
import { joinNextWrites } from './transcript';

function transportOf(client: Client, socket: WebSocket): Transport {
  return {
    client,
    // ws copies the bytes when it masks them, so the caller may reuse this buffer.
    write: (frames) => socket.send(frames),
    divert(read) {
      socket.binaryType = 'nodebuffer';
      socket.removeAllListeners('message').on('message', read);
    },
  };
}

export const dial: Dial = (address, target, hangUp, transcript) =>
  new Promise((resolve, reject) => {
    const encrypted = tlsDemands(target).length > 0;
    // The port is always written out, so it stays the same under wss.
    const url = (encrypted ? address.url.replace(/^ws:/, 'wss:') : address.url) + address.query;
    let socket: WebSocket;
    const wsFactory = async (): Promise<{ socket: WebSocket; encrypted: boolean }> => {
      hangUp.throwIfAborted();
      socket = new WebSocket(url, { ...(encrypted && tlsOptions(target)), perMessageDeflate: false });
      // The client would pass the error on without its code.
      socket.on('error', reject).on('message', transcript.add);
      socket.once('upgrade', (response) => socket.once('message', () => joinNextWrites(response.socket)));
      hangUp.addEventListener('abort', () => socket.terminate());
      return { socket, encrypted };
    };
    const login = clientOptions(address, target, { jwtAuthenticator, nkeyAuthenticator });
    const options = { ...login, servers: address.url, wsFactory };
    connect(options).then((client) => {
      socket.off('message', transcript.add);
      resolve(transportOf(client as unknown as Client, socket));
    }, reject);
  });
