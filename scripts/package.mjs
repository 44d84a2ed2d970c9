// Packages the build in out/ as this system's app, in release/.
import { copyFileSync, existsSync, mkdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fetch } from 'undici';
import { setUpElectron, setUpNatsServer } from './set-up.mjs';
import { importTypeScript, root, run, say, tool } from './steps.mjs';

const { executableName } = await importTypeScript('electron/sandbox/program-cache.ts');

async function stageNatsServer() {
  const server = realpathSync(await setUpNatsServer());
  const staged = join(root, 'out/nats-server');
  rmSync(staged, { recursive: true, force: true });
  mkdirSync(staged);
  copyFileSync(server, join(staged, executableName('nats-server')));
  // Its licence is Apache-2.0 like ours, so our copy gives the full text that Debian's notice only points to.
  copyFileSync(join(root, 'LICENSE'), join(staged, 'LICENSE'));
  const notice = join(dirname(server), 'LICENSE');
  if (existsSync(notice)) copyFileSync(notice, join(staged, 'NOTICE'));
}

async function canFetchInstallerTools() {
  if (process.env.ELECTRON_BUILDER_BINARIES_MIRROR) return true;
  if (process.env.SINKBENCH_MIRRORS_ONLY === '1') return false;
  const { proxyAgent } = await importTypeScript('electron/sandbox/download.ts');
  const request = { method: 'HEAD', dispatcher: proxyAgent(), signal: AbortSignal.timeout(5000) };
  return fetch('https://github.com/electron-userland/electron-builder-binaries', request).then(
    ({ ok }) => ok,
    () => false,
  );
}

await stageNatsServer();
const { folder } = await setUpElectron();
const version = readFileSync(join(folder, 'version'), 'utf8').trim();
const builder = tool(
  'electron-builder',
  '--publish=never',
  `-c.electronDist=${folder}`,
  `-c.electronVersion=${version}`,
);
if (await canFetchInstallerTools()) {
  await run(builder);
} else {
  await run([...builder, '--dir']);
  say('The tools that make installers cannot be fetched here, so release/ holds the unpacked app only.');
}
