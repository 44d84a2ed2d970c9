import { startSandbox, type Sandbox } from '../../sandbox/sandbox';
import { notify } from '../ipc/broadcast';

let starting: Promise<Sandbox> | undefined;

/** The window's one sandbox, started on first use. */
export function theSandbox(): Promise<Sandbox> {
  starting ??= startSandbox((message) => notify({ tone: 'info', message })).catch((error: unknown) => {
    starting = undefined;
    throw error;
  });
  return starting;
}

export async function runningSandbox(): Promise<Sandbox | undefined> {
  return starting?.catch(() => undefined);
}

export async function stopSandbox(): Promise<void> {
  const sandbox = await runningSandbox();
  starting = undefined;
  await sandbox?.stop();
}
