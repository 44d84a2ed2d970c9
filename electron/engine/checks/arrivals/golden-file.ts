import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { isLosslessNumber, stringify } from 'lossless-json';
import writeFileAtomic from 'write-file-atomic';
import type { StreamExpectation } from '../../../../shared/job/bench';
import { FailureError } from '../../../../shared/run/failure';
import {
  goldenLineFault,
  pathTo,
  pathMatcher,
  comparable,
  fieldsOfLine,
} from '../../../../shared/streams/golden';
import { lineAt } from '../../../../shared/text/range';
import { encodingOf } from '../../fixtures/text/encoding';
import { type Arrival, jsonOf } from './arrival';

type GoldenFile = NonNullable<StreamExpectation['file']>;

/** A golden file, and the messages that it is compared with, are each held in memory. */
export const mostComparedBytes = 256 * 2 ** 20;

/** The server adds these when it copies a message, and they differ from run to run. */
const changingHeaders = ['Stream-Source', 'Stream', 'Sequence', 'Last-Sequence', 'Time-Stamp'].map(
  (name) => `headers.Nats-${name}`,
);

/** The lines of a golden file, or undefined if there is no such file. Throws `FailureError` for one that is malformed. */
export function readGolden({ name, path }: GoldenFile): string[] | undefined {
  const refuse = (what: string): never => {
    throw new FailureError({
      code: 'bad-golden-file',
      message: `${name} ${what}`,
      next: 'Correct it, or write it anew with run --update.',
    });
  };
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) refuse('is not a file.');
  if (stats.size > mostComparedBytes) refuse('is over the limit of 256 MiB.');
  const bytes = readFileSync(path);
  const encoding = encodingOf(bytes);
  const text = encoding.decode(bytes);
  if (!encoding.isValid(bytes, text))
    refuse(`line ${lineAt(text, text.indexOf('\ufffd'))} is not UTF-8 text.`);
  return text.split(/\r\n?|\n/).flatMap((raw, index) => {
    const line = raw.trim();
    const fault = line === '' ? undefined : goldenLineFault(line);
    return fault ? refuse(`line ${index + 1} ${fault}`) : line || [];
  });
}

/** An ignored item of a list becomes null, so that the later ones keep their places. */
function without(value: unknown, path: string, isIgnored: (path: string) => boolean): unknown {
  if (isIgnored(path)) return undefined;
  if (Array.isArray(value))
    return value.map((item, index) => without(item, `${path}.${index}`, isIgnored) ?? null);
  if (typeof value !== 'object' || value === null || isLosslessNumber(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, without(item, pathTo(path, key), isIgnored)]),
  );
}

/** Writes a message as a golden line, without what is ignored and what holds the run's id. */
export function goldenWriter(ignore: readonly string[], runId?: string): (arrival: Arrival) => string {
  const isIgnored = pathMatcher([...ignore, ...changingHeaders]);
  const kept = (path: string, value: unknown): unknown =>
    isIgnored(path) || (runId && String(value).includes(runId)) ? undefined : value;
  return (given) => {
    const arrival = given.masked ?? given;
    const { subject, id, headers = {} } = JSON.parse(`{${arrival.head}}`) as Record<string, unknown>;
    const entries = Object.entries(headers as object).filter(
      ([name, value]) => kept(`headers.${name}`, value) !== undefined,
    );
    const json = jsonOf(arrival);
    const form = arrival.isText ? 'text' : 'data';
    const payload =
      json === undefined
        ? { [form]: kept(form, arrival.payload) }
        : { json: without(json, 'json', isIgnored) };
    return (
      stringify({
        subject: kept('subject', subject),
        id: kept('id', id),
        headers: entries.length > 0 ? Object.fromEntries(entries) : undefined,
        ...payload,
      }) ?? ''
    );
  };
}

/** Messages whose order is free are sorted, so that a rerun writes the same file. */
export function writeGolden(
  file: GoldenFile,
  arrivals: readonly Arrival[],
  { ignore, order, orderBy }: Pick<StreamExpectation, 'ignore' | 'order' | 'orderBy'>,
  runId: string,
): void {
  // The path that orders the messages must stay in the file.
  const lines = arrivals.map(
    goldenWriter(
      ignore.filter((path) => path !== orderBy),
      runId,
    ),
  );
  const keyed = lines.map((line) => ({
    line,
    key: order === 'any' ? line : ((orderBy && comparable(fieldsOfLine(line).get(orderBy))) ?? ''),
  }));
  keyed.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)));
  try {
    mkdirSync(dirname(file.path), { recursive: true });
    writeFileAtomic.sync(file.path, keyed.map(({ line }) => `${line}\n`).join(''));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new FailureError({
      code: 'golden-unwritable',
      message: `${file.name} cannot be written (${code}).`,
      next: 'Check its folder and its permissions.',
    });
  }
}
