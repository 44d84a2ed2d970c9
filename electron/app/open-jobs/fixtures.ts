import { dialog } from 'electron';
import { existsSync, readFileSync, unwatchFile, watchFile, writeFileSync } from 'node:fs';
import { basename, dirname, join, parse, relative, resolve, sep } from 'node:path';
import { isBridgePath, type RecordsChoice } from '../../../shared/kinesis/record';
import type { EditRounds } from '../../../shared/view/document';
import type { ImportChoice, ImportPreview } from '../../../shared/view/import';
import { FailureError } from '../../../shared/run/failure';
import type { JobView } from '../../../shared/view/job';
import { isJsonJob } from '../../engine/job/job-folder';
import { analysed, analysisEvents, jobInput, jobThread } from './analysis';
import { setState } from '../ipc/broadcast';
import { amendDocument, currentDocument, documentEvents } from './current';
import type { ImportRequest } from '../threads/job-thread/import-preview';
import { isExample, rememberChosenFile } from './library';
import { isAllowedPath } from '../storage/allowed-paths';
import { settings } from '../storage/settings';
import { theWindow } from '../window/window';

const extensions = ['csv', 'tsv', 'tab', 'txt', 'json', 'jsonl', 'ndjson', 'xlsx'];
const mostWatched = 20;

let chosen: string | undefined;
let choices = 0;
let watched: readonly string[] = [];

function jobFolder(): string | undefined {
  const { path, example } = currentDocument();
  return path === undefined || example ? undefined : dirname(path);
}

/** An xls workbook is among them so that it is refused in the right words. */
export function isFileOfRows(path: string): boolean {
  const extension = parse(path).ext.slice(1).toLowerCase();
  return extension === 'json' ? !isJsonJob(path) : [...extensions, 'xls'].includes(extension);
}

function fixturePath({ outline }: JobView): string | undefined {
  const file = outline?.bench.rows?.file;
  return file && resolve(dirname(currentDocument().path ?? '.'), file);
}

/** For a bridge config: its saved records, or where they came from. */
export function changeRecords(change: RecordsChoice): void {
  amendDocument({ records: { ...currentDocument().records, ...change } });
  documentEvents.emit('changed');
}

/** Only for a path that the user gave. A bridge config's rows are saved records, which leave nothing to ask. */
export async function beginImport(path: string): Promise<void> {
  if (isBridgePath(currentDocument().path)) return changeRecords({ file: path });
  const job = await analysed();
  const isCurrent = path === fixturePath(job);
  const given = isCurrent ? job.outline?.bench.rows : undefined;
  chosen = path;
  setState('importing', {
    id: ++choices,
    name: basename(path),
    isCurrent,
    settings: { ...given, file: undefined },
  });
}

export async function chooseRows(): Promise<void> {
  const { filePaths } = await dialog.showOpenDialog(theWindow(), {
    title: 'Import Rows',
    defaultPath: jobFolder() ?? settings().folder,
    filters: [
      { name: 'Rows', extensions },
      { name: 'All files', extensions: ['*'] },
    ],
    properties: ['openFile'],
  });
  if (filePaths[0] !== undefined) await beginImport(filePaths[0]);
}

/** The text can name any file, so one that is out of reach has to be chosen again. */
export async function reviewFixture(): Promise<void> {
  const path = fixturePath(await analysed());
  await (path && isAllowedPath(jobInput().reach, path) ? beginImport(path) : chooseRows());
}

export function endImport(): void {
  chosen = undefined;
  setState('importing', undefined);
}

function requestFor(choice: ImportChoice): ImportRequest {
  if (chosen === undefined)
    throw new FailureError({ code: 'bad-request', message: 'No file has been chosen.' });
  return { ...choice, input: jobInput(), path: chosen };
}

export function previewImport(choice: ImportChoice): Promise<ImportPreview> {
  return jobThread().previewImport(requestFor(choice));
}

/** Relative where the job and the file will travel together. */
function nameInJob(path: string): string {
  const [folder, open] = [jobFolder(), settings().folder];
  const isNear =
    folder &&
    (isAllowedPath([folder], path) || (open && isAllowedPath([open], path) && isAllowedPath([open], folder)));
  return isNear ? relative(folder, path).replaceAll(sep, '/') : path;
}

export async function confirmImport({
  inline,
  ...choice
}: ImportChoice & { inline: boolean }): Promise<EditRounds> {
  const request = requestFor(choice);
  const edits = await jobThread().importEdits(request, inline ? undefined : nameInJob(request.path));
  if (!inline) rememberChosenFile(request.path);
  // Where the job named the file already, only the permission is new.
  documentEvents.emit('changed');
  return edits;
}

/** An example names its fixture beside itself, so a copy of the one needs a copy of the other. */
function copyExampleFixtures(): void {
  const folder = jobFolder();
  for (const path of watched.filter(isExample)) {
    const copy = folder && join(folder, basename(path));
    if (copy && !existsSync(copy)) writeFileSync(copy, readFileSync(path));
  }
}

/** A fixture that is saved again in another program is read again. */
export function followFixtures(): void {
  const reread = (): void => void documentEvents.emit('changed');
  documentEvents.on('opened', endImport);
  documentEvents.on('moved', copyExampleFixtures);
  analysisEvents.on('analysed', (job) => {
    const read = job.outline?.sources.flatMap(({ files }) => files ?? []) ?? [];
    const paths = [...new Set([fixturePath(job) ?? [], read].flat())].slice(0, mostWatched);
    for (const path of watched.filter((old) => !paths.includes(old))) unwatchFile(path, reread);
    for (const path of paths.filter((next) => !watched.includes(next)))
      watchFile(path, { interval: 500, persistent: false }, reread);
    watched = paths;
  });
}
