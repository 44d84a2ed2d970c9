import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';

/** Takes about a second, and changes no file if the build is up to date. */
export function buildCommand() {
  execFileSync(process.execPath, [join(import.meta.dirname, '../../scripts/build-cli.mjs')], {
    stdio: 'inherit',
  });
}

/** Vitest's global set-up. */
export function setup(project: TestProject) {
  buildCommand();
  project.onTestsRerun(buildCommand);
}
