import {
  accessSync,
  closeSync,
  constants,
  createWriteStream,
  mkdirSync,
  openSync,
  readSync,
  statSync,
} from 'node:fs';
import { dirname, extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { FailureError, failureOf } from '../../../shared/run/failure';
import { isDiskFull } from '../system/disk-full';
import { Slices } from '../system/slices';
import { csvReport } from './csv-report';
import type { JobResult } from './job-result';
import { jsonLinesReport } from './json-lines';
import { junitReport } from './junit-report';

type Format = (results: readonly JobResult[]) => Iterable<string>;

const formats: Record<string, Format> = {
  '.xml': junitReport,
  '.csv': csvReport,
  '.jsonl': jsonLinesReport,
  '.ndjson': jsonLinesReport,
};

const reportStart =
  /^(<\?xml.*\n<testsuites name="sinkbench"|\ufeffjob,sink,row,|\{"type":"(ack|miss|verify|summary|error)",)/;

/** Whether a file starts like a report that Sinkbench wrote. */
export function isReport(path: string): boolean {
  try {
    if (!statSync(path).isFile()) return false;
    const start = Buffer.alloc(128);
    const file = openSync(path, 'r');
    try {
      return reportStart.test(start.toString('utf8', 0, readSync(file, start)));
    } finally {
      closeSync(file);
    }
  } catch {
    return false;
  }
}

function unwritable(path: string, error: unknown): FailureError {
  if (error instanceof FailureError) return error;
  const isFull = isDiskFull(error);
  return new FailureError({
    code: isFull ? 'disk-full' : 'report-unwritable',
    message: `The report ${path} cannot be written: ${failureOf(error).message}.`,
    next: isFull
      ? 'Free some space, or name a file on another disk.'
      : 'Name a file in a folder that you can write to.',
  });
}

/** Makes the report's folder, and throws now what would otherwise go wrong only after a long run. */
export function prepareReport(path: string): Format {
  const format = formats[extname(path).toLowerCase()];
  if (!format) {
    throw new FailureError({
      code: 'unknown-report-format',
      message: `The name ${path} does not tell the report's format.`,
      next: 'End it in .xml for JUnit, .csv or .jsonl.',
    });
  }
  try {
    mkdirSync(dirname(path), { recursive: true });
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error('it is a folder');
    accessSync(existing ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw unwritable(path, error);
  }
  return format;
}

async function* inChunks(pieces: Iterable<string>): AsyncIterable<string> {
  const slices = new Slices();
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length >= 65_536) {
      yield chunk;
      chunk = '';
    }
    if (slices.isOver()) await slices.next();
  }
  yield chunk;
}

/** Streams the results from their ledgers to a file, in the format that its extension names. */
export async function writeReport(path: string, results: readonly JobResult[]): Promise<void> {
  const pieces = prepareReport(path)(results);
  await pipeline(inChunks(pieces), createWriteStream(path)).catch((error: unknown) => {
    throw unwritable(path, error);
  });
}
