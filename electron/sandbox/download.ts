// This file's libraries are slow to load, so it is imported only when there is something to download.
import {
  downloadArtifact,
  ElectronDownloadCacheMode,
  type ElectronGenericArtifactDetails,
} from '@electron/get';
import { unzipSync } from 'fflate/browser';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { EnvHttpProxyAgent } from 'undici';
import { runTool } from './program-cache';

/** An archive on Electron's release site, unless `mirrorOptions` names another site. */
type Release = Pick<
  ElectronGenericArtifactDetails,
  'version' | 'artifactName' | 'checksums' | 'mirrorOptions'
>;

const usualPatienceMs = 5000;

/** As for curl and Go, a proxy may be written without its scheme. */
function proxySetting(name: string): string | undefined {
  const proxy = process.env[name] || process.env[name.toUpperCase()];
  if (!proxy) return undefined;
  const url = proxy.includes('://') ? proxy : `http://${proxy}`;
  // The value may hold a password, so the error does not quote it.
  if (!URL.canParse(url)) throw new Error(`${name.toUpperCase()} is not the URL of a proxy`);
  return url;
}

/** Connects through the proxy that HTTPS_PROXY, HTTP_PROXY and NO_PROXY choose, if any. */
export function proxyAgent(): EnvHttpProxyAgent {
  return new EnvHttpProxyAgent({
    httpProxy: proxySetting('http_proxy'),
    httpsProxy: proxySetting('https_proxy'),
  });
}

/** `fetch` says only "fetch failed", and keeps the reason among its causes. */
function firstCause(error: Error): Error {
  return error.cause instanceof Error ? firstCause(error.cause) : error;
}

/** Gives up after a silence, not after a total time: a closed network fails fast and a slow one still works. */
async function download(release: Release, scratch: string, patienceMs: number): Promise<string> {
  const dispatcher = proxyAgent();
  const silence = new AbortController();
  const timer = setTimeout(
    () => silence.abort(new Error(`no answer for ${patienceMs / 1000} s`)),
    patienceMs,
  );
  try {
    return await downloadArtifact({
      ...release,
      isGeneric: true,
      // Sinkbench's own cache keeps the unpacked program, so the archive is not kept as well.
      cacheMode: ElectronDownloadCacheMode.Bypass,
      tempDirectory: scratch,
      downloadOptions: {
        dispatcher,
        quiet: true,
        signal: silence.signal,
        getProgressCallback: () => timer.refresh(),
      },
    });
  } catch (error) {
    throw error instanceof Error ? firstCause(error) : error;
  } finally {
    clearTimeout(timer);
    await dispatcher.destroy();
  }
}

/** By file name, from a list that `sha256sum` wrote. The downloader would take such a list to mean text files, and hash them wrongly. */
export async function downloadChecksums(
  version: string,
  url: string,
  scratch: string,
): Promise<Record<string, string>> {
  const list = {
    version,
    artifactName: 'SHASUMS256.txt',
    mirrorOptions: { resolveAssetURL: async () => url },
  };
  const text = await readFile(await download(list, scratch, usualPatienceMs), 'utf8');
  return Object.fromEntries(Array.from(text.matchAll(/^(\w+) [ *](\S+)/gm), ([, sum, name]) => [name, sum]));
}

/** Downloads an archive, checks it against its checksum, and returns the folder in `scratch` that it was unpacked into. */
export async function unpackRelease(
  release: Release,
  scratch: string,
  patienceMs = usualPatienceMs,
): Promise<string> {
  if (!release.checksums?.[release.artifactName]) throw new Error('there is no release for this system');
  const archive = await download(release, scratch, patienceMs);
  const folder = join(scratch, 'unpacked');
  await mkdir(folder);
  // Only the tar of macOS is sure to read a zip, and only there does the zip hold links.
  if (archive.endsWith('.zip') && process.platform !== 'darwin') {
    for (const [name, content] of Object.entries(unzipSync(await readFile(archive)))) {
      if (name.endsWith('/')) continue;
      await mkdir(dirname(join(folder, name)), { recursive: true });
      await writeFile(join(folder, name), content, { mode: 0o755 });
    }
  } else await runTool('tar', ['-xf', relative(scratch, archive), '-C', 'unpacked'], scratch);
  return folder;
}
