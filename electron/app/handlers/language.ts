import { z } from 'zod';
import { checkVariableName } from '../../../shared/hocon/resolve/variables';
import { analysed, jobThread } from '../open-jobs/analysis';
import { amendDocument, currentDocument, documentEvents } from '../open-jobs/current';
import { nothing, type Handlers } from './serve';
import { editorPosition } from './shapes';

/** Asks right behind the analysis of the present text, so that no later keystroke can come between the two. */
async function ofPresentText<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
  const [, answer] = await Promise.all([analysed(), ask()]);
  return answer;
}

function setVariables(values: readonly (readonly [string, string])[]): void {
  for (const [name] of values) checkVariableName(name);
  amendDocument({ variables: new Map(values) });
  documentEvents.emit('changed');
}

export const languageHandlers = {
  completions: [editorPosition, (position) => ofPresentText(() => jobThread().completions(position))],
  hover: [editorPosition, (position) => ofPresentText(() => jobThread().hover(position))],
  folds: [nothing, () => ofPresentText(() => jobThread().folds())],
  formatting: [nothing, () => ofPresentText(() => jobThread().formatting())],
  variableValues: [nothing, () => [...currentDocument().variables]],
  setVariables: [z.array(z.tuple([z.string().min(1), z.string()])), setVariables],
} satisfies Partial<Handlers>;
