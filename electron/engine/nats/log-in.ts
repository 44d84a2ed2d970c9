import { connect as connectSocket } from 'node:net';
import { FailureError } from '../../../shared/run/failure';
import type { Target } from '../../../shared/run/target';
import type { Address } from './address';
import { connectTimeoutMs, type Transport } from './client';
import { connectFailure, wrongScheme } from './connect-failure';

/** A NATS port greets at once. After this much silence it is worth asking whether the port speaks HTTP. */
const greetingMs = 750;

/** Logs in with the client that suits the scheme, which is loaded only now. */
export async function logIn(address: Address, target: Target, hangUp: AbortSignal): Promise<Transport> {
  const overWebSocket = address.scheme === 'ws' || address.scheme === 'wss';
  const { dial } = await (overWebSocket ? import('./websocket') : import('./tcp'));
  const done = new AbortController();
  try {
    return await new Promise<Transport>((resolve, reject) => {
      dial(address, target, hangUp).then(resolve, reject);
      hangUp.addEventListener('abort', () => reject(hangUp.reason), { signal: done.signal });
      if (overWebSocket) return;
      const timer = setTimeout(async () => {
        const answer = await answerToHttp(address, done.signal);
        if (answer.startsWith('HTTP/'))
          reject(new FailureError(wrongScheme(address, 'HTTP', 'ws:// or wss://')));
      }, greetingMs);
      done.signal.addEventListener('abort', () => clearTimeout(timer));
    });
  } catch (error) {
    if (error instanceof FailureError) throw error;
    const failure = connectFailure(error, address, target);
    // To a WebSocket's handshake, the NATS port looks like one without TLS, even when it has it.
    const isNatsPort =
      overWebSocket &&
      failure.code === 'tls-not-offered' &&
      (await answerToHttp(address, done.signal)).startsWith('INFO ');
    throw new FailureError(isNatsPort ? wrongScheme(address, 'plain NATS', 'nats:// or tls://') : failure);
  } finally {
    done.abort();
  }
}

/** The first thing that a port says, or nothing. The login itself reports whatever else is wrong with the port. */
function answerToHttp({ host, port }: Address, signal: AbortSignal): Promise<string> {
  return new Promise((resolve) => {
    const socket = connectSocket({ host, port, signal });
    socket.setTimeout(connectTimeoutMs, () => socket.destroy());
    socket.on('error', () => resolve('')).on('close', () => resolve(''));
    socket.once('data', (answer) => resolve(answer.toString('latin1')));
    socket.write('GET / HTTP/1.0\r\n\r\n');
  });
}
