import type { Sandbox } from '../electron/sandbox/sandbox';
import { existsSync } from 'node:fs';
import { readContext, readContextFile, unknownKeysNote } from '../electron/engine/nats/contexts/read';
import { targetOfContext } from '../electron/engine/nats/contexts/target';
import type { Destination } from '../electron/engine/run/play';
import { startSandbox } from '../electron/sandbox/sandbox';
import type { SandboxLayout } from '../shared/job/bench';
import type { Target } from '../shared/run/target';
import type { TargetFlags } from './flags';
import { printStatus, printWarning } from './print/terminal';

function contextTarget(name: string): Target {
  const context = name.endsWith('.json') && existsSync(name) ? readContextFile(name) : readContext(name);
  const target = targetOfContext(context);
  const note = unknownKeysNote(context);
  if (note) printWarning(note);
  return target;
}

/** Does some work against the target that the flags name. A sandbox lasts as long as the work. */
export async function withDestination<T>(
  flags: TargetFlags,
  work: (destination: Destination, sandbox?: Sandbox) => Promise<T>,
  layout?: SandboxLayout,
): Promise<T> {
  if (flags.context !== undefined) return work({ kind: 'server', target: contextTarget(flags.context) });
  if (!flags.sandbox)
    return work(flags.url === undefined ? { kind: 'job' } : { kind: 'url', url: flags.url });
  const sandbox = await startSandbox(printStatus, layout);
  try {
    return await work({ kind: 'sandbox', target: sandbox.target }, sandbox);
  } finally {
    await sandbox.stop();
  }
}
