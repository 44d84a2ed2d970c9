import { spawn, type ChildProcess } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onExit } from 'signal-exit';
import { FailureError } from '../../shared/run/failure';
import { claimFolder, createPrivateFolder, removePrivateFolder } from './private-folder';

export interface ServerSettings {
  /** Top-level lines of nats-server configuration. */
  readonly config?: string;
  /** Lines inside the `jetstream` block, or false to run without JetStream. */
  readonly jetstream?: string | false;
  /** Lines inside the `websocket` block, in place of `no_tls: true`. */
  readonly websocket?: string;
}

const anyFreePort = -1;
const startTimeoutMs = 30_000;

/** A nats-server on loopback with a private folder. Neither outlives this process, short of a hard kill. */
export class LocalServer {
  readonly folder = createPrivateFolder('sandbox');
  tcpPort = anyFreePort;
  wsPort = anyFreePort;
  /** In a cluster: its log has named the node that leads JetStream. */
  knowsLeader = false;
  private child: ChildProcess | undefined;
  private exited: Promise<unknown> = Promise.resolve();
  private readonly cancelExitCleanUp = onExit(() => {
    this.signal('SIGKILL');
    removePrivateFolder(this.folder);
  });

  constructor(
    private readonly program: string,
    private readonly settings: ServerSettings,
  ) {}

  get tcpUrl(): string {
    return `nats://127.0.0.1:${this.tcpPort}`;
  }

  get wsUrl(): string {
    return `ws://127.0.0.1:${this.wsPort}`;
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  get running(): boolean {
    return this.pid !== undefined && this.child?.exitCode === null && this.child.signalCode === null;
  }

  /** Resolves once it takes connections. After `kill`, it comes back with the same ports and stored messages. */
  async start(): Promise<void> {
    try {
      await this.launch();
    } catch (error) {
      await this.stop();
      throw error;
    }
  }

  /** Starts it again with its stored messages. It takes other ports if its own have been taken meanwhile. */
  async startAgain(): Promise<void> {
    await this.launch().catch(() => {
      this.tcpPort = this.wsPort = anyFreePort;
      return this.launch();
    });
  }

  signal(signal: NodeJS.Signals): void {
    if (this.running) this.child?.kill(signal);
  }

  async kill(signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    this.signal(signal);
    await this.exited;
  }

  async stop(): Promise<void> {
    await this.kill();
    removePrivateFolder(this.folder);
    this.cancelExitCleanUp();
  }

  private async launch(): Promise<void> {
    // Credentials go in a file, since a process's arguments are readable by everyone on the machine.
    const configFile = join(this.folder, 'server.conf');
    writeFileSync(configFile, this.configText(), { mode: 0o600 });
    // Detached, so that Ctrl+C reaches Sinkbench alone and the acks in flight still arrive.
    const child = spawn(this.program, ['-c', configFile], {
      cwd: this.folder,
      detached: process.platform !== 'win32',
      stdio: ['ignore', 'ignore', 'pipe'],
      windowsHide: true,
    });
    this.child = child;
    let log = '';
    this.knowsLeader = false;
    child.stderr.on('data', (chunk) => {
      log = log.slice(-2000) + String(chunk);
      this.knowsLeader ||= /new (JetStream cluster )?metadata leader/.test(log);
    });
    child.on('error', (error) => (log = error.message));
    this.exited = new Promise((resolve) => child.once(child.pid === undefined ? 'error' : 'exit', resolve));
    if (child.pid !== undefined) claimFolder(this.folder, child.pid);

    const deadline = Date.now() + startTimeoutMs;
    do {
      await sleep(5);
      if (this.readPorts(child)) return;
    } while (this.running && Date.now() < deadline);
    throw new FailureError({
      code: 'sandbox-failed',
      message: `${this.program} did not start: ${log.trim().split('\n').at(-1) || 'it gave no reason'}`,
      next: 'Set SINKBENCH_NATS_SERVER to a nats-server of version 2.9 or later.',
    });
  }

  private configText(): string {
    const { config = '', jetstream = '', websocket = 'no_tls: true' } = this.settings;
    return [
      `listen: "127.0.0.1:${this.tcpPort}"`,
      'ports_file_dir: "."',
      `websocket {\nlisten: "127.0.0.1:${this.wsPort}"\n${websocket}\n}`,
      jetstream === false ? '' : `jetstream {\nstore_dir: "."\n${jetstream}\n}`,
      config,
      '',
    ].join('\n');
  }

  /** The server writes its ports once it listens on them. */
  private readPorts({ pid }: ChildProcess): boolean {
    try {
      const portsFile = readdirSync(this.folder).find((name) => name.endsWith(`_${pid}.ports`));
      if (!portsFile) return false;
      const text = readFileSync(join(this.folder, portsFile), 'utf8');
      const { nats, websocket } = JSON.parse(text) as Record<'nats' | 'websocket', [string]>;
      this.tcpPort = Number(new URL(nats[0]).port);
      this.wsPort = Number(new URL(websocket[0]).port);
      return true;
    } catch {
      // Half written: the next look finds it whole.
      return false;
    }
  }
}
