import { strToU8, zipSync } from 'fflate';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../e2e/support/scratch-folder';
import { cachedProgram, cacheFolder, download, unpackRelease } from './program-cache';
import { currentVersion, findNatsServer, officialRelease, releaseArchive } from './server-program';

async function serve(respond) {
  const server = createServer(respond).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

/** A site laid out like the official one. */
async function serveRelease(tamper = (bytes: Buffer) => bytes) {
  const { folder, file } = releaseArchive(currentVersion);
  const cwd = scratchFolder({ [`${folder}/nats-server`]: 'the server' });
  execFileSync('tar', ['-caf', file, folder], { cwd });
  const archive = readFileSync(join(cwd, file));
  const sums = `${'0'.repeat(64)}  other.zip\n${createHash('sha256').update(archive).digest('hex')}  ${file}\n`;
  const requests: string[] = [];
  const url = await serve((request, response) => {
    requests.push(request.url);
    response.end(request.url.endsWith('SHA256SUMS') ? sums : tamper(archive));
  });
  return { supplier: officialRelease(url), requests };
}

const fetchFrom = (...suppliers) =>
  cachedProgram({ name: 'nats-server', folder: 'server', suppliers, next: '' });
const mirror = { name: 'a mirror', fetch: async (scratch: string) => scratch };

beforeEach(() => void vi.stubEnv('SINKBENCH_CACHE', scratchFolder()).stubEnv('SINKBENCH_MIRRORS_ONLY', ''));
afterEach(() => void vi.unstubAllEnvs());

test('a release is downloaded once, and then comes from the cache', async () => {
  const { supplier, requests } = await serveRelease();
  expect(readFileSync(join(await fetchFrom(supplier), 'nats-server'), 'utf8')).toBe('the server');
  await fetchFrom(supplier);
  expect(requests).toHaveLength(2);
});

test('a zip is unpacked with its folders', async () => {
  const zip = zipSync({ locales: { 'en.pak': strToU8('words') } });
  const url = await serve((_request, response) => response.end(zip));
  const folder = await unpackRelease(
    `${url}/a.zip`,
    createHash('sha256').update(zip).digest('hex'),
    scratchFolder(),
  );
  expect(readFileSync(join(folder, 'locales/en.pak'), 'utf8')).toBe('words');
});

test('two fetches at once both succeed', async () => {
  const { supplier } = await serveRelease();
  await Promise.all([fetchFrom(supplier), fetchFrom(supplier)]);
  expect(readdirSync(cacheFolder())).toEqual(['server']);
});

test('a download that misses its checksum is refused and not kept', async () => {
  const { supplier } = await serveRelease((bytes) => Buffer.concat([bytes, Buffer.of(0)]));
  await expect(fetchFrom(supplier)).rejects.toThrow('does not match its checksum');
  expect(readdirSync(cacheFolder())).toEqual([]);
});

test('the next supplier is tried when the official site refuses', async () => {
  const url = await serve((_request, response) => response.writeHead(403).end());
  expect(await fetchFrom(officialRelease(url), mirror)).toBe(join(cacheFolder(), 'server'));
});

test('SINKBENCH_MIRRORS_ONLY=1 asks nothing of the official site', async () => {
  vi.stubEnv('SINKBENCH_MIRRORS_ONLY', '1');
  const { supplier, requests } = await serveRelease();
  await fetchFrom(supplier, mirror);
  expect(requests).toEqual([]);
});

test('a site that never answers, or stalls midway, is given up on', async () => {
  await expect(download(await serve(() => {}), 50)).rejects.toThrow('cannot be reached');
  await expect(download(await serve((_request, response) => response.write('x')), 200)).rejects.toThrow();
});

test('a setting that names no program is an error, not a reason to use another', async () => {
  vi.stubEnv('SINKBENCH_NATS_SERVER', join(cacheFolder(), 'absent'));
  await expect(findNatsServer()).rejects.toThrow(/SINKBENCH_NATS_SERVER names .*absent/);
});
