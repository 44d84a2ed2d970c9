import { app, dialog } from 'electron';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { FailureError, failureOf } from '../../../shared/run/failure';
import { refreshLibrary, rememberJob } from './library';
import { ask } from '../ipc/questions';
import { settings } from '../storage/settings';
import { theWindow } from '../window/window';
import {
  amendDocument,
  currentDocument,
  discardDraft,
  documentEvents,
  documentName,
  isUnsaved,
  keepDraft,
} from './current';
import { textOnDisk } from './disk';

export const jobFileFilters = [
  { name: 'Jobs and bridge configs', extensions: ['conf', 'config', 'hocon', 'json', 'yaml', 'yml'] },
  { name: 'All files', extensions: ['*'] },
];

function write(path: string): void {
  const { text } = currentDocument();
  try {
    writeFileAtomic.sync(path, text);
  } catch (error) {
    throw new FailureError({
      code: 'cannot-save',
      message: `${path} could not be saved: ${failureOf(error).message}`,
      next: 'Your text is still here. Use Save As to put it somewhere else.',
    });
  }
  discardDraft();
  amendDocument({ path, savedText: text, example: false, disk: undefined });
}

/** Both resolve to whether the job was saved. */
export async function saveAs(): Promise<boolean> {
  const { path, example } = currentDocument();
  const folder = path && !example ? dirname(path) : (settings().folder ?? app.getPath('home'));
  const { canceled, filePath } = await dialog.showSaveDialog(theWindow(), {
    defaultPath: join(folder, path ? documentName() : 'job.conf'),
    filters: jobFileFilters,
  });
  if (canceled || !filePath) return false;
  write(filePath);
  rememberJob(filePath);
  refreshLibrary();
  documentEvents.emit('moved');
  documentEvents.emit('changed');
  return true;
}

export async function save(): Promise<boolean> {
  const { path, example, savedText } = currentDocument();
  if (path === undefined || example) return saveAs();
  const onDisk = textOnDisk(path);
  if (onDisk !== undefined && onDisk !== savedText) {
    const answer = await ask({
      title: `${documentName()} has changed on disk`,
      detail: 'Saving replaces those changes with your text.',
      answers: ['Overwrite'],
    });
    if (!answer) return false;
  }
  write(path);
  return true;
}

/** Resolves to whether the open job may be left. */
export async function settleUnsavedWork(): Promise<boolean> {
  keepDraft();
  if (!isUnsaved()) return true;
  const answer = await ask({
    title: `Save the changes to ${documentName()}?`,
    detail: 'They are lost if you do not save them.',
    answers: ['Don’t Save', 'Save'],
  });
  if (answer === 'Save') return save();
  if (answer) discardDraft();
  return answer !== undefined;
}
