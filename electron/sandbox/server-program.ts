import { statSync } from 'node:fs';
import { copyFile, mkdir, readdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { FailureError, failureOf } from '../../shared/run/failure';
import {
  cachedProgram,
  cacheFolder,
  executableName,
  findOnPath,
  isExecutable,
  runTool,
  type Supplier,
} from './program-cache';

export const currentVersion = 'v2.15.3';
const releaseSite = 'https://github.com/nats-io/nats-server/releases/download';
const executable = executableName('nats-server');
const next = 'Install nats-server on PATH, or set SINKBENCH_NATS_SERVER to its file.';

const system = process.platform === 'win32' ? 'windows' : process.platform;

export function releaseArchive(version: string): { folder: string; file: string } {
  const folder = `nats-server-${version}-${system}-${process.arch === 'x64' ? 'amd64' : process.arch}`;
  return { folder, file: `${folder}.${system === 'windows' ? 'zip' : 'tar.gz'}` };
}

export function officialRelease(releases: string, version = currentVersion): Supplier {
  const { folder, file: archive } = releaseArchive(version);
  return {
    name: 'its official release',
    official: true,
    async fetch(scratch) {
      const { downloadChecksums, unpackRelease } = await import('./download');
      const checksums = await downloadChecksums(version, `${releases}/${version}/SHA256SUMS`, scratch);
      const resolveAssetURL = async (): Promise<string> => `${releases}/${version}/${archive}`;
      const release = { version, artifactName: archive, checksums, mirrorOptions: { resolveAssetURL } };
      return join(await unpackRelease(release, scratch), folder);
    },
  };
}

/** Unpacked, never installed: that would need root and start a service. */
const debianPackage: Supplier = {
  name: 'Debian',
  async fetch(scratch) {
    await runTool('apt-get', ['download', 'nats-server'], scratch).catch(async () => {
      // A new machine has no package lists, and only root may update the system's own.
      await mkdir(join(scratch, 'partial'));
      const ownLists = ['-o', `Dir::State::Lists=${scratch}`, '-o', `Dir::Cache=${scratch}`];
      await runTool('apt-get', [...ownLists, '-o', 'Acquire::http::Timeout=10', 'update'], scratch);
      await runTool('apt-get', [...ownLists, 'download', 'nats-server'], scratch);
    });
    const packages = (await readdir(scratch)).filter((name) => name.endsWith('.deb'));
    await runTool('dpkg', ['-x', ...packages, '.'], scratch);
    await copyFile(join(scratch, 'usr/share/doc/nats-server/copyright'), join(scratch, 'usr/sbin/LICENSE'));
    return join(scratch, 'usr/sbin');
  },
};

export function findGo(): string | undefined {
  return findOnPath('go', '/usr/local/go/bin')[0];
}

const goModule = (version: string): Supplier => ({
  name: 'its Go module',
  async fetch(scratch) {
    const GOBIN = join(scratch, 'bin');
    const module = `github.com/nats-io/nats-server/v2@${version}`;
    await runTool(findGo() ?? 'go', ['install', module], scratch, { GOBIN });
    return GOBIN;
  },
});

/** The packaged app carries its own, among Electron's resources. */
function bundledServer(): string | undefined {
  const resources = process.platform === 'darwin' ? '../Resources' : 'resources';
  return [join(dirname(process.execPath), resources, 'nats-server', executable)].find(isExecutable);
}

/** A server from this version on can trace messages, which is worth more than sparing the user a download. */
const oldestPreferred = [2, 11] as const;
const retryAfterMs = 24 * 3600 * 1000;

export async function isRecent(program: string): Promise<boolean> {
  const printed = await runTool(program, ['--version'], dirname(program)).catch(() => '');
  const [major = 0, minor = 0] = printed.match(/\d+/g)?.map(Number) ?? [];
  return major > oldestPreferred[0] || (major === oldestPreferred[0] && minor >= oldestPreferred[1]);
}

/** The path of Debian's nats-server, which is years old. */
export async function findDebianServer(onStatus?: (status: string) => void): Promise<string> {
  const program = { name: 'nats-server', folder: 'nats-server', suppliers: [debianPackage], next };
  return join(await cachedProgram(program, onStatus), executable);
}

/**
 * The path of a nats-server: the one that the setting names, the packaged app's, or a recent one on PATH. Otherwise it
 * is the current release, and only where that cannot be had an older one from PATH or from Debian.
 */
export async function findNatsServer(onStatus?: (status: string) => void): Promise<string> {
  const setting = process.env.SINKBENCH_NATS_SERVER;
  if (setting) {
    if (isExecutable(setting)) return resolve(setting);
    const message = `SINKBENCH_NATS_SERVER names ${setting}, which is not an executable file.`;
    throw new FailureError({ code: 'program-missing', message, next });
  }
  const bundled = bundledServer();
  if (bundled) return bundled;
  const [onPath] = findOnPath('nats-server');
  if (onPath && (await isRecent(onPath))) return onPath;
  const older = async (): Promise<string> => onPath ?? findDebianServer(onStatus);
  // A machine that is offline should not wait for the download at every start.
  const failedFetch = join(await cacheFolder(), `nats-server-${currentVersion}.unavailable`);
  if (Date.now() - (statSync(failedFetch, { throwIfNoEntry: false })?.mtimeMs ?? 0) < retryAfterMs)
    return older();
  try {
    return await findNatsRelease(currentVersion, onStatus);
  } catch (error) {
    const program = await older().catch((second: unknown) => {
      const message = `${failureOf(error).message} ${failureOf(second).message}`;
      throw new FailureError({ code: 'program-missing', message, next });
    });
    await writeFile(failedFetch, '').catch(() => undefined);
    return program;
  }
}

/** The path of exactly this release, for tests of what differs between versions. */
export async function findNatsRelease(version: string, onStatus?: (status: string) => void): Promise<string> {
  const program = {
    name: `nats-server ${version}`,
    folder: `nats-server-${version}`,
    suppliers: [officialRelease(releaseSite, version), goModule(version)],
    next: 'Allow downloads from GitHub, or install Go so that it can be built.',
  };
  return join(await cachedProgram(program, onStatus), executable);
}
