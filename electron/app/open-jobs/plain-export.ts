import { dialog } from 'electron';
import { join, parse } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { analysed } from './analysis';
import { theWindow } from '../window/window';
import type { OpenJob } from './open-job';

/** Writes the open job as a plain SeaTunnel one, to a file that the user chooses. */
export async function exportPlain(job: OpenJob): Promise<void> {
  await analysed(job);
  const text = await job.analyser.plainJobText();

  const name = `${parse(job.name).name}-plain.conf`;
  const { canceled, filePath } = await dialog.showSaveDialog(theWindow(), {
    defaultPath: join(job.folder ?? '', name),
    filters: [{ name: 'SeaTunnel job', extensions: ['conf'] }],
  });
  if (canceled || !filePath) return;
  await writeFileAtomic(filePath, text);
  job.notify({ tone: 'info', message: `Exported to ${filePath}.` });
}
