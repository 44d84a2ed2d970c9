import { FailureError, type Failure } from '../../../shared/run/failure';
import { isDiskFull } from '../system/disk-full';

export function diskFailure(directory: string, error: unknown): Failure {
  const { message } = error as Error;
  return isDiskFull(error)
    ? {
        code: 'disk-full',
        message: `There is no room left for the run's ledger in ${directory}.`,
        next: 'Free some space, then resume the run.',
      }
    : {
        code: 'ledger-unwritable',
        message: `The run's ledger in ${directory} cannot be kept: ${message}.`,
        next: 'Check that the folder can be written to.',
      };
}

/** `fault` completes a sentence about the file, as in "was cut short". */
export function damagedFile(path: string, fault: string): FailureError {
  return new FailureError({
    code: 'bad-journal',
    message: `${path} ${fault}, so it no longer says which rows are stored.`,
    next: 'Run the job again from its start.',
  });
}
