import { existsSync, realpathSync, watch, type FSWatcher } from 'node:fs';
import { dirname } from 'node:path';
import { readJobText } from '../../engine/job/job-file';
import { notify, notifyFailure } from '../ipc/broadcast';
import {
  amendDocument,
  currentDocument,
  discardDraft,
  documentEvents,
  documentName,
  isUnsaved,
  keepDraft,
  replaceText,
} from './current';

// Long enough for an editor that saves by deleting and renaming to finish.
const quietMs = 150;

let watcher: FSWatcher | undefined;
let timer: NodeJS.Timeout | undefined;

export function textOnDisk(path: string): string | undefined {
  return existsSync(path) ? readJobText(path) : undefined;
}

export function settleDiskChange(keep: 'mine' | 'disk'): void {
  const { path } = currentDocument();
  const savedText = path === undefined ? undefined : textOnDisk(path);
  if (keep === 'mine' || savedText === undefined) {
    amendDocument({ savedText: savedText ?? '', disk: undefined });
    keepDraft();
    return;
  }
  discardDraft();
  replaceText({ text: savedText, savedText });
  documentEvents.emit('changed');
}

function compareWithDisk(path: string): void {
  const onDisk = textOnDisk(path);
  if (onDisk === currentDocument().savedText) {
    amendDocument({ disk: undefined });
    // A neighbour changed, which may be an include or a fixture.
    documentEvents.emit('changed');
  } else if (onDisk === undefined) amendDocument({ disk: 'deleted' });
  else if (isUnsaved()) amendDocument({ disk: 'changed' });
  else {
    settleDiskChange('disk');
    notify({ tone: 'info', message: `${documentName()} changed on disk and was reloaded.` });
  }
}

/** Watches the folder and not the file, since an atomic save replaces the file. */
export function watchDocument(): void {
  watcher?.close();
  clearTimeout(timer);
  const { path, example } = currentDocument();
  if (path === undefined || example) return;
  const compareSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      try {
        compareWithDisk(path);
      } catch (error) {
        notifyFailure(error);
      }
    }, quietMs);
  };
  try {
    watcher = watch(dirname(realpathSync(path)), compareSoon).on('error', compareSoon);
  } catch {
    // Some file systems cannot be watched. Saving still compares with the disk first.
  }
}
