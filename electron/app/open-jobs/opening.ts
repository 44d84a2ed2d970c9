import { dialog } from 'electron';
import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { readJobText } from '../../engine/job/job-file';
import { notify, notifyFailure } from '../ipc/broadcast';
import { firstExample, isExample, openFolder, rememberJob } from './library';
import { settleRunningWork } from './runs';
import { changeSettings, settings } from '../storage/settings';
import { theWindow } from '../window/window';
import { currentDocument, documentEvents, documentName, replaceText } from './current';
import { digestOf, readDraft } from './drafts';
import { jobFileFilters, settleUnsavedWork } from './saving';

/** With no path it shows the untitled job. A draft left by a kill or a crash takes the place of the saved text. */
function show(path: string | undefined): void {
  const draft = readDraft(path);
  const deleted = path !== undefined && draft !== undefined && !existsSync(path);
  const savedText = path === undefined || deleted ? '' : readJobText(path);
  const text = draft?.text ?? savedText;
  const outdated = draft !== undefined && text !== savedText && draft.savedDigest !== digestOf(savedText);
  replaceText({
    path,
    text,
    savedText,
    example: path !== undefined && isExample(path),
    variables: new Map(),
    records: undefined,
    disk: deleted ? 'deleted' : outdated ? 'changed' : undefined,
  });
  if (path === undefined) changeSettings({ lastJob: null });
  else rememberJob(path);
  if (text !== savedText)
    notify({ tone: 'info', message: `Unsaved changes to ${documentName()} were restored.` });
  documentEvents.emit('opened');
  documentEvents.emit('changed');
}

export async function openJob(path: string | undefined): Promise<void> {
  // Reading first means that a file that cannot be opened costs nothing of the one that is open.
  if (path !== undefined) readJobText(path);
  if ((await settleRunningWork()) && (await settleUnsavedWork())) show(path);
}

export async function openPath(path: string): Promise<void> {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) openFolder(path);
  else await openJob(path);
}

export async function chooseJob(): Promise<void> {
  const { path, example } = currentDocument();
  const { filePaths } = await dialog.showOpenDialog(theWindow(), {
    defaultPath: path && !example ? dirname(path) : settings().folder,
    filters: jobFileFilters,
    properties: ['openFile'],
  });
  if (filePaths[0] !== undefined) await openJob(filePaths[0]);
}

export async function chooseFolder(): Promise<void> {
  const { filePaths } = await dialog.showOpenDialog(theWindow(), { properties: ['openDirectory'] });
  if (filePaths[0] !== undefined) openFolder(filePaths[0]);
}

/** Opens what was named at launch, else the last job, else an example. */
export function openAtLaunch(argument: string | undefined): void {
  const isFolder = argument !== undefined && statSync(argument, { throwIfNoEntry: false })?.isDirectory();
  if (isFolder) openFolder(argument);
  const { lastJob } = settings();
  const last = lastJob === null || (lastJob !== undefined && (existsSync(lastJob) || readDraft(lastJob)));
  try {
    if (argument !== undefined && !isFolder) show(argument);
    else show(last ? (lastJob ?? undefined) : firstExample());
  } catch (error) {
    notifyFailure(error);
    show(undefined);
  }
}
