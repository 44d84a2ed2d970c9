import { closeSync, openSync, readdirSync, readSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isBridgePath } from '../../shared/kinesis/record';

const hoconName = /\.(conf|config|hocon)$/i;
const jsonJob = /^\s*\{[^]*?"(source|sink)"\s*:\s*\[\s*\{/;
const byName = new Intl.Collator('en', { numeric: true });

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => byName.compare(a.name, b.name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return filesUnder(path);
      return entry.isFile() || entry.isSymbolicLink() ? [path] : [];
    });
}

/** A fixture beside the jobs may be huge, so only its start is read. */
function openingOf(path: string): string {
  const buffer = Buffer.allocUnsafe(256 * 1024);
  try {
    const file = openSync(path, 'r');
    try {
      return buffer.toString('utf8', 0, readSync(file, buffer));
    } finally {
      closeSync(file);
    }
  } catch {
    // It stays in the list, and opening it as a job tells the user why it cannot be read.
    return '';
  }
}

/** Tells a job in JSON from a fixture. */
export const isJsonJob = (path: string): boolean => jsonJob.test(openingOf(path));

function includedBy(path: string, text: string): string[] {
  return [...text.matchAll(/^[^#\n]*?\binclude\s+(?:\w+\(\s*)*"([^"\n]+)"/gm)]
    .map(([, name = '']) => resolve(dirname(path), name))
    .flatMap((included) => [included, `${included}.conf`, `${included}.json`]);
}

const hasSection = (text: string, name: string): boolean => new RegExp(`\\b${name}"?[\\s=:]*[{[]`).test(text);

/**
 * The jobs and bridge configs in a folder and below it, in name order. JSON fixtures and the fragments that jobs include are left
 * out. A broken job is not: a folder must never pass because one of its jobs was skipped.
 */
export function findJobs(folder: string): string[] {
  const candidates = filesUnder(folder)
    .filter((path) => hoconName.test(path) || /\.json$/i.test(path) || isBridgePath(path))
    .map((path) => ({ path, text: openingOf(path) }))
    .filter(
      ({ path, text }) =>
        hoconName.test(path) || (isBridgePath(path) ? /^\ufeff?["']?kinesis["']?\s*:/m : jsonJob).test(text),
    );
  const included = new Set(candidates.flatMap(({ path, text }) => includedBy(path, text)));
  return candidates
    .filter(
      ({ path, text }) =>
        !included.has(resolve(path)) || (hasSection(text, 'source') && hasSection(text, 'sink')),
    )
    .map(({ path }) => path);
}
