import type { Destination } from '../electron/engine/play';
import { startSandbox } from '../electron/sandbox/sandbox';
import type { TargetFlags } from './flags';
import { printStatus } from './print/terminal';

/** Does some work against the target that the flags name. A sandbox lasts as long as the work. */
export async function withDestination<T>(
  flags: TargetFlags,
  work: (destination: Destination) => Promise<T>,
): Promise<T> {
  if (!flags.sandbox)
    return work(flags.url === undefined ? { kind: 'job' } : { kind: 'url', url: flags.url });
  const sandbox = await startSandbox(printStatus);
  try {
    return await work({ kind: 'sandbox', target: sandbox.target });
  } finally {
    await sandbox.stop();
  }
}
