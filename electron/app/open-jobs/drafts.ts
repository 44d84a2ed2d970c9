import { app } from 'electron';
import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { readStored, writeStored } from '../storage/stored-file';

const draftSchema = z.object({
  formatVersion: z.literal(1),
  path: z.string().optional(),
  text: z.string(),
  /** Of the file's text when the draft left it, to tell whether the file has changed since. */
  savedDigest: z.string(),
});

type Draft = z.infer<typeof draftSchema>;

export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

function draftPath(jobPath: string | undefined): string {
  return join(
    app.getPath('userData'),
    'drafts',
    `${jobPath === undefined ? 'untitled' : digestOf(jobPath)}.json`,
  );
}

export function readDraft(jobPath: string | undefined): Draft | undefined {
  return readStored(draftPath(jobPath), draftSchema);
}

export function writeDraft(path: string | undefined, text: string, savedText: string): void {
  const draft: Draft = { formatVersion: 1, path, text, savedDigest: digestOf(savedText) };
  writeStored(draftPath(path), draft);
}

export function dropDraft(jobPath: string | undefined): void {
  rmSync(draftPath(jobPath), { force: true });
}
