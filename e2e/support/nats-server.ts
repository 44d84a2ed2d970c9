import { LocalServer, type ServerSettings } from '../../electron/sandbox/local-server';
import { currentVersion, findNatsRelease, findNatsServer } from '../../electron/sandbox/server-program';
import { freeze } from './freeze';
import { reservePort } from './ports';

/** The releases that a test can ask for. Servers trace messages from 2.11, so the older one cannot. */
export const releases = { current: currentVersion, older: 'v2.10.27' };

export interface TestServerSettings extends ServerSettings {
  /** Without it, the test gets the server that the sandbox would use on this machine. */
  readonly release?: keyof typeof releases;
}

/** A real server for a test: `tcpUrl`, `wsUrl`, `kill()` and `stop()`, and the outages below. */
class TestServer extends LocalServer {
  /** The same server, under an address that does not count as loopback. */
  get farUrl() {
    return this.tcpUrl.replace('127.0.0.1', '0.0.0.0');
  }

  /** Freezes it: connections stay open and nothing is answered. */
  pause() {
    if (this.pid === undefined) throw new Error('The server is not running.');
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
export async function startNatsServer(settings: TestServerSettings = {}) {
  const program = await (settings.release ? findNatsRelease(releases[settings.release]) : findNatsServer());
  const server = new TestServer(program, settings);
  server.tcpPort = await reservePort();
  server.wsPort = await reservePort();
  await server.start();
  return server;
}
