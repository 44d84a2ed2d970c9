import { app, type BrowserWindow } from 'electron';
import { notifyFailure } from '../ipc/broadcast';
import { isUnsaved, keepDraft } from '../open-jobs/current';
import { settleUnsavedWork } from '../open-jobs/saving';
import { settleRunningWork, stopRun } from '../open-jobs/runs';
import { stopSandbox } from '../open-jobs/sandbox';
import { rememberWindow } from '../window/window';

let leaving = false;

async function leave(): Promise<void> {
  if (leaving) return;
  leaving = true;
  rememberWindow();
  try {
    await stopRun();
    await stopSandbox();
  } finally {
    app.exit();
  }
}

function leaveWithDraft(): Promise<void> {
  if (isUnsaved()) keepDraft();
  return leave();
}

/** Closing asks about a run and about unsaved work. When the system ends the app, the draft keeps the work. */
export function guardQuitting(window: BrowserWindow): void {
  window.on('close', (event) => {
    event.preventDefault();
    void (async () => {
      if ((await settleRunningWork()) && (await settleUnsavedWork())) await leave();
    })().catch(notifyFailure);
  });
  app.on('before-quit', (event) => {
    event.preventDefault();
    void settleRunningWork().then((settled) => (settled ? leaveWithDraft() : undefined));
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => void leaveWithDraft());
}
