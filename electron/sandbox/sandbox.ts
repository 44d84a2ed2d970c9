import { randomBytes } from 'node:crypto';
import type { Target } from '../../shared/run/target';
import { LocalServer } from './local-server';
import { findNatsServer } from './server-program';

export interface Sandbox {
  /** Over WebSocket, with the token. */
  readonly target: Target;
  /** The same server over TCP, with the login in the URL. */
  readonly loginUrl: string;
  /** The same server over TCP; it takes the target's token. */
  readonly tcpUrl: string;
  /** Ends the server's process, and keeps the messages of its file streams. */
  park(): Promise<void>;
  /** Starts the process again, unless it is running. */
  wake(): Promise<void>;
  /** Ends the server and removes its messages. */
  stop(): Promise<void>;
}

/** `onStatus` hears of a download, which only the first start on a machine without a server needs. */
export async function startSandbox(onStatus?: (status: string) => void): Promise<Sandbox> {
  const token = randomBytes(24).toString('hex');
  const config = `server_name: sandbox\nauthorization { token: "${token}" }`;
  const server = new LocalServer(await findNatsServer(onStatus), { config });
  await server.start();
  return {
    get target() {
      return { url: server.wsUrl, token };
    },
    get loginUrl() {
      return server.tcpUrl.replace('//', `//${token}@`);
    },
    get tcpUrl() {
      return server.tcpUrl;
    },
    park: () => server.kill('SIGTERM'),
    wake: async () => (server.running ? undefined : server.startAgain()),
    stop: () => server.stop(),
  };
}
