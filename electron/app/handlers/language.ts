import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { checkVariableName } from '../../../shared/hocon/resolve/variables';
import { analysed } from '../open-jobs/analysis';
import type { OpenJob } from '../open-jobs/open-job';
import type { AnalyserOfJob } from '../threads/analyser';
import { nothing, type Handlers } from './serve';
import { editorPosition } from './shapes';

/** Asks right behind the analysis of the present text, so that no later keystroke can come between the two. */
async function ofPresentText<Answer>(
  job: OpenJob,
  ask: (analyser: AnalyserOfJob) => Promise<Answer>,
): Promise<Answer> {
  const [, answer] = await Promise.all([analysed(job), ask(job.analyser)]);
  return answer;
}

function setVariables(job: OpenJob, values: readonly (readonly [string, string])[]): void {
  for (const [name] of values) checkVariableName(name);
  job.variables = { variables: new Map(values), variablesId: values.length > 0 ? randomUUID() : undefined };
  job.changed();
}

export const languageHandlers = {
  completions: [
    editorPosition,
    (job, position) => ofPresentText(job, (of) => of.completions(position)),
    'verbatim',
  ],
  hover: [editorPosition, (job, position) => ofPresentText(job, (of) => of.hover(position)), 'verbatim'],
  folds: [nothing, (job) => ofPresentText(job, (of) => of.folds())],
  formatting: [nothing, (job) => ofPresentText(job, (of) => of.formatting()), 'verbatim'],
  variableValues: [nothing, (job) => [...job.variables.variables], 'verbatim'],
  setVariables: [z.array(z.tuple([z.string().min(1), z.string()])), setVariables],
} satisfies Partial<Handlers>;
