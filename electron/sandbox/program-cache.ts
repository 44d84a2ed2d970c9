import { execFile } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { mkdir, mkdtemp, rename } from 'node:fs/promises';
import { delimiter, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { onExit } from 'signal-exit';
import which from 'which';
import { FailureError, failureOf } from '../../shared/run/failure';

/** One way to get a program. */
export interface Supplier {
  readonly name: string;
  readonly official?: boolean;
  /** Works in an empty scratch folder, and returns the folder in it that holds the program. */
  fetch(scratch: string): Promise<string>;
}

interface Program {
  readonly name: string;
  /** Its folder in the cache. */
  readonly folder: string;
  readonly suppliers: readonly Supplier[];
  /** What to do when no supplier has it. */
  readonly next: string;
}

/** One for each user and outside any checkout, so that every clone and install shares it. */
export async function cacheFolder(): Promise<string> {
  const { SINKBENCH_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (SINKBENCH_CACHE) return resolve(SINKBENCH_CACHE);
  // env-paths would ignore XDG_CACHE_HOME on macOS and add a subfolder on Windows, and so move users' caches.
  const chosen = XDG_CACHE_HOME || LOCALAPPDATA;
  if (chosen) return join(chosen, 'sinkbench');
  // Loading it throws for a user who has no home folder, which must not stop a command that needs no cache.
  const { default: envPaths } = await import('env-paths');
  return envPaths('sinkbench', { suffix: '' }).cache;
}

export function isExecutable(path: string): boolean {
  return which.sync(resolve(path), { nothrow: true }) !== null;
}

export function executableName(name: string): string {
  return process.platform === 'win32' ? `${name}.exe` : name;
}

/** Every match, the first on PATH first. Left to search by itself, `which` would also run what lies in the current folder. */
export function findOnPath(name: string, ...otherFolders: string[]): string[] {
  return [...(process.env.PATH ?? '').split(delimiter).filter(Boolean), ...otherFolders]
    .map((folder) => resolve(folder, executableName(name)))
    .filter(isExecutable);
}

/** Runs a tool to its end and returns what it printed. */
export async function runTool(
  tool: string,
  args: readonly string[],
  cwd: string,
  env: NodeJS.ProcessEnv = {},
): Promise<string> {
  const options = { cwd, env: { ...process.env, ...env }, timeout: 600_000, maxBuffer: 2 ** 26 };
  try {
    return (await promisify(execFile)(tool, args, options)).stdout;
  } catch (cause) {
    const { code, stderr } = cause as { code?: unknown; stderr?: string };
    const lastWords = stderr?.trim().split('\n').at(-1);
    throw new Error(code === 'ENOENT' ? `${tool} is not installed` : lastWords || `${tool} failed`, {
      cause,
    });
  }
}

/** The program's folder in the cache, filled by the first supplier that can. It appears whole or not at all. */
export async function cachedProgram(program: Program, onStatus?: (status: string) => void): Promise<string> {
  const cache = await cacheFolder();
  const destination = join(cache, program.folder);
  if (existsSync(destination)) return destination;
  await mkdir(cache, { recursive: true });
  const refusals: string[] = [];
  for (const supplier of program.suppliers) {
    if (supplier.official && process.env.SINKBENCH_MIRRORS_ONLY === '1') continue;
    onStatus?.(`Fetching ${program.name} from ${supplier.name}`);
    const scratch = await mkdtemp(join(cache, 'fetching-'));
    const discard = (): void => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
    const cancelExitCleanUp = onExit(discard);
    try {
      await rename(await supplier.fetch(scratch), destination);
    } catch (error) {
      refusals.push(`${supplier.name}: ${failureOf(error).message}`);
    } finally {
      discard();
      cancelExitCleanUp();
    }
    // Another Sinkbench may have got there first, which is as good.
    if (existsSync(destination)) return destination;
  }
  throw new FailureError({
    code: 'program-missing',
    message: `${program.name} is not installed and could not be fetched (${refusals.join('; ')}).`,
    next: program.next,
  });
}
