import { jsonLine } from '../electron/engine/reports/json-lines';
import { failureOf, type Failure } from '../shared/run/failure';
import { exitCodeOfFailure, raiseExitCode } from './exit-code';
import type { OutputFlags } from './flags';
import { printFailure, results } from './print/terminal';

/** Tells why a command, or one job of several, could not do its work, and raises the exit code to match. */
export function reportFailure(error: unknown, flags: OutputFlags, job?: string): Failure {
  const failure = failureOf(error);
  // An invalid job has been shown already, with its code frames.
  if (failure.code !== 'invalid-job') printFailure(failure);
  if (flags.json) results.write(jsonLine({ type: 'error', error: failure, job }));
  raiseExitCode(exitCodeOfFailure(failure.code));
  return failure;
}
