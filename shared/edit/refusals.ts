import type { ConfigValue } from '../hocon/value';
import { FailureError } from '../run/failure';

export function refuse(code: string, message: string, next: string): never {
  throw new FailureError({ code, message, next });
}

export function refuseAbsent(what: string): never {
  return refuse('edit-target-missing', `The job has no ${what}.`, 'The text may have changed. Try again.');
}

/** Refuses a change that needs the value to be written out in one piece, which it is not. */
export function refuseIndirect({ origin }: Pick<ConfigValue, 'origin'>): never {
  if (origin === 'include') {
    return refuse('value-from-include', 'This value comes from an included file.', 'Change it in that file.');
  }
  return refuse(
    'not-written-out',
    'This part of the job is put together from substitutions or several pieces.',
    'Change it in the text.',
  );
}

/** The one refusal that `overwrite` lifts. */
export function refuseSubstituted({ origin }: Pick<ConfigValue, 'origin'>): never {
  const source = origin === 'environment' ? 'the environment' : `a ${origin}`;
  return refuse(
    'value-from-substitution',
    `This value comes from ${source}.`,
    'Change it there, or overwrite it here.',
  );
}
