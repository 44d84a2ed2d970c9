import { dialog } from 'electron';
import { existsSync } from 'node:fs';
import { join, parse } from 'node:path';
import type { PlainObject } from '../../../shared/hocon/write/plain';
import { failureOf, FailureError } from '../../../shared/run/failure';
import type { ReportFormat } from '../../../shared/view/run';
import { sandboxTarget } from '../../../shared/view/target';
import { notify } from '../ipc/broadcast';
import { commitTyping } from '../ipc/typing';
import { openJobs, jobAt } from './job-list';
import { isExample } from './library';
import type { OpenJob } from './open-job';
import { tabOf } from './opening';
import { engineThread } from '../threads/engine';
import { ask } from '../ipc/questions';
import { settleRunningWork } from './runs';
import { settings } from '../storage/settings';
import { theWindow } from '../window/window';
import { suiteJobs } from './suite-result';
import { showTab } from './tabs';
import { chooseTarget } from './target';

/** The run that was asked for last. One that was asked for earlier must not take its place. */
let askedFor: string | undefined;

/** Shows a run in its job's tab, since acks are read beside their rows. */
export async function showRun(asking: OpenJob, key: string): Promise<void> {
  askedFor = key;
  await commitTyping();
  const showing = openJobs().find(({ states }) => states.run?.key === key);
  if (askedFor !== key) return;
  if (showing) {
    showTab(showing);
    // The engine drops any other run that it is still reading for this job.
    return showing.engine.showPastRun(key);
  }
  const { path, target, isUnderWay } = await engineThread().pastRun(key);
  if (askedFor !== key) return;
  if (isUnderWay) return notify({ tone: 'info', message: 'Run All is still publishing that job.' });
  const hasFile = path !== undefined && existsSync(path);
  const isNew = hasFile && !jobAt(path);
  const job = hasFile ? tabOf(path) : asking;
  // The next Publish after a sandbox run must not land on a real server unasked.
  if (isNew && target.id === sandboxTarget) await chooseTarget(job, sandboxTarget);
  showTab(job);
  if (await settleRunningWork([job.work])) await job.engine.showPastRun(key);
}

export async function exportReport(
  job: OpenJob,
  {
    of,
    format,
  }: {
    of: 'run' | 'suite';
    format: ReportFormat;
  },
): Promise<void> {
  const folder = (of === 'run' && job.folder) || settings().folder;
  const name = `${of === 'run' ? `${parse(job.name).name}-acks` : 'report'}.${format}`;
  const { canceled, filePath } = await dialog.showSaveDialog(theWindow(), {
    defaultPath: folder === undefined ? name : join(folder, name),
    filters: [{ name: format.toUpperCase(), extensions: [format] }],
  });
  if (canceled || !filePath) return;
  await (of === 'run'
    ? job.engine.exportShownRun(filePath)
    : engineThread().exportSuite(filePath, suiteJobs()));
  notify({ tone: 'info', message: `Exported to ${filePath}.` });
}

const canHoldGoldenFiles = ({ document: { path } }: OpenJob): boolean =>
  path !== undefined && !isExample(path);

export async function acceptMessages(
  job: OpenJob,
  stream: string | undefined,
): Promise<[stream: string, file: string][]> {
  if (!canHoldGoldenFiles(job))
    throw new FailureError({
      code: 'golden-not-written',
      message: 'A golden file lies beside its job.',
      next: 'Save the job in a folder of your own first.',
    });
  const files = await job.engine.acceptMessages(job.input(), stream);
  job.changed();
  return files;
}

/** What the shown run would have the job expect, or `replay` when the user agrees to a clean run first. */
export async function runExpectations(
  job: OpenJob,
): Promise<{ acks: PlainObject; withMessages: boolean } | 'replay' | undefined> {
  await job.work.ended();
  try {
    const acks = await job.engine.shownExpectations();
    const { run } = job.states;
    if (!canHoldGoldenFiles(job) || run?.past || !run?.progress.totals.stored)
      return { acks, withMessages: false };
    const answer = await ask({
      title: 'Expect the messages too?',
      detail:
        'Each stream that stored rows gets a golden file beside the job. Later runs must then store the same messages.',
      answers: ['Include Messages', 'Acks Only'],
    });
    return answer && { acks, withMessages: answer === 'Include Messages' };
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
