// What every script here needs: a word to the user, a child process, and the project's own TypeScript.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** @param {string} path */
export const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));

/** @param {string} text */
export const say = (text) => console.error(text);

/**
 * @param {string} text
 * @returns {never}
 */
export function fail(text) {
  say(text);
  process.exit(1);
}

/**
 * Runs a command to its end, and gives its exit status.
 * @param {readonly string[]} command
 * @param {import('node:child_process').SpawnOptions} options
 * @returns {Promise<number>}
 */
export async function statusOf([program = '', ...args], options = {}) {
  const child = spawn(program, args, { cwd: root, stdio: 'inherit', ...options });
  // The child decides what a signal means, and has cleaned up by the time this script ends.
  const handlers = {
    // A terminal's Ctrl+C has reached the child already.
    SIGINT: () => process.stdin.isTTY || child.kill('SIGINT'),
    SIGTERM: () => child.kill('SIGTERM'),
  };
  for (const [signal, handler] of Object.entries(handlers)) process.on(signal, handler);
  const status = await new Promise((resolve) => {
    child.on('error', (error) => fail(`Cannot run ${program}: ${error.message}`));
    child.on('exit', (code, signal) => resolve(signal ? 128 + constants.signals[signal] : code));
  });
  for (const [signal, handler] of Object.entries(handlers)) process.off(signal, handler);
  return status;
}

/**
 * Runs a command to its end, and ends this script too if it fails.
 * @param {readonly string[]} command
 * @param {import('node:child_process').SpawnOptions} options
 */
export async function run(command, options = {}) {
  const status = await statusOf(command, options);
  if (status !== 0) process.exit(status);
}

/**
 * The command for npm. Through Node where it can be, as Windows starts `npm` only from a shell.
 * @param {string[]} args
 */
export function npm(...args) {
  const entry = process.env.npm_execpath;
  return entry ? [process.execPath, entry, ...args] : ['npm', ...args];
}

/**
 * The command for an installed package's program.
 * @param {string} name
 * @param {string[]} args
 */
export function tool(name, ...args) {
  const { bin } = readJson(`node_modules/${name}/package.json`);
  return [process.execPath, join(root, 'node_modules', name, bin[name] ?? bin), ...args];
}

/**
 * How esbuild bundles the project's code for Node.
 * @type {import('esbuild').BuildOptions}
 */
export const nodeBundle = {
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  // The CommonJS packages in the bundle load Node's own modules with `require`.
  banner: {
    js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url), __filename = import.meta.filename;",
  },
  logLevel: 'warning',
};

/**
 * The source files that scripts import, so that the type checker follows them.
 * @typedef {{
 *   'cli/electron-runtime.ts': typeof import('../cli/electron-runtime'),
 *   'electron/sandbox/download.ts': typeof import('../electron/sandbox/download'),
 *   'electron/sandbox/local-server.ts': typeof import('../electron/sandbox/local-server'),
 *   'electron/sandbox/program-cache.ts': typeof import('../electron/sandbox/program-cache'),
 *   'electron/sandbox/server-program.ts': typeof import('../electron/sandbox/server-program'),
 *   'shared/hocon/read.ts': typeof import('../shared/hocon/read'),
 * }} Sources
 */

/**
 * Set-up finds programs with the product's own code, before there is a build.
 * @template {keyof Sources} Path
 * @param {Path} path
 * @returns {Promise<Sources[Path]>}
 */
export async function importTypeScript(path) {
  const { build } = await import('esbuild');
  const outfile = join(root, 'out/scripts', `${randomUUID()}.mjs`);
  await build({ ...nodeBundle, entryPoints: [join(root, path)], outfile });
  return import(pathToFileURL(outfile).href).finally(() => rmSync(outfile));
}

/**
 * For `catch`: a failure that names its cause and the next step needs no stack trace.
 * @param {Error & { failure?: import('../shared/run/failure').Failure }} error
 * @returns {never}
 */
export function explain(error) {
  if (!error.failure) throw error;
  fail(`${error.failure.message}\n${error.failure.next}`);
}
