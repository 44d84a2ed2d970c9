import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { accessSync, constants, existsSync, rmSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, rename, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { onExit } from 'signal-exit';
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
export function cacheFolder(): string {
  const { SINKBENCH_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (SINKBENCH_CACHE) return resolve(SINKBENCH_CACHE);
  const usual = join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
  return join(XDG_CACHE_HOME || LOCALAPPDATA || usual, 'sinkbench');
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function executableName(name: string): string {
  return process.platform === 'win32' ? `${name}.exe` : name;
}

/** Every match, the first on PATH first. */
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

/** Gives up after a silence, not after a total time: a closed network fails fast and a slow one still works. */
export async function download(url: string, patienceMs = 5000): Promise<Buffer> {
  const { host } = new URL(url);
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), patienceMs);
  try {
    const response = await fetch(url, { signal: silence.signal }).catch(() => undefined);
    if (!response?.ok || !response.body) {
      throw new Error(response ? `${host} answered ${response.status}` : `${host} cannot be reached`);
    }
    const chunks: Uint8Array[] = [];
    for await (const chunk of response.body) {
      chunks.push(chunk);
      timer.refresh();
    }
    return Buffer.concat(chunks);
  } finally {
    clearTimeout(timer);
  }
}

/** Downloads an archive, checks it, and returns the folder in `scratch` that it was unpacked into. */
export async function unpackRelease(
  url: string,
  sha256: string | undefined,
  scratch: string,
): Promise<string> {
  if (!sha256) throw new Error('there is no release for this system');
  const bytes = await download(url);
  if (createHash('sha256').update(bytes).digest('hex') !== sha256) {
    throw new Error('the download does not match its checksum');
  }
  const folder = join(scratch, 'unpacked');
  await mkdir(folder);
  // Only the tar of macOS is sure to read a zip, and only there does the zip hold links.
  if (url.endsWith('.zip') && process.platform !== 'darwin') {
    const { unzipSync } = await import('fflate/browser');
    for (const [name, content] of Object.entries(unzipSync(bytes))) {
      if (name.endsWith('/')) continue;
      await mkdir(dirname(join(folder, name)), { recursive: true });
      await writeFile(join(folder, name), content, { mode: 0o755 });
    }
  } else {
    await writeFile(join(scratch, 'archive'), bytes);
    await runTool('tar', ['-xf', 'archive', '-C', 'unpacked'], scratch);
  }
  return folder;
}

/** The program's folder in the cache, filled by the first supplier that can. It appears whole or not at all. */
export async function cachedProgram(program: Program, onStatus?: (status: string) => void): Promise<string> {
  const destination = join(cacheFolder(), program.folder);
  if (existsSync(destination)) return destination;
  await mkdir(cacheFolder(), { recursive: true });
  const refusals: string[] = [];
  for (const supplier of program.suppliers) {
    if (supplier.official && process.env.SINKBENCH_MIRRORS_ONLY === '1') continue;
    onStatus?.(`Fetching ${program.name} from ${supplier.name}`);
    const scratch = await mkdtemp(join(cacheFolder(), 'fetching-'));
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
