import type { Question } from '../../../shared/view/question';
import { setState } from './broadcast';

let settle: ((answer: string | undefined) => void) | undefined;

/** Asks in the window. Resolves to undefined when the user cancels, or when another question takes its place. */
export function ask<const Answer extends string>(question: Question<Answer>): Promise<Answer | undefined> {
  answerQuestion(undefined);
  setState('question', question);
  return new Promise((resolve) => {
    settle = (answer) => resolve(question.answers.find((offered) => offered === answer));
  });
}

export function answerQuestion(answer: string | undefined): void {
  setState('question', undefined);
  settle?.(answer);
  settle = undefined;
}
