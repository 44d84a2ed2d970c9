import type { FileRows } from '../../../shared/job/fixture';
import type { Job } from '../../../shared/job/job';
import type { Shard } from '../../../shared/kinesis/record';
import { readSavedRecords } from '../../../shared/kinesis/saved-records';
import { FailureError, type Failure } from '../../../shared/run/failure';
import { fileSource } from '../fixtures/text/byte-source';
import { encodingOf } from '../fixtures/text/encoding';
import { batchSize } from '../sources/row-reader';

const mostBytes = 256 * 2 ** 20;

/** The window loads a config at each keystroke, and must not parse its records each time. */
let remembered: { readonly key: string; readonly rows: FileRows } | undefined;

const recordsMissing: Failure = {
  code: 'no-records',
  message: 'The bridge config has no saved records to replay.',
  next: 'Save the output of aws kinesis get-records, and choose it in the window or name it with --rows.',
};

/** Throws for a bridge config that is neither read live nor given saved records. */
export function refuseMissingRecords({ sinks }: Job): void {
  for (const { output } of sinks)
    if (output.kind === 'bridge' && output.records.file === undefined && !output.records.isLive)
      throw new FailureError(recordsMissing);
}

/** The rows of a bridge config until its saved records are chosen. */
export const noRecords: FileRows = {
  kind: 'file',
  files: [],
  total: 0,
  batches() {
    throw new FailureError(recordsMissing);
  },
};

export function openRecords(path: string, shard: Shard): FileRows {
  const source = fileSource(path);
  const key = JSON.stringify([path, source.stamp, shard]);
  if (remembered?.key === key) return remembered.rows;
  if (source.size > mostBytes) {
    const message = `${source.name} is over the limit of 256 MiB for saved records.`;
    throw new FailureError({ code: 'bad-records', message, next: 'Split it.' });
  }
  const records = readSavedRecords(decoded(source.read(0, source.size), source.name), source.name, shard);
  const rows: FileRows = {
    kind: 'file',
    files: [path],
    total: records.length,
    *batches(from = 0) {
      for (let at = from; at < records.length; at += batchSize) yield records.slice(at, at + batchSize);
    },
  };
  remembered = { key, rows };
  return rows;
}

/** A redirection in Windows PowerShell writes UTF-16. A replaced character in a partition key would change the message's id. */
function decoded(bytes: Buffer, name: string): string {
  const encoding = encodingOf(bytes);
  const text = encoding.decode(bytes);
  if (encoding.isValid(bytes, text)) return text.replace(/^\ufeff/, '');
  throw new FailureError({
    code: 'bad-records',
    message: `${name} is not UTF-8 text.`,
    next: 'Save it as UTF-8.',
  });
}
