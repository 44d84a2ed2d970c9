import { basename, dirname } from 'node:path';
import type { JobTab } from '../../../shared/view/document';
import { setState, setStates } from '../ipc/broadcast';
import { realPath } from '../storage/allowed-paths';
import { changeSettings } from '../storage/settings';
import type { OpenJob } from './open-job';

// The list of open jobs, which the window shows as tabs and the settings keep for the next start.

let jobs: readonly OpenJob[] = [];
let shown: OpenJob | undefined;

export const openJobs = (): readonly OpenJob[] => jobs;

export function shownJob(): OpenJob {
  if (!shown) throw new Error('No job is open yet.');
  return shown;
}

export const jobWithId = (id: number): OpenJob | undefined => jobs.find((job) => job.id === id);

export const jobAt = (path: string): OpenJob | undefined =>
  jobs.find(({ document }) => document.path !== undefined && realPath(document.path) === realPath(path));

export function listTabs(): void {
  const tabs = jobs.map((job): JobTab => {
    const { id, name, path, unsaved } = job.states.document;
    const hasNamesake = jobs.some((other) => other !== job && other.name === name);
    const folder = hasNamesake && path ? basename(dirname(path)) : undefined;
    return { id, name, path, unsaved, folder, isRunning: job.states.busy, unseenVerdict: job.unseenVerdict };
  });
  setState('tabs', tabs);
}

export function storeTabs(): void {
  changeSettings({
    openJobs: jobs.map(({ document }) => document.home),
    shownJob: shown ? jobs.indexOf(shown) : 0,
  });
}

export function setJobs(next: readonly OpenJob[]): void {
  jobs = next;
  listTabs();
}

export function setShownJob(job: OpenJob): void {
  if (shown) shown.isShown = false;
  shown = job;
  job.isShown = true;
  job.unseenVerdict = undefined;
  setStates(job.states);
  listTabs();
}
