// The service under test: a command that `run --with` starts against the sandbox, and always ends.
import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { setTimeout as pause } from 'node:timers/promises';
import { onExit } from 'signal-exit';
import { maskValues } from '../../shared/job/secrets/secrets';

const graceMs = 2000;
const keptCharacters = 2000;

export class Service {
  /** How it ended by itself, as in "exited with code 1". */
  ending: { readonly text: string; readonly isError: boolean } | undefined;
  private readonly child: ChildProcess;
  private readonly closed: Promise<unknown>;
  private readonly cancelExitCleanUp = onExit(() => this.signal('SIGKILL'));
  private output = '';

  /** `url` holds the sandbox's login. */
  constructor(
    command: string,
    private readonly url: string,
  ) {
    // A process group of its own lets its children be ended with it, and keeps Ctrl+C from reaching it first.
    this.child = spawn(command, {
      shell: true,
      detached: process.platform !== 'win32',
      env: { ...process.env, NATS_URL: url },
      stdio: ['ignore', 'pipe', 'pipe'],
      windowsHide: true,
    });
    for (const stream of [this.child.stdout, this.child.stderr])
      stream
        ?.setEncoding('utf8')
        .on('data', (text: string) => (this.output = (this.output + text).slice(-2 * keptCharacters)));
    this.child.on(
      'error',
      ({ message }) => (this.ending = { text: `could not be started (${message})`, isError: true }),
    );
    this.child.on(
      'exit',
      (code, signal) =>
        (this.ending = {
          text: signal ? `was ended by ${signal}` : `exited with code ${code}`,
          isError: code !== 0,
        }),
    );
    this.closed = new Promise((resolve) => this.child.on('close', resolve).on('error', resolve));
  }

  /** Its last lines, without the sandbox's login. */
  get lastLines(): string[] {
    const { username, password } = new URL(this.url);
    return maskValues(this.output, [password || username])
      .slice(-keptCharacters)
      .split(/\r?\n/)
      .filter(Boolean)
      .slice(-20);
  }

  /** Ends it and its children. It says whether they had to be killed, because they did not end when asked. */
  async stop(): Promise<{ wasKilled: boolean }> {
    this.signal('SIGTERM');
    const wasKilled = await Promise.race([
      this.closed.then(() => false),
      pause(graceMs, true, { ref: false }),
    ]);
    this.signal('SIGKILL');
    this.child.stdout?.destroy();
    this.child.stderr?.destroy();
    this.cancelExitCleanUp();
    return { wasKilled };
  }

  private signal(signal: NodeJS.Signals): void {
    const { pid } = this.child;
    if (pid === undefined) return;
    try {
      if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
      else process.kill(-pid, signal);
    } catch {
      // The whole group has ended already.
    }
  }
}
