import { app } from 'electron';
import { EventEmitter } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { JobLink, LibraryView } from '../../shared/view/library';
import { findJobs } from '../engine/job-folder';
import { setState } from './broadcast';
import { isWithin } from './reach';
import { changeSettings, settings } from './settings';

const mostRecent = 8;
const mostListed = 500;
const mostChosen = 500;

const examplesFolder = (): string => join(app.getAppPath(), 'examples');
let listed: LibraryView = { examples: [], recent: [] };

export const libraryEvents = new EventEmitter<{ changed: [LibraryView] }>();

export function firstExample(): string {
  return join(examplesFolder(), 'native-mode.conf');
}

export function isExample(path: string): boolean {
  return isWithin([examplesFolder()], path);
}

/** An example's first line is a comment that gives its title. */
function exampleLink(path: string): JobLink {
  return { path, name: /^#\s*(.*?)\.?\s*$/m.exec(readFileSync(path, 'utf8'))?.[1] ?? basename(path) };
}

function folderView(folder: string): LibraryView['folder'] {
  const paths = findJobs(folder);
  const jobs = paths.slice(0, mostListed).map((path) => ({ path, name: relative(folder, path) }));
  return { name: basename(folder), jobs, truncated: paths.length > mostListed };
}

export function refreshLibrary(): void {
  const { folder, recent } = settings();
  const view: LibraryView = {
    folder: folder !== undefined && existsSync(folder) ? folderView(folder) : undefined,
    examples: listed.examples.length > 0 ? listed.examples : findJobs(examplesFolder()).map(exampleLink),
    recent: recent.filter((path) => existsSync(path)).map((path) => ({ path, name: basename(path) })),
  };
  if (JSON.stringify(view) === JSON.stringify(listed)) return;
  listed = view;
  setState('library', view);
  libraryEvents.emit('changed', view);
}

export function folderJobs(): readonly JobLink[] {
  refreshLibrary();
  return listed.folder?.jobs ?? [];
}

export function isListed(path: string): boolean {
  const { folder, examples, recent } = listed;
  return [...(folder?.jobs ?? []), ...examples, ...recent].some((job) => job.path === path);
}

export function openFolder(folder: string): void {
  changeSettings({ folder });
  refreshLibrary();
}

export function rememberJob(path: string): void {
  const { recent } = settings();
  changeSettings({
    lastJob: path,
    recent: isExample(path)
      ? recent
      : [path, ...recent.filter((other) => other !== path)].slice(0, mostRecent),
  });
  refreshLibrary();
}

export function rememberChosenFile(path: string): void {
  changeSettings({ chosenFiles: [...new Set([path, ...settings().chosenFiles])].slice(0, mostChosen) });
}

/** The places that a job's includes and fixtures may be read from: those the user chose. */
export function reachOf(jobPath: string | undefined): string[] {
  const { folder, chosenFiles } = settings();
  return [...chosenFiles, ...(folder ? [folder] : []), ...(jobPath ? [dirname(jobPath)] : [])];
}
