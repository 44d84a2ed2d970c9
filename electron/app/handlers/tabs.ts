import { z } from 'zod';
import { jobWithId } from '../open-jobs/job-list';
import { isListed } from '../open-jobs/library';
import type { OpenJob } from '../open-jobs/open-job';
import { chooseJob, chooseFolder, openJob } from '../open-jobs/opening';
import { showTab, addUntitledTab, closeTab, moveTab, reopenTab } from '../open-jobs/tabs';
import { nothing, type Handlers } from './serve';
import { index } from './shapes';

function withTab(id: number, act: (job: OpenJob) => void | Promise<void>): void | Promise<void> {
  const job = jobWithId(id);
  return job && act(job);
}

export const tabHandlers = {
  newJob: [nothing, () => showTab(addUntitledTab())],
  chooseJob: [nothing, chooseJob],
  chooseFolder: [nothing, chooseFolder],
  openListed: [z.string().refine(isListed), (_job, path) => openJob(path)],
  showTab: [index, (_job, id) => withTab(id, showTab)],
  closeTab: [index, (_job, id) => withTab(id, (job) => closeTab(job).catch(job.notifyFailure))],
  moveTab: [z.object({ id: index, to: index }), (_job, { id, to }) => withTab(id, (job) => moveTab(job, to))],
  reopenTab: [nothing, reopenTab],
} satisfies Partial<Handlers>;
