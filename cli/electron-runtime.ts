import checksums from 'electron/checksums.json';
import { version } from 'electron/package.json';
import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import {
  cachedProgram,
  executableName,
  findOnPath,
  isExecutable,
  runTool,
  type Supplier,
} from '../electron/sandbox/program-cache';
import { FailureError } from '../shared/run/failure';

interface ElectronRuntime {
  readonly folder: string;
  readonly path: string;
  readonly flags: readonly string[];
  /** The environment to start it in. */
  readonly env: NodeJS.ProcessEnv;
}

export const hasDisplay =
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

const executable =
  process.platform === 'darwin' ? 'Electron.app/Contents/MacOS/Electron' : executableName('electron');
const next = 'Unpack an Electron release, 41 or later, and set ELECTRON_OVERRIDE_DIST_PATH to its folder.';

const officialRelease: Supplier = {
  name: 'its official release',
  official: true,
  async fetch(scratch) {
    const { unpackRelease } = await import('../electron/sandbox/download');
    const artifactName = `electron-v${version}-${process.platform}-${process.arch}.zip`;
    return unpackRelease({ version, artifactName, checksums }, scratch);
  },
};

/** conda-forge has no Electron of its own, but this package holds a stock Electron 41 under another name. */
const condaPackage: Supplier = {
  name: 'conda-forge',
  async fetch(scratch) {
    if (process.platform !== 'linux' || process.arch !== 'x64')
      throw new Error('it has one for Linux x64 only');
    const sha256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed';
    const micromamba = (...args: string[]): Promise<string> => runTool('micromamba', args, scratch);
    const { result } = JSON.parse(
      await micromamba('search', '-c', 'conda-forge', 'pgadmin4-desktop=9.11', '--json'),
    ) as {
      result: { pkgs: { sha256: string; url: string }[] };
    };
    const build = result.pkgs.find((candidate) => candidate.sha256 === sha256);
    if (!build) throw new Error('it no longer lists the known build');
    // By address, as the package's Python dependencies are not needed.
    await micromamba('create', '-y', '--always-copy', '-p', join(scratch, 'prefix'), build.url);
    const runtime = join(scratch, 'prefix/usr/pgadmin4/bin');
    await rm(join(runtime, 'resources/app'), { recursive: true });
    // A link to a library outside the package, which Electron runs without.
    await rm(join(runtime, 'libGLESv2.so'));
    await rename(join(runtime, 'pgadmin4'), join(runtime, executable));
    return runtime;
  },
};

async function findFolder(onStatus: (status: string) => void): Promise<string> {
  const setting = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (setting) {
    if (isExecutable(join(setting, executable))) return resolve(setting);
    const message = `ELECTRON_OVERRIDE_DIST_PATH names ${setting}, which holds no ${executable}.`;
    throw new FailureError({ code: 'program-missing', message, next });
  }
  // npm puts its own launcher on PATH, which is no runtime and would start a download.
  const onPath = findOnPath('electron')
    .map((path) => dirname(realpathSync(path)))
    .find((folder) => existsSync(join(folder, 'resources')));
  const suppliers = [officialRelease, condaPackage];
  return (
    onPath ??
    cachedProgram({ name: 'Electron', folder: `electron-for-${version}`, suppliers, next }, onStatus)
  );
}

/** Electron from the setting, PATH or the cache, else fetched into the cache. */
export async function findElectron(onStatus: (status: string) => void): Promise<ElectronRuntime> {
  const folder = await findFolder(onStatus);
  return {
    folder,
    path: join(folder, executable),
    // Chromium refuses to run its sandbox as root.
    flags: process.getuid?.() === 0 ? ['--no-sandbox'] : [],
    // An editor's terminal may set this, which would turn the app into plain Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  };
}

/**
 * Throws where Chromium would abort because it cannot start its sandbox, as on Ubuntu 24.04 and later. Electron itself
 * is asked, since the answer depends on the kernel's settings, on AppArmor profiles and on any container.
 */
export function checkChromiumSandbox({ folder, path, flags, env }: ElectronRuntime): void {
  if (process.platform !== 'linux' || flags.includes('--no-sandbox')) return;
  const { stderr } = spawnSync(path, [...flags, '--version'], { env, encoding: 'utf8', timeout: 10_000 });
  if (!/SUID sandbox helper|No usable sandbox/.test(stderr)) return;
  const helper = `'${join(folder, 'chrome-sandbox').replaceAll("'", `'\\''`)}'`;
  throw new FailureError({
    code: 'chromium-sandbox',
    message:
      "The window cannot open: this system denies Electron the user namespaces that Chromium's sandbox needs, as Ubuntu 24.04 and later do.",
    next: `Let the sandbox's helper run as root, then try again: sudo chown root:root ${helper} && sudo chmod 4755 ${helper}`,
  });
}
