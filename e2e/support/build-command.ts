import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

const checkout = join(import.meta.dirname, '../..');

/** Vitest's global set-up. A build that exists is left alone, since another test run may be using it. */
export function setup() {
  if (existsSync(join(checkout, 'out/cli/sinkbench.js'))) return;
  execFileSync(process.execPath, [join(checkout, 'scripts/build-cli.mjs')], { stdio: 'inherit' });
}
