import { cpSync, existsSync, lstatSync, readdirSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { checkout, startProgram } from '../support/command';
import { scratchFolder } from '../support/scratch-folder';

const longEnoughToBuild = 1_200_000;

async function succeed(cwd: string, [program, ...args]: string[], env = {}) {
  const shell = process.platform === 'win32' && program !== 'git';
  const { code, stdout, stderr } = await startProgram(program, args, { cwd, env, shell }).ended;
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

/** The sources as they are now, with nothing installed or built. */
function freshCopy() {
  const copy = scratchFolder();
  const generated = ['.git', 'node_modules', 'out', 'release', 'test-results'];
  cpSync(checkout, copy, { recursive: true, filter: (path) => !generated.includes(basename(path)) });
  return copy;
}

/** Installs globally, under a prefix of its own, and returns a way to run the installed command. */
async function install(from: string) {
  const [prefix, cache, home] = [scratchFolder(), scratchFolder(), scratchFolder()];
  const npmInstall = [
    'npm',
    'install',
    '--global',
    `--prefix=${prefix}`,
    '--prefer-offline',
    '--no-audit',
    from,
  ];
  await succeed(home, npmInstall, { SINKBENCH_CACHE: cache });
  expect(readdirSync(cache)).toEqual([]);
  const [bin, lib] = process.platform === 'win32' ? ['', ''] : ['bin', 'lib'];
  const sinkbench = (args: string[], env = {}) =>
    succeed(home, [join(prefix, bin, 'sinkbench'), ...args], env);
  await sinkbench(['examples', 'jobs']);
  return { sinkbench, installed: join(prefix, lib, 'node_modules/sinkbench') };
}

const runExample = ['run', 'jobs/native-mode.conf', '--sandbox', '--json', '--quiet'];

test(
  'the tarball holds the build and the examples, and runs with a server that it fetches',
  { timeout: longEnoughToBuild },
  async () => {
    const copy = freshCopy();
    symlinkSync(join(checkout, 'node_modules'), join(copy, 'node_modules'), 'junction');
    const tarball = (await succeed(copy, ['npm', 'pack', '--silent'])).trim();
    expect(lstatSync(join(copy, 'node_modules')).isSymbolicLink()).toBe(true);

    const { sinkbench, installed } = await install(join(copy, tarball));
    expect(readdirSync(installed).filter((name) => name !== 'README.md')).toEqual([
      'LICENSE',
      'examples',
      'out',
      'package.json',
    ]);
    expect(readdirSync(join(installed, 'out'))).toEqual(['cli', 'main', 'preload', 'renderer']);
    // Only Debian has a server that is quick to fetch and needs no more than a package registry.
    const nothingCached = existsSync('/etc/debian_version')
      ? { SINKBENCH_CACHE: scratchFolder(), SINKBENCH_MIRRORS_ONLY: '1' }
      : {};
    expect(JSON.parse(await sinkbench(runExample, nothingCached))).toMatchObject({ stored: 5, duplicate: 1 });
  },
);

test('a git URL builds as it installs, and runs', { timeout: longEnoughToBuild }, async () => {
  const copy = freshCopy();
  const git = [
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    '-c',
    'commit.gpgsign=false',
  ];
  for (const step of [['init'], ['add', '.'], ['commit', '-m', 'Copy']])
    await succeed(copy, [...git, ...step]);
  const { sinkbench } = await install(`git+${pathToFileURL(copy)}`);
  expect(JSON.parse(await sinkbench(runExample))).toMatchObject({ stored: 5, duplicate: 1 });
});
