import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { sandboxTarget } from '../../../shared/view/target';
import { notify, setState } from '../ipc/broadcast';
import { jobThread, analyserEvents } from '../threads/analyser';
import { engineThread, engineEvents } from '../threads/engine';
import { analysed, scanRows, analyseSoon } from './analysis';
import { watchDisk } from './disk';
import type { JobHome } from './document/drafts';
import { JobDocument } from './document/job-document';
import { openJobs, setJobs, setShownJob, storeTabs, shownJob, jobAt, listTabs, jobWithId } from './job-list';
import { libraryEvents } from './library';
import { OpenJob, jobEvents } from './open-job';
import { settleRunningWork, showRunState } from './runs';
import { settleUnsavedWork } from './saving';
import {
  restoreTarget,
  parkSandbox,
  ensureConnecting,
  followUrls,
  showHealth,
  followConnections,
} from './target';

const settleMs = 500;

/** The files whose tabs were closed, with the place of each, oldest first. */
const closed: { readonly path: string; readonly place: number }[] = [];
let shownBefore: OpenJob | undefined;
let settling: NodeJS.Timeout | undefined;

function untitledName(): string {
  for (let number = 1; ; number++) {
    const name = number === 1 ? 'Untitled' : `Untitled ${number}`;
    if (!openJobs().some((job) => job.name === name)) return name;
  }
}

/** Opens a job in a tab that is not shown yet. Throws `FailureError` when its file cannot be read. */
export function addTab(home: JobHome, place = openJobs().length): OpenJob {
  const job = new OpenJob(new JobDocument(home), untitledName());
  restoreTarget(job);
  setJobs(openJobs().toSpliced(place, 0, job));
  return job;
}

export const addUntitledTab = (): OpenJob => addTab({ untitled: `untitled-${randomUUID()}` });

/** Only the job on show and the one before it keep an idle server running. */
function parkIdleSandboxes(): void {
  for (const job of openJobs()) {
    const holdsMessagesInMemory =
      job.states.run && job.outline?.bench.streams.some(({ config }) => config.storage === 'memory');
    if (job.isShown || job === shownBefore || job.work.isBusy || holdsMessagesInMemory) continue;
    void parkSandbox(job).catch(job.notifyFailure);
  }
}

export function showTab(job: OpenJob): void {
  if (!job.isShown) shownBefore = openJobs().find(({ isShown }) => isShown);
  setShownJob(job);
  void analysed(job)
    .then(() => scanRows(job))
    .catch(job.notifyFailure);
  setImmediate(storeTabs);
  clearTimeout(settling);
  // Stepping through tabs starts no servers. One that was never started is wanted at once.
  settling = setTimeout(
    () => {
      if (job.isShown && job.target.chosen === sandboxTarget) void ensureConnecting(job);
      parkIdleSandboxes();
    },
    job.sandbox.wasStarted ? settleMs : 0,
  );
}

export function moveTab(job: OpenJob, to: number): void {
  setJobs(
    openJobs()
      .filter((other) => other !== job)
      .toSpliced(to, 0, job),
  );
  storeTabs();
}

export async function closeTab(job: OpenJob): Promise<void> {
  if (!job.isShown && (job.work.isRunning || job.document.isUnsaved)) showTab(job);
  if (!(await settleRunningWork([job.work])) || !(await settleUnsavedWork(job))) return;
  const place = openJobs().indexOf(job);
  if (place < 0) return;
  const others = openJobs().toSpliced(place, 1);
  const { path } = job.document;
  if (path !== undefined) closed.push({ path, place });
  setJobs(others);
  showTab(job.isShown ? (others[place] ?? others.at(-1) ?? addUntitledTab()) : shownJob());
  job.isShown = false;
  job.document.discardDraft();
  clearTimeout(job.analysis.timer);
  await Promise.all([jobThread().closeJob(job.id), engineThread().closeJob(job.id), job.sandbox.close()]);
}

export function reopenTab(): void {
  for (let last = closed.pop(); last; last = closed.pop()) {
    if (!jobAt(last.path) && existsSync(last.path)) return showTab(addTab({ path: last.path }, last.place));
  }
  notify({ tone: 'info', message: 'There is no closed tab to reopen.' });
}

/** Connects the open jobs with the threads that work for them. */
export function followOpenJobs(): void {
  jobEvents.on('changed', analyseSoon).on('analysed', followUrls);
  jobEvents.on('tabChanged', (job) => {
    listTabs();
    if (job.isShown) void scanRows(job).catch(job.notifyFailure);
    else parkIdleSandboxes();
  });
  // A job may now read includes and fixtures that it could not.
  libraryEvents.on('folderOpened', () => openJobs().forEach(analyseSoon));
  analyserEvents.on('died', () => openJobs().forEach(({ analysis }) => (analysis.latest = undefined)));
  // The engine thread reads the history when it starts.
  engineThread();
  engineEvents.on('history', (runs) => setState('history', runs));
  const toItsJob =
    <Report>(act: (job: OpenJob, report: Report) => void) =>
    (id: number, report: Report) => {
      const job = jobWithId(id);
      if (job) act(job, report);
    };
  engineEvents.on('run', toItsJob(showRunState)).on('health', toItsJob(showHealth));
  engineEvents.on('died', () => {
    for (const job of openJobs()) {
      showRunState(job, undefined);
      showHealth(job, { state: 'idle' });
    }
  });
  followConnections();
  watchDisk(shownJob);
}
