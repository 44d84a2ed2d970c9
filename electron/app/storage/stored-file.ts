import { mkdirSync, readFileSync, renameSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { ZodType } from 'zod';
import { failureOf } from '../../../shared/run/failure';
import { notify } from '../ipc/broadcast';

/** Reads a file that Sinkbench stored. One that is damaged, or of a later format, is set aside and never lost. */
export function readStored<T extends { formatVersion: number }>(
  path: string,
  schema: ZodType<T>,
): T | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') setAside(path);
    return undefined;
  }
}

function setAside(path: string): void {
  const aside = `${path}.damaged-${Date.now()}`;
  const message = `${basename(path)} could not be read, so Sinkbench went on without it.`;
  try {
    renameSync(path, aside);
    notify({ tone: 'error', message, next: `It was kept as ${aside}.` });
  } catch (error) {
    notify({ tone: 'error', message, next: failureOf(error).message });
  }
}

/** Writes atomically, for the owner alone. A failure is shown and not thrown: the work in hand goes on. */
export function writeStored(path: string, content: { formatVersion: number }): void {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileAtomic.sync(path, JSON.stringify(content, null, 2), { mode: 0o600 });
  } catch (error) {
    notify({
      tone: 'error',
      message: `${basename(path)} could not be stored.`,
      next: failureOf(error).message,
    });
  }
}
