// Each contender publishes `count` messages from a fresh process, and gives its own time for doing so.
import { execFile, spawn } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { importTypeScript, root, say } from '../steps.mjs';
import { payloadBytes, stream, subject } from './workload.mjs';
import { once } from 'node:events';

export const builtCommand = join(root, 'out/cli/sinkbench.js');

const natsCommandVersion = 'v0.5.0';

export async function timed(program, args, env) {
  const start = performance.now();
  const output = await promisify(execFile)(program, args.map(String), { env: { ...process.env, ...env } });
  return { ...output, wallMs: performance.now() - start };
}

/** The numbers that a pattern's groups find in a contender's output. */
function numbersIn(output, pattern) {
  const found = pattern.exec(output);
  if (!found) throw new Error(`${pattern} is missing from this output:\n${output}`);
  return found.slice(1).map((digits) => Number(digits.replaceAll(',', '')));
}

async function inNode(args, env) {
  const preload = new URL('usage.mjs', import.meta.url).href;
  const { stdout, stderr, wallMs } = await timed(process.execPath, ['--import', preload, ...args], env);
  const [cpuMicros, peakBytes] = numbersIn(stderr, /^usage (\d+) (\d+)$/m);
  return { elapsedMs: JSON.parse(stdout).elapsedMs, wallMs, cpuMicros, peakBytes };
}

export function sinkbenchRun(job, url, window, stateFolder, flags = []) {
  const args = [builtCommand, 'run', job, '--url', url, '--window', window, '--json', '--quiet', ...flags];
  return inNode(args, { XDG_STATE_HOME: stateFolder });
}

/** From the start of the process to the first ack that it prints. The run is then stopped. */
export async function firstAckMs(job, url, stateFolder) {
  const start = performance.now();
  const args = [builtCommand, 'run', job, '--url', url, '--window', '1024', '--json'];
  const child = spawn(process.execPath, args, {
    env: { ...process.env, XDG_STATE_HOME: stateFolder },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [printed] = await once(child.stdout, 'data');
  const ms = performance.now() - start;
  child.stdout.resume();
  child.kill();
  await once(child, 'exit');
  if (!String(printed).startsWith('{"type":"ack"')) throw new Error(`The run began with ${printed}`);
  return ms;
}

export function nodePeer(peer, url, count, window) {
  return inNode([join(import.meta.dirname, 'peers.mjs'), peer, url, count, window]);
}

export async function natsBench(program, url, count, window) {
  const mode = window === 1 ? ['sync'] : ['async', '--batch', window];
  const flags = [
    '--no-context',
    '--server',
    url,
    '--stream',
    stream,
    '--msgs',
    count,
    '--size',
    payloadBytes,
  ];
  const { stdout, wallMs } = await timed(program, [
    'bench',
    'js',
    'pub',
    ...mode,
    subject,
    ...flags,
    '--dedup',
    '--no-progress',
  ]);
  const [rate] = numbersIn(stdout, /([\d,]+) msgs\/sec/);
  return { elapsedMs: (1000 * count) / rate, wallMs };
}

/** The `nats` command from PATH, or built once into the cache where Go is installed. */
export async function findNatsCommand() {
  const { cachedProgram, executableName, findOnPath, runTool } = await importTypeScript(
    'electron/sandbox/program-cache.ts',
  );
  const { findGo } = await importTypeScript('electron/sandbox/server-program.ts');
  const [installed] = findOnPath('nats');
  const go = findGo();
  if (installed || !go) return installed;
  const fetch = async (scratch) => {
    const GOBIN = join(scratch, 'bin');
    await runTool(go, ['install', `github.com/nats-io/natscli/nats@${natsCommandVersion}`], scratch, {
      GOBIN,
    });
    return GOBIN;
  };
  const program = {
    name: 'nats',
    folder: `nats-${natsCommandVersion}`,
    suppliers: [{ name: 'its Go module', fetch }],
    next: 'Put the nats command on PATH.',
  };
  return cachedProgram(program, say).then(
    (folder) => join(folder, executableName('nats')),
    (error) => say(error.message),
  );
}
