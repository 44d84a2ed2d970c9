import { app } from 'electron';
import { EventEmitter } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { FailureError } from '../../../shared/run/failure';
import type { FolderView, JobLink, LibraryView } from '../../../shared/view/library';
import { findJobs } from '../../engine/job/job-folder';
import { setState } from '../ipc/broadcast';
import { walkFolder } from '../threads/walk-folder';
import { isAllowedPath } from '../storage/allowed-paths';
import { changeSettings, settings } from '../storage/settings';

/** The search for the open folder's jobs. */
interface Walk {
  readonly leaving: AbortController;
  /** Present while it goes on. */
  found?: Promise<FolderView>;
  isOutdated?: boolean;
}

const mostRecent = 8;
const mostChosen = 500;

const examplesFolder = (): string => join(app.getAppPath(), 'examples');
let listed: LibraryView = { examples: [], recent: [] };
let walk: Walk = { leaving: new AbortController() };

export const libraryEvents = new EventEmitter<{ changed: [LibraryView]; folderOpened: [] }>();

export function firstExample(): string {
  return join(examplesFolder(), 'native-mode.conf');
}

export function isExample(path: string): boolean {
  return isAllowedPath([examplesFolder()], path);
}

/** An example's first line is a comment that gives its title. */
function exampleLink(path: string): JobLink {
  return { path, name: /^#\s*(.*?)\.?\s*$/m.exec(readFileSync(path, 'utf8'))?.[1] ?? basename(path) };
}

function list(change: Partial<LibraryView>): void {
  const view = { ...listed, ...change };
  if (JSON.stringify(view) === JSON.stringify(listed)) return;
  listed = view;
  setState('library', view);
  libraryEvents.emit('changed', view);
}

function listRecent(): void {
  const recent = settings().recent.filter((path) => existsSync(path));
  list({ recent: recent.map((path) => ({ path, name: basename(path) })) });
}

async function walkUntilFresh(folder: string, own: Walk): Promise<FolderView> {
  const { signal } = own.leaving;
  for (;;) {
    own.isOutdated = false;
    const found = await walkFolder(folder, signal);
    if (signal.aborted) return found;
    list({ folder: found });
    if (own.isOutdated) continue;
    own.found = undefined;
    return found;
  }
}

/** One walk goes on at a time, and whatever asks meanwhile shares one more. */
async function listFolder(): Promise<FolderView | undefined> {
  const { folder } = settings();
  if (folder === undefined || !existsSync(folder)) return void list({ folder: undefined });
  if (!listed.folder) list({ folder: { name: basename(folder), jobs: [], shortfall: 'Looking for jobs…' } });
  walk.isOutdated = true;
  return (walk.found ??= walkUntilFresh(folder, walk));
}

export function refreshLibrary(): void {
  if (listed.examples.length === 0) list({ examples: findJobs(examplesFolder()).map(exampleLink) });
  listRecent();
  void listFolder();
}

/** All of them as they are now, since a folder must never pass because some of its jobs were left out. */
export async function folderJobs(): Promise<readonly JobLink[]> {
  const { leaving } = walk;
  const { jobs = [], shortfall } = (await listFolder()) ?? {};
  if (jobs.length > 0 && shortfall === undefined) return jobs;
  throw new FailureError({
    code: 'no-jobs',
    message: `No job was run. ${leaving.signal.aborted ? 'Another folder was opened.' : (shortfall ?? 'The folder holds none.')}`,
    next: 'Open a folder that holds job files, or give a larger one to sinkbench run.',
  });
}

export function isListed(path: string): boolean {
  const { folder, examples, recent } = listed;
  return [...(folder?.jobs ?? []), ...examples, ...recent].some((job) => job.path === path);
}

export function openFolder(folder: string): void {
  changeSettings({ folder });
  walk.leaving.abort();
  walk = { leaving: new AbortController() };
  list({ folder: undefined });
  void listFolder();
  libraryEvents.emit('folderOpened');
}

export function rememberJob(path: string): void {
  if (isExample(path)) return;
  changeSettings({ recent: [...new Set([path, ...settings().recent])].slice(0, mostRecent) });
  listRecent();
}

export function rememberChosenFile(path: string): void {
  changeSettings({ chosenFiles: [...new Set([path, ...settings().chosenFiles])].slice(0, mostChosen) });
}

/** The places that a job's includes and fixtures may be read from: those the user chose. */
export function allowedPathsOf(jobPath: string | undefined): string[] {
  const { folder, chosenFiles } = settings();
  return [...chosenFiles, ...(folder ? [folder] : []), ...(jobPath ? [dirname(jobPath)] : [])];
}
