import { dialog } from 'electron';
import { existsSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import type { PlainObject } from '../../../shared/hocon/write/plain';
import { failureOf } from '../../../shared/run/failure';
import type { ReportFormat } from '../../../shared/view/run';
import { notify } from '../ipc/broadcast';
import { currentDocument, documentName } from './current';
import { openJob } from './opening';
import { engineThread } from '../threads/engine';
import { ask } from '../ipc/questions';
import { cleared, runEnded, settleRunningWork } from './runs';
import { settings } from '../storage/settings';
import { suiteJobs } from './suite';
import { theWindow } from '../window/window';

/** Opens the run's job too, since acks are read beside their rows. */
export async function showRun(key: string): Promise<void> {
  if (!(await settleRunningWork())) return;
  const path = await engineThread().jobPathOf(key);
  if (path !== undefined && path !== currentDocument().path && existsSync(path)) {
    await openJob(path);
    if (currentDocument().path !== path) return;
    await cleared();
  }
  await engineThread().showPastRun(key);
}

export async function exportReport({
  of,
  format,
}: {
  of: 'run' | 'suite';
  format: ReportFormat;
}): Promise<void> {
  const { path, example } = currentDocument();
  const folder = of === 'run' && path !== undefined && !example ? dirname(path) : settings().folder;
  const name = `${of === 'run' ? `${parse(documentName()).name}-acks` : 'report'}.${format}`;
  const { canceled, filePath } = await dialog.showSaveDialog(theWindow(), {
    defaultPath: folder === undefined ? name : join(folder, name),
    filters: [{ name: format.toUpperCase(), extensions: [format] }],
  });
  if (canceled || !filePath) return;
  await (of === 'run'
    ? engineThread().exportShownRun(filePath)
    : engineThread().exportSuite(filePath, suiteJobs()));
  notify({ tone: 'info', message: `Exported to ${filePath}.` });
}

/** What the shown run would have the job expect, or `replay` when the user agrees to a clean run first. */
export async function runExpectations(): Promise<PlainObject | 'replay' | undefined> {
  await runEnded();
  try {
    return await engineThread().shownExpectations();
  } catch (error) {
    const { code, message } = failureOf(error);
    if (code !== 'earlier-duplicates') throw error;
    const answer = await ask({
      title: 'Replay on a clean sandbox first?',
      detail: `${message} Sinkbench can reset the sandbox, replay the job there and save that run.`,
      answers: ['Replay and Save'],
    });
    return answer && 'replay';
  }
}
