import { copyFile, mkdir, readdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { FailureError } from '../../shared/run/failure';
import {
  cachedProgram,
  download,
  executableName,
  findOnPath,
  isExecutable,
  runTool,
  unpackRelease,
  type Supplier,
} from './program-cache';

const version = 'v2.15.3';
const executable = executableName('nats-server');
const next = 'Install nats-server on PATH, or set SINKBENCH_NATS_SERVER to its file.';

const system = process.platform === 'win32' ? 'windows' : process.platform;
const build = `nats-server-${version}-${system}-${process.arch === 'x64' ? 'amd64' : process.arch}`;

export const releaseArchive = { folder: build, file: `${build}.${system === 'windows' ? 'zip' : 'tar.gz'}` };

export function officialRelease(releases: string): Supplier {
  const archive = releaseArchive.file;
  return {
    name: 'its official release',
    official: true,
    async fetch(scratch) {
      const sums = (await download(`${releases}/${version}/SHA256SUMS`)).toString().split('\n');
      const sha256 = sums.map((line) => line.trim().split(/\s+/)).find(([, name]) => name === archive)?.[0];
      return join(
        await unpackRelease(`${releases}/${version}/${archive}`, sha256, scratch),
        releaseArchive.folder,
      );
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

const goModule: Supplier = {
  name: 'its Go module',
  async fetch(scratch) {
    const GOBIN = join(scratch, 'bin');
    const module = `github.com/nats-io/nats-server/v2@${version}`;
    await runTool(findGo() ?? 'go', ['install', module], scratch, { GOBIN });
    return GOBIN;
  },
};

/** The packaged app carries its own, among Electron's resources. */
function bundledServer(): string | undefined {
  const resources = process.platform === 'darwin' ? '../Resources' : 'resources';
  return [join(dirname(process.execPath), resources, 'nats-server', executable)].find(isExecutable);
}

/** The path of a nats-server: from the setting, the packaged app, PATH or the cache, else fetched into the cache. */
export async function findNatsServer(onStatus?: (status: string) => void): Promise<string> {
  const setting = process.env.SINKBENCH_NATS_SERVER;
  if (setting) {
    if (isExecutable(setting)) return resolve(setting);
    const message = `SINKBENCH_NATS_SERVER names ${setting}, which is not an executable file.`;
    throw new FailureError({ code: 'program-missing', message, next });
  }
  const installed = bundledServer() ?? findOnPath('nats-server')[0];
  if (installed) return installed;
  const releases = 'https://github.com/nats-io/nats-server/releases/download';
  const suppliers = [officialRelease(releases), debianPackage, goModule];
  return join(
    await cachedProgram({ name: 'nats-server', folder: 'nats-server', suppliers, next }, onStatus),
    executable,
  );
}

/** A current server, built from source, for testing beside the older one that Debian has. */
export async function buildCurrentNatsServer(onStatus: (status: string) => void): Promise<string> {
  const program = {
    name: `nats-server ${version}`,
    folder: `nats-server-${version}`,
    suppliers: [goModule],
    next,
  };
  return join(await cachedProgram(program, onStatus), executable);
}
