import { app, type BrowserWindow } from 'electron';
import { notifyFailure } from '../ipc/broadcast';
import { commitTyping } from '../ipc/typing';
import { openJobs } from '../open-jobs/job-list';
import { settleRunningWork } from '../open-jobs/runs';
import type { SoleWork } from '../open-jobs/sole-work';
import { suiteWork } from '../open-jobs/suite';
import { rememberWindow } from '../window/window';

let leaving = false;

const allWork = (): SoleWork[] => [suiteWork, ...openJobs().map(({ work }) => work)];

/** Unsaved text stays in its draft, and comes back with its tab at the next start. */
async function leave(): Promise<void> {
  if (leaving) return;
  leaving = true;
  rememberWindow();
  try {
    await commitTyping();
    for (const { document } of openJobs()) document.keepDraft();
    await Promise.all(allWork().map((work) => work.stop()));
    await Promise.all(openJobs().map(({ sandbox }) => sandbox.close()));
  } finally {
    app.exit();
  }
}

/** Closing asks about a run that is under way. When the system ends the app, nothing is asked. */
export function guardQuitting(window: BrowserWindow): void {
  const askAndLeave = (event: { preventDefault(): void }): void => {
    event.preventDefault();
    void settleRunningWork(allWork())
      .then((settled) => (settled ? leave() : undefined))
      .catch(notifyFailure);
  };
  window.on('close', askAndLeave);
  app.on('before-quit', askAndLeave);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => void leave());
}
