import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';
import type { SandboxLayout } from '../../shared/job/bench';
import { FailureError, failureOf } from '../../shared/run/failure';
import type { Target } from '../../shared/run/target';
import { printServerConfig } from '../../shared/server-config/print';
import { layoutConfig } from './layout-config';
import { LocalServer } from './local-server';
import { killServerOf } from './private-folder';
import { findNatsServer, isRecent } from './server-program';

/** One server of a sandbox's cluster. Its folder says which process it is, in any thread. */
export interface SandboxNode {
  readonly name: string;
  readonly folder: string;
}

export interface Sandbox {
  /** Over WebSocket, with the publisher's login. */
  readonly target: Target;
  /** The first server over TCP, with a login in the URL that has every permission in the publisher's account. */
  readonly loginUrl: string;
  /** Empty unless it is a cluster. */
  readonly nodes: readonly SandboxNode[];
  /** The names of the nodes that were killed. */
  readonly nodesDown: readonly string[];
  /** Ends the servers' processes, and keeps the messages of their file streams. */
  park(): Promise<void>;
  /** Starts the processes again if none is running. With `everyNode`, it also brings back a node that was killed. */
  wake(everyNode?: boolean): Promise<void>;
  /** Ends the servers and removes their messages. */
  stop(): Promise<void>;
}

const electionTimeoutMs = 30_000;

/** The nodes of a cluster must know each other's ports before they start. */
async function freePorts(count: number): Promise<number[]> {
  const holders = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(holders.map((holder) => once(holder, 'listening')));
  const ports = holders.map((holder) => (holder.address() as AddressInfo).port);
  await Promise.all(holders.map((holder) => once(holder.close(), 'close')));
  return ports;
}

async function clusterSettings(
  count: number,
  password: string,
): Promise<{ server_name: string; cluster?: object }[]> {
  if (count === 1) return [{ server_name: 'sandbox' }];
  const ports = await freePorts(count);
  const routes = ports.map((port) => `nats://route:${password}@127.0.0.1:${port}`);
  return ports.map((port, at) => ({
    server_name: `node-${at + 1}`,
    cluster: {
      name: 'sandbox',
      listen: `127.0.0.1:${port}`,
      authorization: { user: 'route', password },
      routes,
    },
  }));
}

/** Until it has a leader, a cluster drops JetStream requests without a word. */
async function untilElected(servers: readonly LocalServer[]): Promise<void> {
  const deadline = Date.now() + electionTimeoutMs;
  while (servers.length > 1 && !servers.every(({ knowsLeader }) => knowsLeader)) {
    if (Date.now() > deadline || !servers.every(({ running }) => running))
      throw new FailureError({
        code: 'sandbox-failed',
        message: "The sandbox's nodes did not elect a leader.",
      });
    await pause(20);
  }
}

/** `onStatus` hears of a download, which only the first start on a machine without a server needs. */
export async function startSandbox(
  onStatus?: (status: string) => void,
  layout: SandboxLayout = { nodes: 1 },
): Promise<Sandbox> {
  const secret = randomBytes(24).toString('hex');
  const program = await findNatsServer(onStatus);
  const { settings, login, admins } = layoutConfig(
    layout,
    secret,
    layout.config !== undefined && (await isRecent(program)),
  );
  const own = await clusterSettings(layout.nodes, secret);
  const jetstream = printServerConfig(layout.config?.jetstream ?? {});
  const servers = own.map(
    (each) => new LocalServer(program, { config: printServerConfig({ ...settings, ...each }), jetstream }),
  );
  const stop = async (): Promise<void> => void (await Promise.all(servers.map((server) => server.stop())));
  try {
    for (const server of servers) await server.start();
    await untilElected(servers);
  } catch (error) {
    await stop();
    const reason =
      layout.config &&
      /server\.conf:\d+:\d+: (.*)|(Error adding .*|.*import.* not authorized.*)/
        .exec(failureOf(error).message)
        ?.slice(1)
        .join('');
    throw reason
      ? new FailureError({
          code: 'bad-server-config',
          message: `The server refuses sandbox.config: ${reason.replaceAll(secret, '')}`,
          next: 'Check the file with nats-server -t.',
        })
      : error;
  }
  return {
    get target() {
      const url = servers.map(({ wsUrl }) => wsUrl).join(',');
      return { url, ...login, readers: admins?.map((admin) => ({ url, ...admin, password: secret })) };
    },
    get loginUrl() {
      const { tcpUrl = '' } = servers.find(({ running }) => running) ?? {};
      return tcpUrl.replace('//', `//${admins ? `${admins[0]?.username}:` : ''}${secret}@`);
    },
    nodes:
      servers.length > 1
        ? servers.map(({ folder }, at) => ({ name: own[at]?.server_name ?? '', folder }))
        : [],
    get nodesDown() {
      return own.filter((_, at) => !servers[at]?.running).map(({ server_name }) => server_name);
    },
    park: async () => void (await Promise.all(servers.map((server) => server.kill('SIGTERM')))),
    async wake(everyNode) {
      const down = servers.filter(({ running }) => !running);
      if (down.length === 0 || (!everyNode && down.length < servers.length)) return;
      await Promise.all(down.map((server) => server.startAgain()));
      await untilElected(servers);
    },
    stop,
  };
}

/** Kills a node as a crash would. */
export function killNode(nodes: readonly SandboxNode[] | undefined, name: string): void {
  const node = nodes?.find((each) => each.name === name);
  if (node) killServerOf(node.folder);
}
