import { connect as connectSocket } from 'node:net';
import { FailureError } from '../../../shared/run/failure';
import type { Target } from '../../../shared/run/target';
import type { Address } from './address';
import type { Line } from './client';
import { connectFailure, wrongScheme } from './connect-failure';

/** A NATS port greets at once. After this much silence it is worth asking whether the port speaks HTTP. */
const greetingMs = 750;

/** Logs in with the client that suits the scheme, which is loaded only now. */
export async function logIn(address: Address, target: Target, hangUp: AbortSignal): Promise<Line> {
  const overWebSocket = address.scheme === 'ws' || address.scheme === 'wss';
  const { dial } = await (overWebSocket ? import('./websocket') : import('./tcp'));
  const done = new AbortController();
  try {
    return await new Promise<Line>((resolve, reject) => {
      dial(address, target, hangUp).then(resolve, reject);
      hangUp.addEventListener('abort', () => reject(hangUp.reason), { signal: done.signal });
      if (overWebSocket) return;
      const onHttp = (): void => reject(new FailureError(wrongScheme(address, 'HTTP', 'ws:// or wss://')));
      const timer = setTimeout(() => askForHttp(address, done.signal, onHttp), greetingMs);
      done.signal.addEventListener('abort', () => clearTimeout(timer));
    });
  } catch (error) {
    throw error instanceof FailureError ? error : new FailureError(connectFailure(error, address, target));
  } finally {
    done.abort();
  }
}

function askForHttp({ host, port }: Address, signal: AbortSignal, onHttp: () => void): void {
  const socket = connectSocket({ host, port, signal });
  // The login under way reports whatever else is wrong with the port.
  socket.on('error', () => socket.destroy());
  socket.once('data', (answer) => answer.toString('latin1').startsWith('HTTP/') && onHttp());
  socket.write('GET / HTTP/1.0\r\n\r\n');
}
