import { readFileSync, statSync } from 'node:fs';
import { FailureError } from '../../../shared/run/failure';
import { encodingOf } from '../fixtures/text/encoding';

/** Gives a schema file's text by its absolute path, or undefined when there is no such file. */
export type ReadSchema = (path: string) => string | undefined;

const mostBytes = 8 * 2 ** 20;

export function refuseSchema(message: string): never {
  throw new FailureError({ code: 'bad-payload-schema', message });
}

export function readSchemaFile(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  if (stats.size > mostBytes) refuseSchema(`${path} is over the limit of 8 MiB.`);
  const bytes = readFileSync(path);
  return encodingOf(bytes)
    .decode(bytes)
    .replace(/^\ufeff/, '');
}
