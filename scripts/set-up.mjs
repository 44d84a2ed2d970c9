// Each function installs one thing if it is missing, and is quick when it is not.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { explain, fail, importTypeScript, npm, readJson, root, run, say } from './steps.mjs';

// Standard output is kept for a script's answer, such as a path.
/** @type {import('node:child_process').SpawnOptions} */
const toStderr = { stdio: ['ignore', 2, 2] };

export async function setUpPackages() {
  // A link leads to an install that others share, which `npm ci` would empty.
  if (lstatSync(join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) return;
  const record = 'node_modules/.package-lock.json';
  const installed = existsSync(join(root, record)) ? readJson(record).packages : {};
  /** @param {[string, { version: string, optional?: boolean }]} entry */
  const isCurrent = ([path, { version, optional }]) =>
    !path || optional || installed[path]?.version === version;
  if (Object.entries(readJson('package-lock.json').packages).every(isCurrent)) return;
  say('Installing npm packages');
  // Within `npm install -g` or `npm pack --dry-run`, those settings are inherited.
  const here = ['--no-global', '--no-dry-run', `--prefix=${root}`];
  await run(npm('ci', ...here, '--include=dev', '--ignore-scripts', '--loglevel=error'), toStderr);
}

export async function setUpNatsServer() {
  const { findNatsServer } = await importTypeScript('electron/sandbox/server-program.ts');
  return findNatsServer(say).catch(explain);
}

const electronRuntime = () => importTypeScript('cli/electron-runtime.ts');

export const hasDisplay = async () => (await electronRuntime()).hasDisplay;

export async function setUpElectron() {
  const { findElectron } = await electronRuntime();
  return findElectron(say).catch(explain);
}

/** @param {string[]} names */
async function setUpDebianPackages(names) {
  const query = spawnSync('dpkg-query', ['-W', '-f', '${db:Status-Status} ${Package} ${Provides}\n'], {
    encoding: 'utf8',
  });
  // Other families of system name their packages differently, and a desktop has them already.
  if (query.error) return;
  const present = new Set(query.stdout.match(/^installed .*/gm)?.flatMap((line) => line.split(/[ ,]+/)));
  const missing = names.filter((name) => !present.has(name));
  if (missing.length === 0) return;
  // Newer releases renamed some libraries, and only offer the old name as an alias of several packages.
  /** @param {string} name */
  const isKnown = (name) => spawnSync('apt-cache', ['show', name]).status === 0;
  const wanted = () => missing.map((name) => (isKnown(`${name}t64`) ? `${name}t64` : name));
  if (process.getuid?.() !== 0) {
    fail(
      `Some system packages are missing. Run this, then try again:\n\n  sudo apt-get update && sudo apt-get install -y ${wanted().join(' ')}\n`,
    );
  }
  say(`Installing ${missing.join(', ')}`);
  /** @type {import('node:child_process').SpawnOptions} */
  const quietly = {
    stdio: ['ignore', 'ignore', 2],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  };
  const apt = ['apt-get', '-qq', '-o', 'DPkg::Lock::Timeout=300'];
  await run([...apt, 'update'], quietly);
  await run([...apt, 'install', '-y', '--no-install-recommends', ...wanted()], quietly);
}

/** Electron and all it needs to open a window. `onScreen` gives a command a virtual display when there is no other. */
export async function setUpWindow() {
  const headless = !(await hasDisplay());
  const libraries = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'libxss1', 'libxtst6'];
  await setUpDebianPackages(headless ? [...libraries, 'xvfb', 'xauth', 'fonts-dejavu-core'] : libraries);
  await setUpNatsServer();
  const electron = await setUpElectron();
  await electronRuntime()
    .then(({ checkChromiumSandbox }) => checkChromiumSandbox(electron))
    .catch(explain);
  const virtualDisplay = headless ? ['xvfb-run', '-a', '-s', '-screen 0 1920x1080x24'] : [];
  const env = {
    ...electron.env,
    ELECTRON_OVERRIDE_DIST_PATH: electron.folder,
    ELECTRON_EXEC_PATH: electron.path,
  };
  return {
    electron,
    /** @type {typeof run} */
    onScreen: (command, options) => run([...virtualDisplay, ...command], { env, ...options }),
  };
}
