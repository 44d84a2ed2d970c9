import { app } from 'electron';
import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { readStored, writeStored } from '../../storage/stored-file';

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

/** Where a job's text is kept: in its file, or for one that was never saved in a draft of this name. */
export type JobHome =
  | { readonly path: string; readonly untitled?: undefined }
  | { readonly untitled: string; readonly path?: undefined };

function draftPath({ path, untitled }: JobHome): string {
  return join(app.getPath('userData'), 'drafts', `${untitled ?? digestOf(path)}.json`);
}

export function readDraft(place: JobHome): Draft | undefined {
  return readStored(draftPath(place), draftSchema);
}

export function writeDraft(place: JobHome, text: string, savedDigest: string): void {
  const draft: Draft = { formatVersion: 1, path: place.path, text, savedDigest };
  writeStored(draftPath(place), draft);
}

export function dropDraft(place: JobHome): void {
  rmSync(draftPath(place), { force: true });
}
