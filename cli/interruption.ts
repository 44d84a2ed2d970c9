import { exitCodes, raiseExitCode } from './exit-code';
import { results } from './print/terminal';

/** One Ctrl+C can arrive twice, from the terminal and again through npm. */
const echoMs = 500;

/** Aborts on Ctrl+C, on a request to end, and when the output closes. A second Ctrl+C ends the process at once. */
export function watchForInterruption(): AbortSignal {
  const interruption = new AbortController();
  let firstAt: number | undefined;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      firstAt ??= performance.now();
      raiseExitCode(exitCodes.interrupted);
      if (performance.now() - firstAt > echoMs) process.exit();
      interruption.abort();
    });
  }
  // A file size limit then fails the write, like a full disk, instead of killing the process.
  process.on('SIGXFSZ', () => undefined);
  results.closed.addEventListener('abort', () => interruption.abort());
  return interruption.signal;
}
