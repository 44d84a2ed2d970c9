// Second connections that find out what a port speaks, to explain a failed login. They carry no credentials.
import { connect as connectSocket, isIP, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';
import type { Address } from '../address';
import { connectTimeoutMs } from './client';

const mostCharacters = 16 * 1024;

function probeSocket({ host, port }: Address, signal: AbortSignal): Socket {
  const socket = connectSocket({ host, port, signal });
  // The login itself reports whatever is wrong with the port.
  return socket.setTimeout(connectTimeoutMs, () => socket.destroy()).on('error', () => socket.destroy());
}

/** What the port says to a plain HTTP request until it hangs up, as both a web server and a NATS server then do. */
export function answerToHttp(address: Address, signal: AbortSignal): Promise<string> {
  return new Promise((resolve) => {
    let answer = '';
    const socket = probeSocket(address, signal).on('close', () => resolve(answer));
    socket.on('data', (chunk) => {
      answer += chunk.toString('latin1');
      if (answer.startsWith('HTTP/') || answer.length > mostCharacters) socket.destroy();
    });
    socket.write('GET / HTTP/1.0\r\n\r\n');
  });
}

/** Whether the port takes a TLS handshake as the first thing. Nothing follows it, so any certificate will do. */
export function startsWithTls(address: Address, signal: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = probeSocket(address, signal).on('close', () => resolve(false));
    const servername = isIP(address.host) ? undefined : address.host;
    socket.once('connect', () => {
      connectTls({ socket, servername, rejectUnauthorized: false })
        .on('secureConnect', () => resolve(true))
        .on('error', (error: Error) => resolve(/alert/i.test(error.message)));
    });
  });
}
