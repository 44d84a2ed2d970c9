import { checkBindings } from '../../electron/engine/streams/bindings';
import type { Target } from '../../shared/run/target';
import { feedOf, orders } from './engine';

/** Checks the bindings of one row for each of the subjects. `of` gives a subject's result with its remedy. */
export async function checkSubjects(target: Target | string, subjects: readonly string[]) {
  const rows = orders(subjects.length, (row) => ({ subject: subjects[row - 1] }));
  const check = await checkBindings([feedOf(target, rows)]);
  const survey = check.surveys.get('sink');
  const { warnings } = check.summary;
  return {
    ...check,
    survey,
    codes: warnings.map(({ code }) => code),
    warning: (code: string) => warnings.find((warning) => warning.code === code),
    of(subject: string) {
      const binding = check.subjects.find((each) => each.subject === subject);
      return { ...binding, remedy: survey.remedyFor(subject, binding) };
    },
  };
}
