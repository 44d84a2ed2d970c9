import { readdirSync, readFileSync } from 'node:fs';

const giveUpMs = 30_000;

function hasRunningThread(pid: number) {
  return readdirSync(`/proc/${pid}/task`).some(
    (thread) => !/^State:\s+T/m.test(readFileSync(`/proc/${pid}/task/${thread}/status`, 'utf8')),
  );
}

/**
 * Stops a process until SIGCONT. Linux hands the signal to one thread and the others work on until that one is
 * scheduled, long enough for a server to ack a window of rows. So this blocks until all of them have stopped.
 */
export function freeze(pid: number) {
  process.kill(pid, 'SIGSTOP');
  const deadline = Date.now() + giveUpMs;
  while (process.platform === 'linux' && hasRunningThread(pid)) {
    if (Date.now() > deadline) throw new Error(`Process ${pid} did not stop.`);
  }
}
