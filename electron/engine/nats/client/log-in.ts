import { FailureError, type Failure } from '../../../../shared/run/failure';
import type { Target } from '../../../../shared/run/target';
import { isWebSocket, type Address } from '../address';
import type { Transport } from './client';
import { connectFailure, serverRefusal, tlsFirstNeeded, wrongScheme } from './connect-failure';
import { answerToHttp, startsWithTls } from './probes';
import { tlsDemands } from './tls';
import { refusalIn, Transcript } from './transcript';

/** A NATS port greets at once. After this much silence it is worth asking what else the port speaks. */
const greetingMs = 750;

/** Logs in with the client that suits the scheme, which is loaded only now. Throws `FailureError`. */
export async function logIn(address: Address, target: Target, hangUp: AbortSignal): Promise<Transport> {
  const { dial } = await (isWebSocket(address) ? import('./websocket') : import('./tcp'));
  const transcript = new Transcript();
  const done = new AbortController();
  const awaitsPlainGreeting = (): boolean =>
    !isWebSocket(address) && !target.tlsFirst && !transcript.hasGreeting;
  let tlsProbe: Promise<boolean> | undefined;
  const probeTls = (): Promise<boolean> => (tlsProbe ??= startsWithTls(address, done.signal));

  /** A cause that the error does not tell, and a second look at the port does. */
  async function causeAtPort({ code }: Failure): Promise<Failure | undefined> {
    if (code === 'tls-not-offered' || code === 'tls-first') {
      const answer = await answerToHttp(address, done.signal);
      // A full server says so in plain text, in the middle of the handshake.
      const refusal = refusalIn(answer);
      if (refusal?.includes('maximum connections')) return serverRefusal(address, refusal);
      if (isWebSocket(address) && answer.startsWith('INFO '))
        return wrongScheme(address, 'plain NATS', 'nats:// or tls://');
      if (!isWebSocket(address) && answer.startsWith('HTTP/'))
        return wrongScheme(address, 'HTTP', 'ws:// or wss://');
    }
    if (transcript.hasGreeting || (code !== 'connect-failed' && code !== 'connect-timeout')) return undefined;
    // Asked only after a failure, because a server may wait a while for TLS and then greet after all.
    if (awaitsPlainGreeting()) return (await probeTls()) ? tlsFirstNeeded(address) : undefined;
    const mayLackTls = code === 'connect-failed' && tlsDemands(target).length === 0;
    return mayLackTls && (await probeTls()) ? wrongScheme(address, 'TLS', 'wss://') : undefined;
  }

  try {
    return await new Promise<Transport>((resolve, reject) => {
      dial(address, target, hangUp, transcript).then(resolve, reject);
      hangUp.addEventListener('abort', () => reject(hangUp.reason), { signal: done.signal });
      const timer = setTimeout(async () => {
        if (!awaitsPlainGreeting()) return;
        void probeTls();
        const answer = await answerToHttp(address, done.signal);
        if (answer.startsWith('HTTP/'))
          reject(new FailureError(wrongScheme(address, 'HTTP', 'ws:// or wss://')));
      }, greetingMs);
      done.signal.addEventListener('abort', () => clearTimeout(timer));
    });
  } catch (error) {
    if (error instanceof FailureError) throw error;
    const failure = connectFailure(error, address, target, transcript);
    if (hangUp.aborted || transcript.refusal) throw new FailureError(failure);
    hangUp.addEventListener('abort', () => done.abort(), { signal: done.signal });
    throw new FailureError((await causeAtPort(failure)) ?? failure);
  } finally {
    done.abort();
  }
}
