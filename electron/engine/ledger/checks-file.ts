import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CheckResult } from '../../../shared/run/verdict';

const formatVersion = 1;
const checksFile = 'checks.json';

export function writeCheckResults(directory: string, results: readonly CheckResult[] | undefined): void {
  const content = JSON.stringify({ version: formatVersion, results });
  writeFileSync(join(directory, checksFile), content, { mode: 0o600 });
}

/** Gives `none` when there is no such file, and `lost` when the file holds no results that can be read. */
export function readCheckResults(directory: string): readonly CheckResult[] | 'none' | 'lost' {
  const path = join(directory, checksFile);
  if (!existsSync(path)) return 'none';
  try {
    const { version, results } = JSON.parse(readFileSync(path, 'utf8')) as Record<string, unknown>;
    return version === formatVersion && Array.isArray(results) ? (results as CheckResult[]) : 'lost';
  } catch {
    return 'lost';
  }
}
