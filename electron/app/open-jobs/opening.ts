import { statSync, existsSync } from 'node:fs';
import { dialog } from 'electron';
import { notifyFailure } from '../ipc/broadcast';
import { commitTyping } from '../ipc/typing';
import { settings } from '../storage/settings';
import { theWindow } from '../window/window';
import { type JobHome, readDraft } from './document/drafts';
import { jobAt, openJobs } from './job-list';
import { rememberJob, openFolder, firstExample } from './library';
import type { OpenJob } from './open-job';
import { jobFileFilters } from './saving';
import { addTab, showTab, addUntitledTab } from './tabs';

/** The tab of a job file, which is added if there is none yet. */
export function tabOf(path: string): OpenJob {
  const open = jobAt(path);
  const job = open ?? addTab({ path });
  if (!open && job.document.isUnsaved)
    job.notify({ tone: 'info', message: `Unsaved changes to ${job.name} were restored.` });
  return job;
}

export async function openJob(path: string): Promise<void> {
  await commitTyping();
  showTab(tabOf(path));
  rememberJob(path);
}

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;

export async function openPath(path: string): Promise<void> {
  if (isFolder(path)) openFolder(path);
  else await openJob(path);
}

export async function chooseJob({ folder }: OpenJob): Promise<void> {
  const { filePaths } = await dialog.showOpenDialog(theWindow(), {
    defaultPath: folder ?? settings().folder,
    filters: jobFileFilters,
    properties: ['openFile', 'multiSelections'],
  });
  for (const path of filePaths) await openJob(path);
}

export async function chooseFolder(): Promise<void> {
  const { filePaths } = await dialog.showOpenDialog(theWindow(), { properties: ['openDirectory'] });
  if (filePaths[0] !== undefined) openFolder(filePaths[0]);
}

/** The first release stored one open job, and kept the draft of an untitled job under one name. */
function storedHomes(): JobHome[] {
  const { openJobs: homes, lastJob } = settings();
  const untitled = { untitled: 'untitled' };
  return (
    homes ?? [
      ...(lastJob ? [{ path: lastJob }] : []),
      ...(lastJob === null || readDraft(untitled) ? [untitled] : []),
    ]
  );
}

function unlessRefused(open: () => OpenJob): OpenJob | undefined {
  try {
    return open();
  } catch (error) {
    notifyFailure(error);
    return undefined;
  }
}

/** Brings back the tabs, and shows what was named at launch. With neither, it shows an example. */
export function openAtLaunch(argument: string | undefined): void {
  const restored = storedHomes().map((home) => {
    const isGone = home.path !== undefined && !existsSync(home.path) && !readDraft(home);
    return isGone
      ? undefined
      : unlessRefused(() => (home.path === undefined ? addTab(home) : tabOf(home.path)));
  });
  if (argument !== undefined && isFolder(argument)) openFolder(argument);
  const path =
    argument !== undefined && !isFolder(argument)
      ? argument
      : openJobs().length === 0
        ? firstExample()
        : undefined;
  const named = path === undefined ? undefined : unlessRefused(() => tabOf(path));
  if (named && path) rememberJob(path);
  showTab(named ?? restored[settings().shownJob] ?? openJobs()[0] ?? addUntitledTab());
}
