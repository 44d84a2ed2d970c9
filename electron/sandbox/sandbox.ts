import { randomBytes } from 'node:crypto';
import type { Target } from '../../shared/run/target';
import { LocalServer } from './local-server';
import { findNatsServer } from './server-program';

export interface Sandbox {
  /** Over WebSocket, with the token. */
  readonly target: Target;
  /** The same server over TCP; it takes the target's token. */
  readonly tcpUrl: string;
  /** Ends the server and removes its messages. */
  stop(): Promise<void>;
}

/** `onStatus` hears of a download, which only the first start on a machine without a server needs. */
export async function startSandbox(onStatus?: (status: string) => void): Promise<Sandbox> {
  const token = randomBytes(24).toString('hex');
  const config = `server_name: sandbox\nauthorization { token: "${token}" }`;
  const server = new LocalServer(await findNatsServer(onStatus), { config });
  await server.start();
  return { target: { url: server.wsUrl, token }, tcpUrl: server.tcpUrl, stop: () => server.stop() };
}
