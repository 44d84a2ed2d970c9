import { closeSync, existsSync, openSync, readSync, realpathSync, statSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { maxTextBytes } from '../../../shared/hocon/limits';
import { isBridgePath } from '../../../shared/kinesis/record';
import { encodingOf } from '../fixtures/text/encoding';
import { filesUnder } from './folder-files';

// A broken job must be found too, so files are told apart by the look of their text and not by parsing them.

const hoconName = /\.(conf|config|hocon)$/i;
const pluginList = /"(source|sink)"\s*:\s*\[\s*\{/;
const knownPlugin =
  /\bplugin_name["']?\s*[:=]\s*["']?(NatsJetStream|FakeSource)\b|\b(NatsJetStream|FakeSource)["']?[\s:=]*\{/i;
const stringOrComment = /("""[^]*?"""|"[^"\\\n]*(?:\\.[^"\\\n]*)*")|(?:#|\/\/).*|^\s*\/\*[^]*?\*\//g;

/** Enough to tell most fixtures from a job. */
const openingBytes = 256 * 1024;

/** The start of a file without its comments. Undefined when it cannot be read. */
function textOf(path: string, mostBytes: number): string | undefined {
  try {
    const buffer = Buffer.allocUnsafe(Math.min(mostBytes, Math.max(openingBytes, statSync(path).size)));
    const file = openSync(path, 'r');
    try {
      const bytes = buffer.subarray(0, readSync(file, buffer));
      // A job that was saved as UTF-16 is found too, and opening it will refuse it.
      return encodingOf(bytes).decode(bytes).replace(stringOrComment, '$1');
    } finally {
      closeSync(file);
    }
  } catch {
    return undefined;
  }
}

/** Tells a job in JSON from a fixture. A file that cannot be read may be a job, and opening it says what is wrong. */
export function isJsonJob(path: string): boolean {
  const opening = textOf(path, openingBytes);
  if (opening === undefined) return true;
  if (/^\s*\[/.test(opening)) return false;
  if (/^\s*\{/.test(opening) && pluginList.test(opening)) return true;
  const isJsonLines = /^\s*\{.*\}\s*\n\{/.test(opening);
  return !isJsonLines && knownPlugin.test(textOf(path, maxTextBytes) ?? '');
}

function isBridgeConfig(path: string): boolean {
  const text = textOf(path, openingBytes);
  if (text === undefined || existsSync(path.replace(/\.\w+$/, '.records.json'))) return true;
  return /^\ufeff?["']?kinesis["']?\s*:/m.test(text);
}

/** A link without an extension whose target is missing or out of reach may stand for a folder of jobs. */
const isMissingFolder = (path: string): boolean => extname(path) === '' && !existsSync(path);

function mayBeJob(path: string): boolean {
  if (isBridgePath(path)) return isBridgeConfig(path);
  return /\.json$/i.test(path) ? isJsonJob(path) : hoconName.test(path) || isMissingFolder(path);
}

const realPathOf = (path: string): string => (existsSync(path) ? realpathSync.native(path) : resolve(path));

/** What one file's own text holds. */
interface Outline {
  /** Which of `source`, `sink` and `expect` it has. */
  readonly blocks: readonly string[];
  /** The real paths of the files that it includes. */
  readonly includes: readonly string[];
}

function outlineOf(path: string): Outline {
  const text = textOf(path, maxTextBytes) ?? '';
  const includes = [...text.matchAll(/\binclude\s+(?:\w+\(\s*)*"([^"\n]+)"/g)].flatMap(([, name = '']) => {
    const named = resolve(dirname(path), name);
    const found = (/\.(conf|json)$/.test(name) ? [named] : [`${named}.conf`, `${named}.json`, named]).find(
      (file) => existsSync(file) && statSync(file).isFile(),
    );
    return found === undefined ? [] : realPathOf(found);
  });
  const blocks = ['source', 'sink', 'expect'].filter((name) =>
    new RegExp(`\\b${name}"?[\\s=:]*[{[]`).test(text),
  );
  return { blocks, includes };
}

/**
 * The jobs and bridge configs in a folder and below it, in name order. JSON fixtures and the fragments that jobs
 * include are left out. A broken job is not: a folder must never pass because one of its jobs was skipped.
 */
export function findJobs(folder: string): string[] {
  const outlines = new Map<string, Outline>();
  const outline = (path: string): Outline => {
    const real = realPathOf(path);
    const known = outlines.get(real) ?? outlineOf(path);
    outlines.set(real, known);
    return known;
  };
  const candidates = filesUnder(folder)
    .filter(mayBeJob)
    .map((path) => {
      const { blocks, includes } = outline(path);
      const included = new Set(includes);
      for (const file of included) outline(file).includes.forEach((inner) => included.add(inner));
      // A file with expectations of its own is a job even when its source and sink are included from elsewhere.
      const lent = blocks.includes('expect') ? [...included].flatMap((file) => outline(file).blocks) : [];
      const isWhole = ['source', 'sink'].every((name) => [...blocks, ...lent].includes(name));
      return { path, real: realPathOf(path), included, isWhole };
    });
  // Files that include each other are no fragments: they are listed, and fail for their cycle.
  const fragments = new Set(
    candidates.flatMap(({ real, included }) => (included.has(real) ? [] : [...included])),
  );
  return candidates.filter(({ real, isWhole }) => isWhole || !fragments.has(real)).map(({ path }) => path);
}
