import { existsSync, writeFileSync, readFileSync } from 'node:fs';
import { app, dialog } from 'electron';
import { dirname, join, basename } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { FailureError, failureOf } from '../../../shared/run/failure';
import { isAllowedPath } from '../storage/allowed-paths';
import { analysed } from './analysis';
import { jobAt, storeTabs } from './job-list';
import { refreshLibrary, rememberJob, isExample, allowedPathsOf, rememberChosenFile } from './library';
import { ask } from '../ipc/questions';
import { settings } from '../storage/settings';
import { theWindow } from '../window/window';
import type { OpenJob } from './open-job';
import { rememberTarget } from './target';

export const jobFileFilters = [
  { name: 'Jobs and bridge configs', extensions: ['conf', 'config', 'hocon', 'json', 'yaml', 'yml'] },
  { name: 'All files', extensions: ['*'] },
];

function write(path: string, text: string): void {
  try {
    writeFileAtomic.sync(path, text);
  } catch (error) {
    throw new FailureError({
      code: 'cannot-save',
      message: `${path} could not be saved: ${failureOf(error).message}`,
      next: 'Your text is still here. Use Save As to put it somewhere else.',
    });
  }
}

/** An example names its fixtures beside itself, so a copy of the one needs a copy of the others. */
function copyExampleFiles(files: readonly string[], folder: string): void {
  for (const path of files.filter(isExample)) {
    const copy = join(folder, basename(path));
    if (!existsSync(copy)) writeFileSync(copy, readFileSync(path));
  }
}

/** Both resolve to whether the job was saved. */
export async function saveAs(job: OpenJob): Promise<boolean> {
  const { document } = job;
  const { canceled, filePath: path } = await dialog.showSaveDialog(theWindow(), {
    defaultPath: join(
      job.folder ?? settings().folder ?? app.getPath('home'),
      document.path ? job.name : 'job.conf',
    ),
    filters: jobFileFilters,
  });
  if (canceled || !path) return false;
  if ((jobAt(path) ?? job) !== job) {
    const next = 'Close that tab first, or choose another name.';
    throw new FailureError({
      code: 'cannot-save',
      message: `${basename(path)} is open in another tab.`,
      next,
    });
  }
  await analysed(job);
  const { files = [] } = job.analysis.result ?? {};
  const { text } = document;
  const { example } = job.states.document;
  write(path, example ? text : await job.analyser.movedText(dirname(path)));
  if (example) copyExampleFiles(files, dirname(path));
  else for (const file of files) if (!isAllowedPath(allowedPathsOf(path), file)) rememberChosenFile(file);

  document.discardDraft();
  document.home = { path };
  document.accept(text);
  // If paths were rewritten, the file now differs from the text, and the editor takes it over as a step of undo.
  document.compareWithDisk();
  if (document.disk) job.reloadMessage = 'The job’s file paths were changed to suit its new folder.';
  rememberJob(path);
  rememberTarget(job);
  storeTabs();
  refreshLibrary();
  job.changed();
  return true;
}

export async function save(job: OpenJob): Promise<boolean> {
  const { document } = job;
  if (document.path === undefined || job.folder === undefined) return saveAs(job);
  document.compareWithDisk();
  const question = {
    title: `${job.name} has changed on disk`,
    detail: 'Saving replaces those changes with your text.',
    answers: ['Overwrite'],
  };
  if (document.disk === 'changed' && !(await ask(question))) return false;
  write(document.path, document.text);
  document.accept(document.text);
  job.showDocument();
  return true;
}

/** Resolves to whether the job may be closed. */
export async function settleUnsavedWork(job: OpenJob): Promise<boolean> {
  const { document } = job;
  if (job.folder !== undefined && !existsSync(document.path ?? '')) document.compareWithDisk();
  if (!document.isUnsaved) return true;
  const answer = await ask({
    title: document.disk === 'deleted' ? `Save ${job.name} again?` : `Save the changes to ${job.name}?`,
    detail:
      document.disk === 'deleted'
        ? 'Its file was deleted, so this tab holds the only copy.'
        : 'They are lost if you do not save them.',
    answers: ['Don’t Save', 'Save'],
  });
  return answer === 'Save' ? save(job) : answer !== undefined;
}
