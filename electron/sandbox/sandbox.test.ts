import { buildSync } from 'esbuild';
import { connect } from 'nats';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { patiently } from '../../e2e/support/engine';
import { scratchFolder } from '../../e2e/support/scratch-folder';
import { identityOf, isRunning } from './process-identity';
import { startSandbox } from './sandbox';

const ownerProgram = buildSync({
  stdin: {
    resolveDir: import.meta.dirname,
    contents: `import { startSandbox } from './sandbox';
      const sandbox = await startSandbox();
      console.log(JSON.stringify(sandbox));
      process.stdin.on('data', (word) => {
        if (word == 'throw') throw new Error('a crash');
        return word == 'stop' ? sandbox.stop().then(() => process.stdin.destroy()) : process.exit();
      });`,
  },
  bundle: true,
  platform: 'node',
  format: 'esm',
  banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
  write: false,
}).outputFiles[0].text;

/** Another process that owns a sandbox under `temporary`. */
async function startOwner(temporary: string) {
  const program = join(scratchFolder({ 'owner.mjs': ownerProgram }), 'owner.mjs');
  const child = spawn(process.execPath, [program], { env: { ...process.env, TMPDIR: temporary } });
  const exited = once(child, 'exit');
  const [firstOutput] = await Promise.race([once(child.stdout, 'data'), once(child.stderr, 'data')]);
  expect(String(firstOutput)).toMatch(/^\{/);
  const sandbox = JSON.parse(String(firstOutput));
  const [name] = readdirSync(temporary).filter((name) => name.includes(`-${child.pid}-`));
  const claimFile = join(temporary, name, 'owner.json');
  const claim = JSON.parse(readFileSync(claimFile, 'utf8'));
  onTestFinished(() => {
    child.kill('SIGKILL');
    if (isRunning(claim.server)) process.kill(claim.server.pid, 'SIGKILL');
  });
  return { child, exited, sandbox, name, claim, claimFile };
}

test('the sandbox has JetStream, and lets in only those with its token', async () => {
  const sandbox = await startSandbox();
  onTestFinished(() => sandbox.stop());
  expect(sandbox.target.url).toMatch(/^ws:\/\/127\.0\.0\.1:\d+$/);
  const servers = new URL(sandbox.loginUrl).host;
  await expect(connect({ servers })).rejects.toThrow(/authorization/i);
  const client = await connect({ servers, token: sandbox.target.token });
  expect(client.info).toMatchObject({ jetstream: true, host: '127.0.0.1' });
  await client.close();
});

test('a program that is no server gives an error and leaves no folder', async () => {
  const temporary = scratchFolder();
  vi.stubEnv('TMPDIR', temporary).stubEnv('SINKBENCH_NATS_SERVER', process.execPath);
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(startSandbox()).rejects.toMatchObject({ failure: { code: 'sandbox-failed' } });
  expect(readdirSync(temporary)).toEqual([]);
});

describe.runIf(process.platform !== 'win32')('where there are signals and file modes', () => {
  test('other users can see neither the token nor the folder', async () => {
    const temporary = scratchFolder();
    const { sandbox, name, claim } = await startOwner(temporary);
    const commandLine =
      process.platform === 'linux'
        ? readFileSync(`/proc/${claim.server.pid}/cmdline`, 'utf8')
        : String(execFileSync('ps', ['-ww', '-p', String(claim.server.pid)]));
    expect(commandLine).toContain('server.conf');
    expect(commandLine).not.toContain(sandbox.target.token);
    expect(statSync(join(temporary, name)).mode & 0o777).toBe(0o700);
  });

  test.each(['stop', 'exit', 'throw', 'SIGINT', 'SIGTERM', 'SIGHUP'])(
    'nothing is left after %s',
    async (end) => {
      const temporary = scratchFolder();
      const { child, exited, claim } = await startOwner(temporary);
      expect(isRunning(claim.server)).toBe(true);
      if (end.startsWith('SIG')) child.kill(end);
      else child.stdin.write(end);
      await exited;
      expect(readdirSync(temporary)).toEqual([]);
      await expect.poll(() => isRunning(claim.server), patiently).toBe(false);
    },
  );

  test('the next start clears what a hard kill left, and spares a live sandbox', async () => {
    const temporary = scratchFolder({ 'sinkbench-sandbox-notes/keep.txt': '' });
    const [live, killed] = [await startOwner(temporary), await startOwner(temporary)];
    killed.child.kill('SIGKILL');
    await killed.exited;
    expect(readdirSync(temporary)).toContain(killed.name);

    const next = await startOwner(temporary);
    expect(readdirSync(temporary).sort()).toEqual([live.name, next.name, 'sinkbench-sandbox-notes'].sort());
    await expect.poll(() => isRunning(killed.claim.server), patiently).toBe(false);
    expect(isRunning(live.claim.server)).toBe(true);
  });

  test('a process that was given the id of a dead server or owner is neither killed nor waited for', async () => {
    const temporary = scratchFolder();
    const killed = await startOwner(temporary);
    killed.child.kill('SIGKILL');
    await killed.exited;
    const bystander = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
    onTestFinished(() => void bystander.kill());
    const reused = { pid: bystander.pid, started: 'long ago' };
    writeFileSync(killed.claimFile, JSON.stringify({ ...killed.claim, owner: reused, server: reused }));

    const next = await startOwner(temporary);
    expect(readdirSync(temporary)).toEqual([next.name]);
    expect(identityOf(bystander.pid)).toBeDefined();
  });
});
