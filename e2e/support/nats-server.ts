import { LocalServer, type ServerSettings } from '../../electron/sandbox/local-server';
import { findNatsServer } from '../../electron/sandbox/server-program';
import { freeze } from './freeze';
import { reservePort } from './ports';

/** A real server for a test: `tcpUrl`, `wsUrl`, `kill()` and `stop()`, and the outages below. */
class TestServer extends LocalServer {
  /** The same server, under an address that does not count as loopback. */
  get farUrl() {
    return this.tcpUrl.replace('127.0.0.1', '0.0.0.0');
  }

  /** Freezes it: connections stay open and nothing is answered. */
  pause() {
    freeze(this.pid);
  }

  resume() {
    this.signal('SIGCONT');
  }

  /** Kills it if it runs, and starts it again with the same ports and stored messages. */
  async restart() {
    await this.kill();
    await this.start();
  }
}

/** With JetStream and WebSocket, and without authentication, unless the settings say otherwise. */
export async function startNatsServer(settings: ServerSettings = {}) {
  const server = new TestServer(await findNatsServer(), settings);
  server.tcpPort = await reservePort();
  server.wsPort = await reservePort();
  await server.start();
  return server;
}
