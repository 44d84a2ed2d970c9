import { spawn, type SpawnOptions } from 'node:child_process';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './scratch-folder';

export const checkout = join(import.meta.dirname, '../..');

/** What `npm run build:cli` builds. */
export const builtCommand = join(checkout, 'out/cli/sinkbench.js');

export const jsonLinesOf = (text: string) =>
  text.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));

/** Starts a program for the current test. `output` grows as it prints, and `env` adds to the test's own. */
export function startProgram(program: string, args: string[], options: SpawnOptions = {}) {
  const child = spawn(program, args, { cwd: checkout, ...options, env: { ...process.env, ...options.env } });
  const output = { stdout: '', stderr: '' };
  child.stdout?.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr?.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const closed = new Promise<number | null>((resolve, reject) =>
    child.on('close', resolve).on('error', reject),
  );
  onTestFinished(() => void child.kill());
  const ended = closed.then((code) => ({
    code,
    ...output,
    /** The `--json` lines of one type. */
    lines: (type: string) => jsonLinesOf(output.stdout).filter((line) => line.type === type),
  }));
  return { child, output, ended };
}

export const startSinkbench = (args: string[], options?: SpawnOptions) =>
  startProgram(process.execPath, [builtCommand, ...args], options);

/** Runs the built command to its end. */
export const sinkbench = (args: string[], options?: SpawnOptions) => startSinkbench(args, options).ended;

/** Options that start a program in a new folder with these files. */
export const inFolderWith = (files: Parameters<typeof scratchFolder>[0]) => ({ cwd: scratchFolder(files) });
