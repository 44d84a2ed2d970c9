import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { maxTextBytes } from '../../../shared/hocon/limits';
import type { IncludedFile } from '../../../shared/hocon/surroundings';
import type { JobSurroundings } from '../../../shared/job/read/load';
import { FailureError } from '../../../shared/run/failure';
import { lineAt } from '../../../shared/text/range';
import { allowedBy, rowFilesOf } from '../fixtures/row-files';
import { encodingOf } from '../fixtures/text/encoding';
import { payloadCodecOf } from '../payloads/codec';
import { withinTime } from '../system/within-time';

function refuse(code: string, message: string, next: string): never {
  throw new FailureError({ code, message, next });
}

function readBytes(path: string): Buffer {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) refuse('not-a-file', `${path} is not a file.`, 'Name a .conf or .json job file.');
    if (stats.size > maxTextBytes)
      refuse(
        'job-too-large',
        `${path} is over the limit of 32 MiB for job text.`,
        'Move its rows to a fixture file.',
      );
    return readFileSync(path);
  } catch (error) {
    if (error instanceof FailureError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR')
      refuse('file-missing', `There is no file ${path}.`, 'Check the path.');
    return refuse('file-unreadable', `${path} cannot be read (${code}).`, 'Check its permissions.');
  }
}

/** A job's text, byte-order mark included. Throws `FailureError` rather than give text that would not save back the same. */
export function readJobText(path: string): string {
  const bytes = readBytes(path);
  const next = 'Save it as UTF-8, which is how SeaTunnel reads it.';
  const encoding = encodingOf(bytes);
  if (encoding.name !== 'utf-8') refuse('not-utf8', `${path} is UTF-16 text.`, next);
  const text = encoding.decode(bytes);
  if (encoding.isValid(bytes, text)) return text;
  const line = lineAt(text, text.indexOf('\ufffd'));
  return refuse('not-utf8', `${path} is not UTF-8 text, from line ${line}.`, next);
}

export interface JobPlace {
  /** Undefined for a job that has not been saved. */
  readonly path: string | undefined;
  readonly variables: ReadonlyMap<string, string>;
  /** Asked with the real path of each file that the job includes or takes rows from. */
  readonly mayRead?: (path: string) => boolean;
}

export function surroundingsOf({ path, variables, mayRead }: JobPlace): JobSurroundings {
  const readInclude = (name: string, from: string | undefined): IncludedFile | undefined => {
    const wanted = resolve(dirname(from ?? path ?? '.'), name);
    if (!statSync(wanted, { throwIfNoEntry: false })) return undefined;
    const real = realpathSync(wanted);
    if (mayRead && !mayRead(real)) {
      refuse(
        'include-not-allowed',
        `${name} lies outside the files that were opened.`,
        'Open the folder that holds it.',
      );
    }
    return { path: wanted, text: readJobText(real) };
  };
  const syntax = extname(path ?? '').toLowerCase() === '.json' ? 'json' : 'hocon';
  return {
    syntax,
    variables,
    environment: process.env,
    readInclude,
    rowFiles: rowFilesOf(path, mayRead),
    openCodec: (payload) =>
      payloadCodecOf(
        payload,
        payload.schema && resolve(dirname(path ?? '.'), payload.schema),
        allowedBy(mayRead),
      ),
    withinTime,
  };
}
