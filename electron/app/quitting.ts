import { app, type BrowserWindow } from 'electron';
import { notifyFailure } from './broadcast';
import { isUnsaved, keepDraft } from './document/current';
import { settleUnsavedWork } from './document/saving';
import { settleRunningWork, stopRun } from './runs';
import { stopSandbox } from './sandbox';
import { rememberWindow } from './window';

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
