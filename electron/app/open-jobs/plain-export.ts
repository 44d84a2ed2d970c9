import { dialog } from 'electron';
import { dirname, join, parse } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { analysed, jobThread } from './analysis';
import { notify } from '../ipc/broadcast';
import { theWindow } from '../window/window';
import { currentDocument, documentName } from './current';

/** Writes the open job as a plain SeaTunnel one, to a file that the user chooses. */
export async function exportPlain(): Promise<void> {
  await analysed();
  const text = await jobThread().plainJobText();
  const { path, example } = currentDocument();
  const name = `${parse(documentName()).name}-plain.conf`;
  const { canceled, filePath } = await dialog.showSaveDialog(theWindow(), {
    defaultPath: path === undefined || example ? name : join(dirname(path), name),
    filters: [{ name: 'SeaTunnel job', extensions: ['conf'] }],
  });
  if (canceled || !filePath) return;
  await writeFileAtomic(filePath, text);
  notify({ tone: 'info', message: `Exported to ${filePath}.` });
}
