import { join } from 'node:path';
import { app } from 'electron';
import { z } from 'zod';
import { suiteJobStates, type SuiteJob } from '../../../shared/view/run';
import { setState } from '../ipc/broadcast';
import { settings } from '../storage/settings';
import { writeStored, readStored } from '../storage/stored-file';
import { libraryEvents } from './library';

// The result of the last Run All, which is stored so that it outlasts a restart.

const failure = z.object({ code: z.string(), message: z.string(), next: z.string().optional() });
const suiteSchema = z.object({
  formatVersion: z.literal(1),
  folder: z.string(),
  target: z.string(),
  startedAt: z.number(),
  jobs: z
    .array(
      z.object({
        name: z.string(),
        state: z.enum(suiteJobStates),
        detail: z.string().optional(),
        runKey: z.string().optional(),
        failure: failure.optional(),
      }),
    )
    .readonly(),
});

type Suite = Omit<z.infer<typeof suiteSchema>, 'formatVersion'>;

let last: Suite | undefined;

const suitePath = (): string => join(app.getPath('userData'), 'run-all.json');

export const suiteJobs = (): readonly SuiteJob[] => last?.jobs ?? [];

/** Another folder may hold jobs of the same names, so the result is shown only with its own. */
function show(): void {
  const ended = suiteJobs().every(({ state }) => state !== 'waiting' && state !== 'running');
  setState('suite', last && last.folder === settings().folder ? { ...last, ended } : undefined);
}

export function keepSuite(suite: Suite): void {
  last = suite;
  const stored = { formatVersion: 1, ...suite };
  writeStored(suitePath(), stored);
  show();
}

export function restoreSuite(): void {
  const stored = readStored(suitePath(), suiteSchema);
  const afterKill = (job: SuiteJob): SuiteJob => {
    if (job.state === 'running')
      return { ...job, state: 'stopped', detail: 'Sinkbench ended during this job.' };
    return job.state === 'waiting' ? { ...job, state: 'skipped' } : job;
  };
  last = stored && { ...stored, jobs: stored.jobs.map(afterKill) };
  show();
  libraryEvents.on('folderOpened', show);
}
