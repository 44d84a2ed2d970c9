import { dialog, shell } from 'electron';
import { basename, dirname, parse, relative, resolve, sep } from 'node:path';
import type { FixtureSettings } from '../../../shared/job/fixture';
import { isBridgePath, type RecordsChoice } from '../../../shared/kinesis/record';
import type { EditRounds } from '../../../shared/view/document';
import type { ImportChoice, ImportPreview } from '../../../shared/view/import';
import { FailureError } from '../../../shared/run/failure';
import { isJsonJob } from '../../engine/job/job-folder';
import { analysed } from './analysis';
import type { ImportRequest } from '../threads/job-thread/import-preview';
import { rememberChosenFile } from './library';
import { isAllowedPath, realPath } from '../storage/allowed-paths';
import { settings } from '../storage/settings';
import { theWindow } from '../window/window';
import type { OpenJob } from './open-job';

const extensions = ['csv', 'tsv', 'tab', 'txt', 'json', 'jsonl', 'ndjson', 'xlsx'];

let imports = 0;

/** An xls workbook is among them so that it is refused in the right words. */
export function isFileOfRows(path: string): boolean {
  const extension = parse(path).ext.slice(1).toLowerCase();
  return extension === 'json' ? !isJsonJob(path) : [...extensions, 'xls'].includes(extension);
}

/** The fixtures that the job names, with the source that each stands in for. That of `bench.rows` has none. */
function fixturesOf({
  document,
  outline,
}: OpenJob): { source?: string; path: string; settings: FixtureSettings }[] {
  const { rows, sources = {} } = outline?.bench ?? {};
  return (rows ? [[undefined, rows] as const] : Object.entries(sources)).flatMap(([source, settings]) =>
    settings.file ? [{ source, settings, path: resolve(dirname(document.path ?? '.'), settings.file) }] : [],
  );
}

/** For a bridge config: its saved records, or where they came from. */
export function changeRecords(job: OpenJob, change: RecordsChoice): void {
  job.records = { ...job.records, ...change };
  job.changed();
}

/** Only for a path that the user gave. A bridge config's rows are saved records, which leave nothing to ask. */
export async function beginImport(
  job: OpenJob,
  path: string,
  { source, wantsInline = false }: { source?: string; wantsInline?: boolean } = {},
): Promise<void> {
  if (isBridgePath(job.document.path)) return changeRecords(job, { file: path });
  await analysed(job);
  const named = fixturesOf(job).filter((fixture) => fixture.path === path);
  const current = named.find((fixture) => fixture.source === source) ?? named[0];
  job.importedPath = path;
  job.setState('importing', {
    id: ++imports,
    name: basename(path),
    isCurrent: current !== undefined,
    source: current?.source,
    wantsInline,
    settings: { ...current?.settings, file: undefined },
  });
}

export async function chooseRows(job: OpenJob): Promise<void> {
  const { filePaths } = await dialog.showOpenDialog(theWindow(), {
    title: 'Import Rows',
    defaultPath: job.folder ?? settings().folder,
    filters: [
      { name: 'Rows', extensions },
      { name: 'All files', extensions: ['*'] },
    ],
    properties: ['openFile'],
  });
  if (filePaths[0] !== undefined) await beginImport(job, filePaths[0]);
}

/** The text can name any file, so one that is not allowed has to be chosen again. */
export async function reviewFixture(
  job: OpenJob,
  choice: { source: string; wantsInline?: boolean },
): Promise<void> {
  await analysed(job);
  const { path } = fixturesOf(job).find(({ source = choice.source }) => source === choice.source) ?? {};
  const isAllowed = path && isAllowedPath(job.input().allowedPaths, path);
  await (isAllowed ? beginImport(job, path, choice) : chooseRows(job));
}

/** A file of any other kind is only shown in its folder, since the system might run it. */
export async function openRowsFile({ outline }: OpenJob, source: string): Promise<void> {
  const path = outline?.sources.find(({ name }) => name === source)?.files?.[0];
  if (path === undefined) return;
  if (!isFileOfRows(realPath(path))) return shell.showItemInFolder(path);
  const error = await shell.openPath(path);
  if (error)
    throw new FailureError({ code: 'file-unreadable', message: `${path} could not be opened: ${error}` });
}

export function endImport(job: OpenJob): void {
  job.importedPath = undefined;
  job.setState('importing', undefined);
}

function requestFor(job: OpenJob, choice: ImportChoice): ImportRequest {
  const path = job.importedPath;
  if (path === undefined)
    throw new FailureError({ code: 'bad-request', message: 'No file has been chosen.' });
  return { ...choice, input: job.input(), path };
}

export function previewImport(job: OpenJob, choice: ImportChoice): Promise<ImportPreview> {
  return job.analyser.previewImport(requestFor(job, choice));
}

/** Relative where the job and the file will travel together. */
function nameInJob({ folder }: OpenJob, path: string): string {
  const open = settings().folder;
  const isNear =
    folder &&
    (isAllowedPath([folder], path) || (open && isAllowedPath([open], path) && isAllowedPath([open], folder)));
  return isNear ? relative(folder, path).replaceAll(sep, '/') : path;
}

export async function confirmImport(
  job: OpenJob,
  { inline, ...choice }: ImportChoice & { inline: boolean },
): Promise<EditRounds> {
  const request = requestFor(job, choice);
  const edits = await job.analyser.importEdits(request, inline ? undefined : nameInJob(job, request.path));
  if (!inline) rememberChosenFile(request.path);
  // Where the job named the file already, only the permission is new.
  job.changed();
  return edits;
}
