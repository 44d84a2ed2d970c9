import { execFileSync } from 'node:child_process';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';

/** A process id is used again once its process has ended; with the start time it names one process only. */
export interface ProcessIdentity {
  readonly pid: number;
  readonly started: string;
}

function startTimeOf(pid: number): string | undefined {
  if (process.platform === 'linux') {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
    return fields[0] === 'Z' ? undefined : `${boot} ${fields[19]}`;
  }
  const [tool, ...args]: [string, ...string[]] =
    process.platform === 'win32'
      ? ['powershell', '-NoProfile', '-Command', `(Get-Process -Id ${pid}).StartTime.ToFileTimeUtc()`]
      : ['ps', '-o', 'lstart=', '-p', String(pid)];
  const env = { ...process.env, LC_ALL: 'C', TZ: 'UTC' };
  return execFileSync(tool, args, { env, encoding: 'utf8', stdio: 'pipe', windowsHide: true }).trim();
}

/** Undefined when no such process is running. */
export function identityOf(pid: number): ProcessIdentity | undefined {
  try {
    const started = startTimeOf(pid);
    return started ? { pid, started } : undefined;
  } catch {
    return undefined;
  }
}

export function isRunning({ pid, started }: ProcessIdentity): boolean {
  return identityOf(pid)?.started === started;
}

/** Where process ids hold. Containers may share a temporary folder without seeing each other's processes. */
export function processNamespace(): string {
  try {
    return readlinkSync('/proc/self/ns/pid');
  } catch {
    return process.platform === 'darwin' ? '' : hostname();
  }
}
