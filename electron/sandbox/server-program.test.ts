import { strToU8, zipSync } from 'fflate';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../e2e/support/scratch-folder';
import { unpackRelease } from './download';
import { cachedProgram, cacheFolder, findOnPath } from './program-cache';
import { currentVersion, findNatsServer, officialRelease, releaseArchive } from './server-program';

async function serve(respond, tunnel = () => {}) {
  const server = createServer(respond).on('connect', tunnel).listen(0, '127.0.0.1');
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

const releaseAt = (url: string, checksums = { 'a.zip': '0' }) => ({
  version: '45.0.0',
  artifactName: 'a.zip',
  checksums,
  mirrorOptions: { resolveAssetURL: async () => url },
});

/** A proxy that notes each host that it is asked for, and lets in only the login me:secret. */
async function serveProxy() {
  const asked: string[] = [];
  const url = await serve(undefined, (request, client) => {
    if (request.headers['proxy-authorization'] !== `Basic ${btoa('me:secret')}`)
      return client.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    asked.push(request.url);
    const upstream = connect(Number(request.url.split(':')[1]), '127.0.0.1');
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    client.on('error', String).pipe(upstream).on('error', String).pipe(client);
  });
  return { address: new URL(url).host, asked };
}

beforeEach(() => {
  vi.stubEnv('SINKBENCH_CACHE', scratchFolder()).stubEnv('SINKBENCH_MIRRORS_ONLY', '');
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy'])
    vi.stubEnv(name, undefined).stubEnv(name.toUpperCase(), undefined);
});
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
  const checksums = { 'a.zip': createHash('sha256').update(zip).digest('hex') };
  const folder = await unpackRelease(releaseAt(url, checksums), scratchFolder());
  expect(readFileSync(join(folder, 'locales/en.pak'), 'utf8')).toBe('words');
});

test('two fetches at once both succeed', async () => {
  const { supplier } = await serveRelease();
  await Promise.all([fetchFrom(supplier), fetchFrom(supplier)]);
  expect(readdirSync(await cacheFolder())).toEqual(['server']);
});

test('a download that misses its checksum is refused and not kept', async () => {
  const { supplier } = await serveRelease((bytes) => Buffer.concat([bytes, Buffer.of(0)]));
  await expect(fetchFrom(supplier)).rejects.toThrow('did not match expected checksum');
  expect(readdirSync(await cacheFolder())).toEqual([]);
});

test('the next supplier is tried when the official site refuses', async () => {
  const url = await serve((_request, response) => response.writeHead(403).end());
  expect(await fetchFrom(officialRelease(url), mirror)).toBe(join(await cacheFolder(), 'server'));
});

test('SINKBENCH_MIRRORS_ONLY=1 asks nothing of the official site', async () => {
  vi.stubEnv('SINKBENCH_MIRRORS_ONLY', '1');
  const { supplier, requests } = await serveRelease();
  await fetchFrom(supplier, mirror);
  expect(requests).toEqual([]);
});

test('a site that never answers, or stalls midway, is given up on', async () => {
  for (const respond of [() => {}, (_request, response) => response.write('x')]) {
    const download = unpackRelease(releaseAt(await serve(respond)), scratchFolder(), 200);
    await expect(download).rejects.toThrow('no answer for 0.2 s');
  }
});

test.each([
  ['HTTP_PROXY', 'http://me:secret@'],
  ['http_proxy', 'me:secret@'],
])('a download goes through %s=%sHOST', async (name, start) => {
  const [{ supplier }, proxy] = [await serveRelease(), await serveProxy()];
  vi.stubEnv(name, start + proxy.address);
  expect(readFileSync(join(await fetchFrom(supplier), 'nats-server'), 'utf8')).toBe('the server');
  expect(proxy.asked).not.toEqual([]);
});

test('an https site is asked for through HTTPS_PROXY', async () => {
  const [{ host }, proxy] = [new URL(await serve(() => {})), await serveProxy()];
  vi.stubEnv('HTTPS_PROXY', `http://me:secret@${proxy.address}`);
  // The site speaks no TLS, so only the way to it is tested.
  await expect(fetchFrom(officialRelease(`https://${host}`))).rejects.toThrow(/SSL/);
  expect(proxy.asked).toEqual([host]);
});

test('NO_PROXY takes a host past the proxy', async () => {
  const [{ supplier }, proxy] = [await serveRelease(), await serveProxy()];
  vi.stubEnv('HTTP_PROXY', `http://me:secret@${proxy.address}`).stubEnv('NO_PROXY', '127.0.0.1');
  await fetchFrom(supplier);
  expect(proxy.asked).toEqual([]);
});

test('a proxy that refuses, is silent or is misspelled is told of without its password', async () => {
  const [{ supplier }, proxy] = [await serveRelease(), await serveProxy()];
  for (const [address, reason] of [
    [proxy.address, /Proxy.*407/],
    ['a b', /HTTP_PROXY is not the URL/],
  ]) {
    vi.stubEnv('HTTP_PROXY', `http://me:hunter2@${address}`);
    const { message } = await fetchFrom(supplier).catch((error) => error);
    expect(message).toMatch(reason);
    expect(message).not.toContain('hunter2');
  }
  vi.stubEnv('HTTP_PROXY', await serve(undefined));
  await expect(unpackRelease(releaseAt(await serve(() => {})), scratchFolder(), 200)).rejects.toThrow(
    'no answer',
  );
});

test("Electron's mirror is not asked for nats-server", async () => {
  const { supplier, requests } = await serveRelease();
  vi.stubEnv('ELECTRON_MIRROR', `${await serve((_request, response) => response.writeHead(404).end())}/`);
  await fetchFrom(supplier);
  expect(requests).toHaveLength(2);
});

test.each([
  ['linux', {}, join(homedir(), '.cache/sinkbench')],
  ['linux', { XDG_CACHE_HOME: '/chosen' }, '/chosen/sinkbench'],
  ['darwin', {}, join(homedir(), 'Library/Caches/sinkbench')],
  ['darwin', { XDG_CACHE_HOME: '/chosen' }, '/chosen/sinkbench'],
  ['win32', { LOCALAPPDATA: '/Local' }, '/Local/sinkbench'],
])('on %s with %j the cache is where the first release kept it', async (platform, settings, folder) => {
  const unset = { SINKBENCH_CACHE: undefined, XDG_CACHE_HOME: undefined, LOCALAPPDATA: undefined };
  for (const [name, value] of Object.entries({ ...unset, ...settings })) vi.stubEnv(name, value);
  const pretended = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  onTestFinished(() => pretended.mockRestore());
  expect(await cacheFolder()).toBe(folder);
});

test('only a file that can be run is found on PATH', () => {
  const root = scratchFolder({ 'folder/tool/x': '', 'plain/tool': '', 'runs/tool': '' });
  chmodSync(join(root, 'runs/tool'), 0o755);
  vi.stubEnv('PATH', ['folder', 'plain', 'runs'].map((name) => join(root, name)).join(delimiter));
  expect(findOnPath('tool')).toEqual([join(root, 'runs/tool')]);
});

test.skipIf(process.platform === 'win32')(
  'the current release is preferred to an old server on PATH, and not to a recent one',
  async () => {
    const root = scratchFolder();
    const install = (folder: string, version: string) => {
      mkdirSync(join(root, folder), { recursive: true });
      writeFileSync(join(root, folder, 'nats-server'), `#!/bin/sh\necho nats-server: ${version}`, {
        mode: 0o755,
      });
      return join(root, folder, 'nats-server');
    };
    vi.stubEnv('SINKBENCH_NATS_SERVER', '');
    vi.stubEnv('SINKBENCH_CACHE', join(root, 'cache'));
    vi.stubEnv('PATH', join(root, 'bin'));
    const current = install(`cache/nats-server-${currentVersion}`, currentVersion);
    const onPath = install('bin', 'v2.11.0');
    expect(await findNatsServer()).toBe(onPath);
    install('bin', 'v2.9.10');
    expect(await findNatsServer()).toBe(current);
    writeFileSync(join(root, `cache/nats-server-${currentVersion}.unavailable`), '');
    expect(await findNatsServer()).toBe(onPath);
  },
);

test('a setting that names no program is an error, not a reason to use another', async () => {
  vi.stubEnv('SINKBENCH_NATS_SERVER', join(await cacheFolder(), 'absent'));
  await expect(findNatsServer()).rejects.toThrow(/SINKBENCH_NATS_SERVER names .*absent/);
});
